package dev.contrail.io.csv;

import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Rows;
import dev.contrail.io.text.Shape;
import dev.contrail.io.values.Conventions;
import java.util.List;

/**
 * The shape of delimited text.
 *
 * @param width the fields in each row, which a trailing separator can set apart from the header's
 * @param hasNullLines whether an empty line between rows is a null, as in a table of one column
 */
record CsvShape(
    Dialect dialect,
    Binding binding,
    boolean named,
    int width,
    int headerLines,
    int dataOffset,
    boolean hasNullLines,
    List<String> notes)
    implements Shape {

  @Override
  public Format format() {
    return Format.CSV;
  }

  @Override
  public boolean favoursPoint() {
    return dialect.separator() == ',';
  }

  /** Only the end of the file shows whether empty lines are between rows. */
  @Override
  public boolean isSplittable() {
    return !hasNullLines;
  }

  @Override
  public String label() {
    return dialect.label() + (named ? "" : ", no header");
  }

  @Override
  public Rows rows(Layout<?> layout, Conventions conventions, RowSink sink) {
    return new CsvRows(layout, this, conventions, sink);
  }
}
