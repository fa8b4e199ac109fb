package dev.contrail.tables.read;

import dev.contrail.io.layout.RawRow;
import dev.contrail.io.values.DecimalMark;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The text of one cell after another, without the spaces around it, as a number or as a word. */
final class CellText {
  private static final Set<String> INFINITE =
      Set.of("Infinity", "Inf", "inf", "-Infinity", "-Inf", "-inf");

  final NumberText point = new NumberText(DecimalMark.POINT);
  final NumberText comma = new NumberText(DecimalMark.COMMA);
  private RawRow.Form form = RawRow.Form.NULL;
  private char[] chars = {};
  private int from;
  private int to;

  /** Moves to a cell that has text, and says whether it is more than blank. */
  boolean load(RawRow row, int column) {
    form = row.form(column);
    chars = row.chars();
    from = row.start(column);
    to = row.end(column);
    while (from < to && chars[from] == ' ') {
      from++;
    }
    while (from < to && chars[to - 1] == ' ') {
      to--;
    }
    return from < to;
  }

  /** Whether it is a number to a scanner. A JSON string is none, whatever it holds. */
  boolean isNumber(NumberText scanner) {
    return form != RawRow.Form.STRING && scanner.scan(chars, from, to, form == RawRow.Form.LITERAL);
  }

  /** Whether it is more than the sign and the digits of the number that it was scanned as. */
  boolean hasMarks(NumberText scanned) {
    return to - from > scanned.wholeDigits + (chars[from] == '-' ? 1 : 0);
  }

  String word() {
    return new String(chars, from, to - from);
  }

  /** The double that its word stands for, if it is such a word. Only in JSON is NaN a value. */
  @Nullable Double infinite(String word) {
    if (form == RawRow.Form.LITERAL && word.equals("NaN")) {
      return Double.NaN;
    }
    return form != RawRow.Form.STRING && INFINITE.contains(word)
        ? Double.valueOf(word.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY)
        : null;
  }
}
