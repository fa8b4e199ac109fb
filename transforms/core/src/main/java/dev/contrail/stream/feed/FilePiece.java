package dev.contrail.stream.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.contrail.RefusedException;
import dev.contrail.io.Follower;
import dev.contrail.io.InputSummary;
import dev.contrail.io.LastLine;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Source;
import dev.contrail.io.files.Storage;
import dev.contrail.io.text.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file past its mark. A file that cannot be read does not affect the others.
 *
 * @param previousVersion the content that this file replaced, whose rows must not be repeated
 * @param retryMillis when to try again if the read fails with an I/O error
 * @param mayDefer whether other new files may still show the date order
 */
record FilePiece(
    FileFinder.Found file,
    FileMark mark,
    LastLine last,
    @Nullable FileMark previousVersion,
    long retryMillis,
    boolean isRetry,
    InputSummary summary,
    boolean mayDefer)
    implements Feed.Piece {
  @Override
  public long size() {
    return mark.isBegun()
        ? Math.max(0, file.size() - mark.contents().fingerprint().length())
        : file.size();
  }

  @Override
  public <T> Ledger read(Follower<T> reader, Feed.Intake<T> intake) {
    FileMark next;
    try {
      next = readNewRows(reader, intake);
    } catch (IOException | RefusedException e) {
      next = mark.toRefused(file, describeFailure(file, e, retryMillis, summary));
    }
    return new Ledger(List.of(next), List.of());
  }

  static FileMark.Refusal describeFailure(
      FileFinder.Found file, Exception failure, long retryMillis, InputSummary summary) {
    if (failure instanceof IOException e) {
      return new FileMark.Refusal(
          file.path() + " cannot be read: " + Storage.reason(e),
          retryMillis,
          summary.computeHash());
    }
    return new FileMark.Refusal(
        requireNonNull(failure.getMessage()),
        failure.getCause() instanceof IOException ? Long.valueOf(retryMillis) : null,
        summary.computeHash());
  }

  private <T> FileMark readNewRows(Follower<T> reader, Feed.Intake<T> intake) throws IOException {
    Fingerprint fingerprint = Fingerprint.of(file.path(), file.size());
    if (!mark.contents().fingerprint().isPrefixOf(file)) {
      // It was replaced after it was listed. The next plan detects that.
      return mark;
    }
    List<String> skipNotes =
        mark.isBegun() ? List.of() : reader.createValidator().findSkipNotes(file, summary);
    if (!skipNotes.isEmpty()) {
      return createUnreadMark(FileMark.State.READ, skipNotes);
    }
    List<Long> earlierHashes =
        previousVersion == null ? List.of() : previousVersion.contents().rowHashes();
    Deque<RowSampler<T>> attempts = new ArrayDeque<>();
    Set<String> copies =
        mark.getTables().stream()
            .filter(TableContent::copy)
            .map(table -> file.path() + table.entry())
            .collect(toSet());
    Follower.Progress progress;
    try {
      progress =
          reader.readOn(
              file,
              mark.isBegun() ? mark.bookmarks() : List.of(),
              copies,
              last,
              summary,
              () -> {
                attempts.push(new RowSampler<>(intake.attempt(), earlierHashes));
                return attempts.getFirst();
              });
    } catch (RefusedException refusal) {
      if (last != LastLine.WAIT || !isOneCutLine()) {
        throw refusal;
      }
      return createUnreadMark(FileMark.State.UNFINISHED, List.of());
    }
    if (mayDefer
        && progress.bookmarks().stream()
            .anyMatch(table -> reader.isDateOrderAssumed(table, summary))) {
      return createUnreadMark(FileMark.State.DEFERRED, List.of());
    }
    RowSampler<T> sampler = attempts.getFirst();
    if (mayRepeatCountedRows(sampler)) {
      return createChangedMark();
    }
    FileMark.Contents contents =
        new FileMark.Contents(
            fingerprint,
            extendDigests(reader),
            RowSampler.mergeHashes(mark.contents().rowHashes(), sampler.getHashes()),
            progress.pendingRow());
    if (!fingerprint.isPrefixOf(file)) {
      return mark;
    }
    intake.accept();
    FileMark.State unfinished =
        last == LastLine.WAIT ? FileMark.State.UNFINISHED : FileMark.State.CUT;
    return new FileMark(
        file.path(),
        file.size(),
        file.modified(),
        progress.unfinished() ? unfinished : FileMark.State.READ,
        contents,
        progress.bookmarks(),
        progress.notes(),
        null);
  }

  private FileMark createUnreadMark(FileMark.State state, List<String> notes) {
    return new FileMark(
        file.path(),
        file.size(),
        file.modified(),
        state,
        FileMark.Contents.NONE,
        List.of(),
        notes,
        null);
  }

  private boolean mayRepeatCountedRows(RowSampler<?> sampler) {
    // Checkpoint format 1 has no row hashes to compare with.
    boolean unsampled =
        previousVersion != null
            && previousVersion.contents().rowHashes().isEmpty()
            && previousVersion.getReports().anyMatch(report -> report.rowsKept() > 0);
    return sampler.hasEarlierRow() || (unsampled && sampler.hasRows());
  }

  private FileMark createChangedMark() {
    String message =
        file.path()
            + " was changed after it was read, and may repeat rows that are already counted; its"
            + " old rows count and its new content does not. To count only the current files,"
            + " restart with --mode=overwrite and a new --checkpointDir";
    return mark.toRefused(file, new FileMark.Refusal(message, null, summary.computeHash()))
        .withState(FileMark.State.CHANGED);
  }

  private List<TableContent> extendDigests(Follower<?> reader) throws IOException {
    List<TableContent> tables = new ArrayList<>();
    for (Source source : reader.listSources(file)) {
      for (TableContent table : mark.getTables()) {
        if (table.entry().equals(TableContent.getEntry(source))) {
          tables.add(table.copy() ? table : table.withDigest(table.digest().extend(source)));
        }
      }
    }
    return List.copyOf(tables);
  }

  /** Whether its writer may still be on the first line, which then says nothing of its kind. */
  private boolean isOneCutLine() throws IOException {
    try (InputStream in = Channels.newInputStream(Storage.open(file.path()))) {
      String head =
          new String(in.readNBytes((int) Math.min(file.size(), Shape.HEAD_BYTES)), ISO_8859_1);
      return !mark.isBegun() && head.indexOf('\n') < 0 && head.indexOf('\r') < 0;
    }
  }
}
