package dev.contrail.io.values;

import java.text.Normalizer;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cleaners for numbers, with either decimal mark and with or without grouped thousands. */
public final class Numbers {
  private static final String EXPONENT = "([eE][-+]?\\d+)?";
  private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT =
      Pattern.compile("[-+]?(?=\\.?\\d)([1-9]\\d{0,2}([, ]\\d{3}){1,6}|\\d*)(\\.\\d*)?" + EXPONENT);
  private static final Pattern WITH_COMMA =
      Pattern.compile("[-+]?([1-9]\\d{0,2}([. ]\\d{3}){1,6}|\\d+)(,\\d+)?" + EXPONENT);
  private static final Pattern ACCOUNTING = Pattern.compile("\\(([\\d.,]+)\\)|([\\d.,]+)-");
  private static final Pattern CURRENCY = Pattern.compile("^[$ ]+|(?<![$ ])[$ ]++$");

  private Numbers() {}

  /** Any finite number. */
  public static Cell<Double> number(String text, Conventions conventions) {
    Cell<Double> cell = spelled(text, conventions);
    if (cell.problem() != Problem.UNREADABLE) {
      return cell;
    }
    if (Texts.meansUnknown(text)) {
      return Cell.unknown();
    }
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-');
    Matcher negative = ACCOUNTING.matcher(plain);
    return repaired(
        spelled(negative.matches() ? negative.replaceFirst("-$1$2") : plain, conventions));
  }

  /** An amount of dollars, with or without dollar signs around it. */
  public static Cell<Double> money(String text, Conventions conventions) {
    return text.indexOf('$') < 0
        ? number(text, conventions)
        : repaired(number(CURRENCY.matcher(text).replaceAll(""), conventions));
  }

  /** A share from 0 to 1, or a percentage with its sign. */
  public static Cell<Double> share(String text, Conventions conventions) {
    Cell<Double> share =
        text.endsWith("%")
            ? repaired(number(Texts.trim(text.substring(0, text.length() - 1)), conventions))
                .map(percent -> percent / 100)
            : number(text, conventions);
    return share.map(n -> n >= 0 && n <= 1 ? n : null);
  }

  /** A number that is out of range unless it passes a test. */
  public static Cleaner<Double> where(DoublePredicate inRange) {
    return (text, conventions) -> number(text, conventions).map(n -> inRange.test(n) ? n : null);
  }

  /** A whole number from {@code least} to {@code most}. */
  public static Cleaner<Integer> whole(int least, int most) {
    return (text, conventions) ->
        number(text, conventions)
            .map(n -> n >= least && n <= most && n == Math.rint(n) ? n.intValue() : null);
  }

  private static Cell<Double> repaired(Cell<Double> cell) {
    return cell.value() == null ? cell : cell.with(Problem.REPAIRED);
  }

  private static Cell<Double> spelled(String text, Conventions conventions) {
    int point = text.indexOf('.');
    if (isPlain(text, point)) {
      return parse(text).with(point < 0 ? null : Clue.DECIMAL_POINT);
    }
    if (EITHER.matcher(text).matches()) {
      return parse(text, conventions.decimalMark()).with(Clue.EITHER_MARK);
    }
    if (WITH_POINT.matcher(text).matches()) {
      boolean marked = point >= 0 || text.indexOf(',') >= 0;
      return parse(text, DecimalMark.POINT).with(marked ? Clue.DECIMAL_POINT : null);
    }
    return WITH_COMMA.matcher(text).matches()
        ? parse(text, DecimalMark.COMMA).with(Clue.DECIMAL_COMMA)
        : Cell.lost(Problem.UNREADABLE);
  }

  /** Spares the patterns for the usual case: digits, and a point that cannot group thousands. */
  private static boolean isPlain(String text, int point) {
    int digits = 0;
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      if (text.charAt(i) >= '0' && text.charAt(i) <= '9') {
        digits++;
      } else if (i != point) {
        return false;
      }
    }
    return digits > 0 && (point < 0 || text.length() - point != 4);
  }

  private static Cell<Double> parse(String text, DecimalMark mark) {
    String ungrouped = text.replace(" ", "").replace(mark == DecimalMark.POINT ? "," : ".", "");
    return parse(ungrouped.replace(',', '.'));
  }

  private static Cell<Double> parse(String text) {
    // Adding 0 turns -0 into 0, which would otherwise sort and compare as another number.
    double value = Double.parseDouble(text) + 0.0;
    return Double.isFinite(value) ? Cell.of(value) : Cell.lost(Problem.OUT_OF_RANGE);
  }
}
