package dev.contrail.io.csv;

import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;

/** The fields of rows that end with {@link Dialect#TERMINATOR}, which is no part of a value. */
final class TerminatedFields extends FieldHandler {
  private final int width;

  /** Typed as its parent, so that a run with no such file never loads this class. */
  static FieldHandler of(CleanRow row, Binding binding, CsvShape shape) {
    return new TerminatedFields(row, binding, shape);
  }

  private TerminatedFields(CleanRow row, Binding binding, CsvShape shape) {
    super(row, binding, shape.dialect().spaced());
    this.width = shape.width();
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    boolean terminated =
        getFieldCount() >= width - 1
            && !quoted
            && length > 0
            && chars[offset + length - 1] == Dialect.TERMINATOR;
    // After a trailing separator, the terminator alone is no field.
    if (!terminated || length > 1 || getFieldCount() < width) {
      super.addField(chars, offset, terminated ? length - 1 : length, quoted);
    }
  }
}
