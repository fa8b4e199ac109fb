package dev.contrail.io.format;

import dev.contrail.io.types.Column;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open columnar file. A method throws {@code IOException} for damage that it detects, and {@code
 * RefusedException} for a valid feature that it cannot read. Undetected damage may cause any
 * unchecked exception.
 */
public interface ColumnarReader extends Closeable {
  /** The most rows of a {@link Batch}: few enough that they stay in the processor's cache. */
  int BATCH_ROWS = 1024;

  /**
   * A row group, a stripe or a record batch: the least that can be read by itself.
   *
   * @param rows 0 if the format does not say
   */
  record Block(long rows, long bytes) implements Serializable {}

  /** Some rows, with the values of each selected column. It lasts until the next is read. */
  record Batch(int rows, List<ColumnValues> columns) {}

  List<Column> columns();

  List<Block> blocks();

  /** Chooses, once, the columns to read, in rising order, and the blocks {@code [from, to)}. */
  void select(List<Integer> columns, int from, int to) throws IOException;

  /** The next rows of those blocks, or null at their end. */
  @Nullable Batch next() throws IOException;
}
