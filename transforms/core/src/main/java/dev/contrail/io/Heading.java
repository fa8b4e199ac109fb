package dev.contrail.io;

import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.types.ColumnType;
import java.io.Serializable;
import java.util.List;

/**
 * What a table of an input shows before its rows are read.
 *
 * @param label what {@code inputs} calls its layout
 * @param binding its columns; for JSON Lines, those of its first rows
 * @param types of those that the file itself has, if it is columnar
 * @param named whether the file names its columns
 * @param favoursPoint whether its format makes the point the likely decimal mark
 */
public record Heading(
    Format format,
    String label,
    Binding binding,
    List<ColumnType> types,
    boolean named,
    boolean favoursPoint)
    implements Serializable {
  /** Adds the name of the known layout, if the columns have one, to that of the format. */
  static String createLabel(String format, Binding binding) {
    FileLayout known = binding.getFileLayout();
    return known == null ? format : format + " (" + known.name() + ")";
  }

  public String file() {
    return binding.file();
  }

  /** Whether later rows may bring more columns. */
  public boolean isOpen() {
    return format == Format.JSONL;
  }
}
