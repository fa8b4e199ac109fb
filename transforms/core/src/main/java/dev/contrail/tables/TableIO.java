package dev.contrail.tables;

import dev.contrail.io.output.SaveMode;
import java.util.List;

/**
 * Reads and writes any table as CSV, JSON Lines, Parquet, ORC or Arrow. The last three need {@code
 * contrail-formats} on the class path.
 */
public final class TableIO {
  private TableIO() {}

  /** Reads every column of some files as rows; name them with {@link ReadTable#from}. */
  public static ReadTable read() {
    return new ReadTable(reader -> reader, null);
  }

  /** Writes rows, or any records that have a schema, to a file or a folder of parts. */
  public static <T> WriteTable<T> write(String path) {
    return new WriteTable<>(
        path, null, null, List.of(), SaveMode.ERROR, /* escapeFormulas= */ true);
  }
}
