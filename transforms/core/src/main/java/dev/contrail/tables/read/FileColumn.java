package dev.contrail.tables.read;

import dev.contrail.io.layout.RawRow;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Values;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One column of one file, once the whole file has been surveyed. */
sealed interface FileColumn extends Serializable
    permits FileColumn.Declared, Inferred, PartitionColumn {
  /** Makes the value of a cell that is not null. */
  @FunctionalInterface
  interface Reader {
    /** Throws {@code IllegalArgumentException} for one that would be changed. */
    @Nullable Object read(RawRow row, int column);
  }

  /** The type that it would have alone. */
  ColumnType type();

  /** Whether every value can be of this type, and stay what it is. */
  boolean fits(ColumnType other);

  /** A reader of its values as text, or as a type that it fits. */
  Reader reader(ColumnType as);

  /** A column of a columnar file. */
  record Declared(ColumnType type) implements FileColumn {
    @Override
    public boolean fits(ColumnType other) {
      return type.widensTo(other);
    }

    @Override
    public Reader reader(ColumnType as) {
      return (row, column) -> Values.cast(row.value(column), type, as);
    }
  }
}
