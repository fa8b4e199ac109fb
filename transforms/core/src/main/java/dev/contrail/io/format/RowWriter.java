package dev.contrail.io.format;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one file, which is whole once this is closed. */
public interface RowWriter extends Closeable {
  /**
   * Takes a value for each column. The array may be used again after the call.
   *
   * @throws IllegalArgumentException if the format cannot hold a value
   */
  void write(@Nullable Object[] row) throws IOException;

  /** Returns the number of cells so far that {@link FormulaEscaper} changed. */
  default long getEscapedCellCount() {
    return 0;
  }
}
