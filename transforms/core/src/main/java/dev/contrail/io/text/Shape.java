package dev.contrail.io.text;

import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.values.Conventions;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/** What the start of a file says about all its rows. */
public interface Shape extends Serializable {
  /** The bytes at the start of a file that are read first. */
  int HEAD_BYTES = 1 << 16;

  /** The columns that the start shows. */
  Binding binding();

  Format format();

  /** Whether the file names its columns. */
  boolean named();

  /** The lines before the first row. */
  int headerLines();

  /** The bytes of those lines. */
  int dataOffset();

  /** One line for each thing at the start of the file that was skipped, or is in doubt. */
  default List<String> notes() {
    return List.of();
  }

  /** Whether ranges of its lines can be parsed apart. */
  default boolean isSplittable() {
    return true;
  }

  /** The same shape, given that some rows have these fields. */
  default Shape withFields(Layout<?> layout, Collection<String> fields) {
    return this;
  }

  /** Whether the format makes the point the likely decimal mark. */
  boolean favoursPoint();

  /** What {@code inputs} calls it. */
  String label();

  /** A parser of its rows, which hands them to a sink. */
  Rows rows(Layout<?> layout, Conventions conventions, RowSink sink);
}
