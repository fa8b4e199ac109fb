package dev.contrail.io.values;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cleaners for points in time, as counts since 1970 or as text. They keep the millisecond. A time
 * with no zone is in UTC.
 */
public enum Instants implements Cleaner.WithShortcut<Instant> {
  /** Nanoseconds. A clock that counts from its boot gives a time in 1970. */
  NANOSECONDS,

  /** Seconds, milliseconds, microseconds or nanoseconds: from 2000 on, the size shows which. */
  ANY_UNIT;

  /** No real reading is older. */
  public static final Instant EARLIEST = Instant.ofEpochSecond(946_684_800);

  private static final long LAST_SECOND = 9_999_999_999L;
  private static final long LEAST_NANOS = 1_000_000_000_000_000_000L;
  private static final int SECOND_DIGITS = 10;
  private static final int MILLI_DIGITS = 13;
  private static final int NANO_DIGITS = 19;

  private static final Pattern COUNT =
      Pattern.compile("[-+]?\\d{1,30}([.,]\\d{0,30})?([eE][-+]?\\d{1,3})?");
  private static final Pattern GROUPED = Pattern.compile("\\d{1,3}([,. ])\\d{3}(\\1\\d{3}){1,6}");

  @Override
  public @Nullable Instant shortcut(char[] chars, int offset, int length, boolean pointShown) {
    if (length != NANO_DIGITS && (length != MILLI_DIGITS || this == NANOSECONDS)) {
      return null;
    }
    // In threes, so that the multiplications do not wait for each other.
    int first = chars[offset] - '0';
    int a = threeDigits(chars, offset + 1);
    int b = threeDigits(chars, offset + 4);
    int c = threeDigits(chars, offset + 7);
    int d = threeDigits(chars, offset + 10);
    int finer =
        length == MILLI_DIGITS
            ? 0
            : threeDigits(chars, offset + 13) | threeDigits(chars, offset + 16);
    return first < 1 || first > 9 || (a | b | c | d | finer) < 0
        ? null
        : Instant.ofEpochMilli(
            first * 1_000_000_000_000L + a * 1_000_000_000L + b * 1_000_000L + c * 1_000L + d);
  }

  @Override
  public @Nullable Instant shortcut(Object value) {
    if (value instanceof Long count && count >= LEAST_NANOS) {
      return Instant.ofEpochMilli(count / 1_000_000);
    }
    Instant time =
        value instanceof Long count && this == ANY_UNIT
            ? Instant.ofEpochMilli(count)
            : value instanceof Instant given ? given : Instant.EPOCH;
    return time.isBefore(EARLIEST) || time.getEpochSecond() > LAST_SECOND
        ? null
        : Instant.ofEpochMilli(time.toEpochMilli());
  }

  /** Their value; negative if any is no digit. */
  private static int threeDigits(char[] chars, int at) {
    int high = chars[at] - '0';
    int middle = chars[at + 1] - '0';
    int low = chars[at + 2] - '0';
    int outside = high | middle | low | (9 - high) | (9 - middle) | (9 - low);
    return (100 * high + 10 * middle + low) | (outside >> 31);
  }

  @Override
  public Cell<Instant> clean(String text, Conventions conventions) {
    BigDecimal count = parseCount(text);
    if (count != null) {
      return ofCount(count);
    }
    Moment written = Moment.parse(text, conventions);
    if (written == null) {
      return Texts.meansUnknown(text) ? Cell.unknown() : Cell.lost(Problem.UNREADABLE);
    }
    if (!written.toTheSecond()) {
      return Cell.lost(Problem.ROUNDED);
    }
    Instant time = shortcut(written.instant());
    return time == null ? Cell.lost(Problem.OUT_OF_RANGE) : Cell.of(time).with(written.clue());
  }

  /** The exact value of a count, with either decimal mark; null if {@code text} is no count. */
  public static @Nullable BigDecimal parseCount(String text) {
    if (!text.isEmpty() && Texts.isDigits(text) && text.length() < NANO_DIGITS) {
      return BigDecimal.valueOf(Long.parseLong(text));
    }
    if (COUNT.matcher(text).matches()) {
      return new BigDecimal(text.replace(',', '.'));
    }
    return GROUPED.matcher(text).matches() ? new BigDecimal(text.replaceAll("\\D", "")) : null;
  }

  /** 0, 3, 6 or 9 for a count since 1970 that has the size of s, ms, us or ns. */
  public static int inferFractionDigits(BigDecimal count) {
    int digits = count.precision() - count.scale();
    return Math.min(9, Math.max(0, digits - SECOND_DIGITS + 2) / 3 * 3);
  }

  private Cell<Instant> ofCount(BigDecimal count) {
    int unit = this == NANOSECONDS ? 9 : inferFractionDigits(count);
    BigDecimal seconds = count.scaleByPowerOfTen(-unit);
    if (seconds.abs().compareTo(BigDecimal.valueOf(LAST_SECOND)) > 0) {
      return Cell.lost(Problem.OUT_OF_RANGE);
    }
    Instant time = Instant.ofEpochMilli(seconds.scaleByPowerOfTen(3).longValue());
    if (time.isBefore(EARLIEST)) {
      return this == NANOSECONDS ? Cell.of(time) : Cell.lost(Problem.OUT_OF_RANGE);
    }
    return seconds.scale() < 0 ? Cell.lost(Problem.ROUNDED) : Cell.of(time);
  }
}
