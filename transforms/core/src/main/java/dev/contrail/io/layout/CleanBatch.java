package dev.contrail.io.layout;

import dev.contrail.io.format.ColumnValues;
import dev.contrail.io.format.ColumnarReader;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The clean values of a batch of a columnar file's rows, which a {@link CleanRow} shows in turn.
 */
public final class CleanBatch {
  private final TypedCache[] caches;
  private final byte[] marks = new byte[ColumnarReader.BATCH_ROWS];

  /** By field; null for one that no column of the file holds. */
  private final @Nullable TypedCache[] byField;

  CleanBatch(TypedCache[] caches, int fields) {
    this.caches = caches;
    this.byField = new TypedCache[fields];
    for (TypedCache cache : caches) {
      byField[cache.fieldIndex] = cache;
    }
  }

  /** Cleans the next batch, given the values of each column that holds a field. */
  public void load(int rows, IntFunction<ColumnValues> column) {
    Arrays.fill(marks, (byte) 0);
    for (int i = 0; i < caches.length; i++) {
      caches[i].load(column.apply(i), rows, marks);
    }
  }

  @Nullable TypedCache of(int field) {
    return byField[field];
  }

  boolean has(int row, byte mark) {
    return (marks[row] & mark) != 0;
  }

  /** Puts a row's cells in the places of their fields. */
  void copyCells(int row, CellCache.Entry[] cells) {
    for (TypedCache cache : caches) {
      cells[cache.fieldIndex] = cache.entry(row);
    }
  }
}
