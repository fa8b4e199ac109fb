package dev.contrail.tables.read;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.contrail.io.values.DecimalMark;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Looks at texts that may be numbers with one decimal mark. It is stricter than the cleaners, which
 * know that their column is one of numbers: {@code 007}, {@code +4930} and {@code 12E3} are codes.
 */
final class NumberText {
  private static final int SAFE_IN_DOUBLE = 15;
  private static final int SAFE_IN_LONG = 18;
  private static final int LONGEST = 400;

  private static final char MINUS = '\u2212';
  private static final char NO_BREAK = '\u00A0';
  private static final char THIN_NO_BREAK = '\u202F';

  private final char mark;
  private final char groups;

  /** The last number, with a point and no groups. */
  private final char[] plain = new char[LONGEST];

  private int length;
  int wholeDigits;
  int scale;
  boolean exponent;

  NumberText(DecimalMark decimal) {
    mark = decimal == DecimalMark.POINT ? '.' : ',';
    groups = decimal == DecimalMark.POINT ? ',' : '.';
  }

  /**
   * Whether a text is a number, which the other members then describe.
   *
   * @param declared whether its format says that it is one, so that it is no code
   */
  boolean scan(char[] text, int from, int to, boolean declared) {
    if (to - from > LONGEST) {
      return false;
    }
    length = 0;
    int at = from;
    if (at < to && (text[at] == '-' || text[at] == MINUS)) {
      plain[length++] = '-';
      at++;
    }
    wholeDigits = digits(text, at, to);
    boolean zero = wholeDigits > 0 && text[at] == '0';
    if (zero && wholeDigits > 1) {
      return false;
    }
    at += wholeDigits;
    for (boolean mayGroup = !zero && wholeDigits > 0 && wholeDigits <= 3;
        mayGroup
            && at < to
            && (text[at] == groups || text[at] == NO_BREAK || text[at] == THIN_NO_BREAK);
        at += 4) {
      if (digits(text, at + 1, to) != 3) {
        return false;
      }
      wholeDigits += 3;
    }
    scale = 0;
    if (at < to && text[at] == mark) {
      plain[length++] = '.';
      scale = digits(text, at + 1, to);
      at += scale == 0 ? 0 : scale + 1;
    }
    exponent = at < to;
    return wholeDigits + scale > 0 && (!exponent || isExponent(text, at, to, declared));
  }

  private boolean isExponent(char[] text, int at, int to, boolean declared) {
    if ((text[at] != 'e' && text[at] != 'E') || at + 1 == to) {
      return false;
    }
    plain[length++] = 'E';
    boolean signed = text[at + 1] == '-' || text[at + 1] == '+';
    if (signed) {
      plain[length++] = text[at + 1];
    }
    int start = at + (signed ? 2 : 1);
    int count = digits(text, start, to);
    return (declared || signed || scale > 0) && count > 0 && count <= 3 && start + count == to;
  }

  /** Takes the digits at a place, and gives their number. */
  private int digits(char[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] >= '0' && text[at] <= '9') {
      plain[length++] = text[at++];
    }
    return at - from;
  }

  boolean isWhole() {
    return scale == 0 && !exponent;
  }

  boolean fitsLong() {
    return isWhole()
        && (wholeDigits <= SAFE_IN_LONG || toDecimal().toBigInteger().bitLength() < Long.SIZE);
  }

  /** Whether the nearest double, if printed to as many digits, gives them all back. */
  boolean fitsDouble() {
    if (wholeDigits + scale <= SAFE_IN_DOUBLE && !exponent) {
      return true;
    }
    double nearest = toDouble();
    if (!Double.isFinite(nearest)) {
      return false;
    }
    String shortest = NumberOutput.toString(nearest, true);
    if (shortest.equals(new String(plain, 0, length))) {
      return true;
    }
    BigDecimal exact = toDecimal();
    return new BigDecimal(shortest).compareTo(exact) == 0
        || new BigDecimal(nearest)
                .round(new MathContext(exact.precision(), RoundingMode.HALF_EVEN))
                .compareTo(exact)
            == 0;
  }

  long toLong() {
    long negative = 0;
    for (int i = plain[0] == '-' ? 1 : 0; i < length; i++) {
      negative = negative * 10 - (plain[i] - '0');
    }
    return plain[0] == '-' ? negative : -negative;
  }

  double toDouble() {
    return JavaDoubleParser.parseDouble(plain, 0, length);
  }

  BigDecimal toDecimal() {
    return new BigDecimal(plain, 0, length);
  }
}
