package dev.contrail.io.types;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** Times as the formats store them: as a count of fractions of a second. */
public final class Ticks {
  public static final long SECONDS = 1;
  public static final long MILLIS = 1_000;
  public static final long MICROS = 1_000_000;
  public static final long NANOS = 1_000_000_000;

  private Ticks() {}

  /** The type of a time that has this many ticks to the second. */
  public static ColumnType type(Kind kind, long perSecond) {
    return ColumnType.time(kind, perSecond == NANOS ? ColumnType.NANOS : ColumnType.MICROS);
  }

  /** The time that lies this many ticks after midnight, or after the start of 1970. */
  public static Object time(Kind kind, long ticks, long perSecond) {
    return time(
        kind,
        Instant.ofEpochSecond(
            Math.floorDiv(ticks, perSecond),
            Math.floorMod(ticks, perSecond) * (NANOS / perSecond)));
  }

  /** The time that a clock in UTC shows at an instant. */
  public static Object time(Kind kind, Instant instant) {
    return switch (kind) {
      case TIME -> LocalTime.ofInstant(instant, ZoneOffset.UTC);
      case TIMESTAMP -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      default -> instant;
    };
  }

  /** The instant at which a clock in UTC shows a time. */
  public static Instant instant(Object time) {
    if (time instanceof LocalTime ofDay) {
      return Instant.EPOCH.plusNanos(ofDay.toNanoOfDay());
    }
    return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
  }

  /**
   * A time in the ticks of its type's precision.
   *
   * @throws IllegalArgumentException if they cannot hold it
   */
  public static long of(Object time, ColumnType type) {
    long perSecond = type.precision() == ColumnType.MICROS ? MICROS : NANOS;
    Instant instant = instant(time);
    if (perSecond == MICROS && instant.getNano() % 1000 != 0) {
      throw new IllegalArgumentException(time + " is finer than its column's microseconds");
    }
    try {
      return Math.addExact(
          Math.multiplyExact(instant.getEpochSecond(), perSecond),
          instant.getNano() / (NANOS / perSecond));
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(time + " is out of the range of a " + type, e);
    }
  }

  /** A date in days since 1970. Throws as {@link #of} does. */
  public static int days(LocalDate date) {
    long days = date.toEpochDay();
    if (days != (int) days) {
      throw new IllegalArgumentException(date + " is out of the range of a date");
    }
    return (int) days;
  }
}
