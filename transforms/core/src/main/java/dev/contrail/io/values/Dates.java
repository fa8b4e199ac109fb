package dev.contrail.io.values;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cleaners for dates and times of day. */
public final class Dates {
  public static final int FIRST_YEAR = 1900;
  public static final int LAST_YEAR = 2199;

  /** The on-time records begin in 1987. */
  private static final int FIRST_SHORT_YEAR = 87;

  private static final String TIME =
      "(?:[T ] ?\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d+)?)? ?(?:[AP]M|Z|UTC|[-+]\\d\\d(?::?\\d\\d)?)?)?";
  private static final String YEAR = "(\\d{4}|\\d\\d)";
  private static final Pattern YEAR_FIRST = date("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)");
  private static final Pattern COMPACT = date("(\\d{4})(\\d\\d)(\\d\\d)");
  private static final Pattern YEAR_LAST = date("(\\d\\d?)([-/.])(\\d\\d?)\\2" + YEAR);
  private static final Pattern DAY_AND_NAME = date("(\\d\\d?)[- ]?([A-Z]{3,9})[- ]?" + YEAR);
  private static final Pattern NAME_AND_DAY = date("([A-Z]{3,9})\\.? (\\d\\d?),? " + YEAR);
  private static final Pattern SERIAL_NUMBER = Pattern.compile("[2-5]\\d{4}([.,]\\d+)?");
  private static final Pattern CLOCK =
      Pattern.compile("(\\d\\d?):(\\d\\d)(?::\\d\\d)?(?: ?([AP])M)?");
  private static final Cleaner<Integer> HOUR_AND_MINUTE = Numbers.whole(0, 2459);

  private Dates() {}

  /** A date in any usual spelling. One that is not ISO 8601 counts as repaired. */
  public static Cell<LocalDate> date(String text, Conventions conventions) {
    Matcher m = YEAR_FIRST.matcher(text);
    if (m.matches()) {
      Cell<LocalDate> date = of(year(m, 1), number(m, 3), number(m, 4));
      return text.length() == 10 && text.charAt(4) == '-' ? date : repaired(date);
    }
    if (m.usePattern(YEAR_LAST).matches()) {
      return yearLast(number(m, 1), number(m, 3), year(m, 4), m.group(2).equals("."), conventions);
    }
    if (m.usePattern(COMPACT).matches()) {
      Cell<LocalDate> date = of(year(m, 1), number(m, 2), number(m, 3));
      return date.value() == null ? Cell.lost(Problem.UNREADABLE) : repaired(date);
    }
    if (m.usePattern(DAY_AND_NAME).matches()) {
      return repaired(of(year(m, 3), month(m.group(2)), number(m, 1)));
    }
    if (m.usePattern(NAME_AND_DAY).matches()) {
      return repaired(of(year(m, 3), month(m.group(1)), number(m, 2)));
    }
    if (isSerialNumber(text)) {
      return Cell.lost(Problem.SERIAL_NUMBER);
    }
    return Texts.meansUnknown(text) ? Cell.unknown() : Cell.lost(Problem.UNREADABLE);
  }

  /** Whether {@code text} is a spreadsheet's number of a day from 1954 to 2064. */
  public static boolean isSerialNumber(String text) {
    return SERIAL_NUMBER.matcher(text).matches();
  }

  /** A date from its parts; unreadable if the calendar has no such day. */
  public static Cell<LocalDate> of(int year, int month, int day) {
    if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return Cell.lost(Problem.UNREADABLE);
    }
    return year < FIRST_YEAR || year > LAST_YEAR
        ? Cell.lost(Problem.OUT_OF_RANGE)
        : Cell.of(LocalDate.of(year, month, day));
  }

  /** The year that two digits stand for. */
  public static int fullYear(int twoDigits) {
    return twoDigits + (twoDigits >= FIRST_SHORT_YEAR ? 1900 : 2000);
  }

  /**
   * A time of day as the number hhmm, from {@code 5}, {@code 0635}, {@code 6:35 PM} or the like.
   */
  public static Cell<Integer> clock(String text, Conventions conventions) {
    Matcher m = CLOCK.matcher(text.toUpperCase(Locale.ROOT));
    if (!m.matches()) {
      return HOUR_AND_MINUTE.clean(text, conventions);
    }
    return HOUR_AND_MINUTE.clean(hourOfDay(number(m, 1), m.group(3)) + m.group(2), conventions);
  }

  /** An hour from 0 up, given the AM or PM after it, if there is one. */
  static int hourOfDay(int hour, @Nullable String half) {
    return half == null || hour > 12
        ? hour
        : hour % 12 + (Character.toUpperCase(half.charAt(0)) == 'P' ? 12 : 0);
  }

  private static Cell<LocalDate> yearLast(
      int first, int second, int year, boolean dotted, Conventions conventions) {
    Clue clue = null;
    boolean dayFirst = conventions.dateOrder() == DateOrder.DAY_FIRST;
    if (first > 12 || second > 12) {
      dayFirst = first > 12;
      clue = dayFirst ? Clue.DAY_FIRST : Clue.MONTH_FIRST;
    } else if (first != second) {
      // Those who write dates with dots put the day first.
      clue = dotted ? Clue.DAY_FIRST : Clue.EITHER_ORDER;
    }
    Cell<LocalDate> date = dayFirst ? of(year, second, first) : of(year, first, second);
    return date.value() == null ? date : repaired(date).with(clue);
  }

  private static Cell<LocalDate> repaired(Cell<LocalDate> date) {
    return date.value() == null ? date : date.with(Problem.REPAIRED);
  }

  private static int year(Matcher match, int group) {
    int year = number(match, group);
    return match.group(group).length() == 4 ? year : fullYear(year);
  }

  private static int month(String name) {
    for (Month month : Month.values()) {
      if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static int number(Matcher match, int group) {
    return Integer.parseInt(match.group(group));
  }

  private static Pattern date(String day) {
    return Pattern.compile(day + TIME, Pattern.CASE_INSENSITIVE);
  }
}
