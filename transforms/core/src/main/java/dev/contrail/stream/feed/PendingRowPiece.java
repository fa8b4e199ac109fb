package dev.contrail.stream.feed;

import dev.contrail.io.Bookmark;
import dev.contrail.io.Follower;
import dev.contrail.io.PendingRow;
import java.util.List;

/** Counts the unterminated last row of a file that was deleted or overwritten. */
record PendingRowPiece(FileMark mark, PendingRow row) implements Feed.Piece {
  @Override
  public long size() {
    return 0;
  }

  @Override
  public <T> Ledger read(Follower<T> reader, Feed.Intake<T> intake) {
    Bookmark end = row.emit(reader.layout(), intake.attempt()).withFile(mark.path());
    intake.accept();
    FileMark.Contents contents = mark.contents();
    FileMark counted =
        mark.withContents(
            new FileMark.Contents(
                contents.fingerprint(), contents.tables(), contents.rowHashes(), null),
            List.of(end));
    return new Ledger(List.of(counted), List.of());
  }
}
