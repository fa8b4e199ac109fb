package dev.contrail.io.format;

import java.util.regex.Pattern;

/**
 * Prevents CSV injection: text that a spreadsheet would evaluate gets a leading apostrophe. So does
 * such text behind apostrophes of its own, which makes {@link #unescape} an exact inverse.
 */
public final class FormulaEscaper {
  public static final char PREFIX = '\'';
  private static final String FORMULA_START_CHARACTERS = "=+-@\t\r";
  private static final Pattern NEGATIVE_NUMBER = Pattern.compile("'*+-\\d++(\\.\\d++)?");

  private FormulaEscaper() {}

  public static boolean needsEscape(String text) {
    int start = 0;
    while (start < text.length() && text.charAt(start) == PREFIX) {
      start++;
    }
    return start < text.length()
        && FORMULA_START_CHARACTERS.indexOf(text.charAt(start)) >= 0
        && !NEGATIVE_NUMBER.matcher(text).matches();
  }

  public static String escape(String text) {
    return needsEscape(text) ? PREFIX + text : text;
  }

  /** Whether {@link #escape} returns {@code text} for the same text without its first character. */
  public static boolean isEscaped(String text) {
    return needsEscape(text) && text.charAt(0) == PREFIX;
  }

  public static String unescape(String text) {
    return isEscaped(text) ? text.substring(1) : text;
  }
}
