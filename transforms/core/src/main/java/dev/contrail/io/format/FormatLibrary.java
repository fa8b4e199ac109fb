package dev.contrail.io.format;

import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the files of one {@link Format}. */
public interface FormatLibrary {
  RowWriter writer(String path, List<Column> columns, Compression codec) throws IOException;

  /** A writer of a file that is only to be {@linkplain #join joined} to others. */
  default RowWriter pieceWriter(String path, List<Column> columns, Compression codec)
      throws IOException {
    return writer(path, columns, codec);
  }

  /**
   * Makes one file of the rows of an old one, if there is one, and those of some pieces. The pieces
   * are used up, and the old file is left as it is.
   */
  void join(
      @Nullable String old,
      List<String> pieces,
      String path,
      List<Column> columns,
      Compression codec)
      throws IOException;

  /** The type that a column of this one, which is not nested, is written as and read back as. */
  default ColumnType stored(ColumnType type) {
    return type;
  }
}
