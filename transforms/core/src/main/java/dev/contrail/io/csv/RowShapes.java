package dev.contrail.io.csv;

import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Moment;
import dev.contrail.io.values.Numbers;
import dev.contrail.io.values.Texts;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells titles, headers and data apart by their cells. */
final class RowShapes {
  private static final Pattern LABEL = Pattern.compile("\\s*\\p{L}[^:]{0,40}:(\\s.*)?");

  private RowShapes() {}

  /** Whether a cell is a number or a date. */
  static boolean isValue(String cell) {
    String text = Texts.trim(cell);
    return Numbers.number(text, Conventions.US).value() != null
        || Moment.parse(text, Conventions.US) != null;
  }

  /** Whether a row starts like {@code Day(s): 1, 2, 3}, as the settings above an export do. */
  static boolean isLabelled(List<String> row) {
    return !row.isEmpty() && LABEL.matcher(row.getFirst()).matches();
  }

  /** Whether a row above a table of {@code columnCount} columns is too like its rows to skip. */
  static boolean isData(List<String> row, int columnCount) {
    return Math.abs(row.size() - columnCount) <= 1
        && row.stream().filter(cell -> !cell.isBlank()).count() * 2 > columnCount
        && row.stream().anyMatch(cell -> Numbers.number(cell, Conventions.US).value() != null)
        && !isLabelled(row);
  }

  /** Whether a row numbers its columns from 0 or 1, as pandas does for unnamed ones. */
  static boolean isNumbering(List<String> row) {
    List<String> cells = row.stream().map(Texts::trim).filter(cell -> !cell.isEmpty()).toList();
    int first = cells.indexOf("0") == 0 ? 0 : 1;
    return IntStream.range(0, cells.size())
        .allMatch(i -> cells.get(i).equals(String.valueOf(first + i)));
  }
}
