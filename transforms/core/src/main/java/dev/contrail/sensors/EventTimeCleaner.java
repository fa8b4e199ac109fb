package dev.contrail.sensors;

import dev.contrail.io.values.Cell;
import dev.contrail.io.values.Cleaner;
import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Instants;
import dev.contrail.io.values.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses {@code event_time}: a date and time, or a count.
 *
 * @param unit that of a count; null to infer it from the count's size
 */
record EventTimeCleaner(@Nullable ClockUnit unit) implements Cleaner.WithShortcut<EventTime> {
  private static final int MILLIS_DIGITS = 13;
  private static final List<Clue> INFERRED_UNITS =
      List.of(Clue.EPOCH_SECONDS, Clue.EPOCH_MILLIS, Clue.EPOCH_MICROS, Clue.EPOCH_NANOS);

  /** Counts from here to 10^15 are too large for milliseconds and too small for microseconds. */
  private static final BigDecimal MIN_BOOT_NANOS = BigDecimal.TEN.pow(MILLIS_DIGITS);

  private static final BigDecimal MAX_BOOT_NANOS = BigDecimal.TEN.pow(15);
  private static final BigDecimal MAX_MILLIS = BigDecimal.TEN.pow(MILLIS_DIGITS);

  @Override
  public @Nullable Cleaner<EventTime> forUnit(String name) {
    return ClockUnit.find(name).map(EventTimeCleaner::new).orElse(null);
  }

  @Override
  public @Nullable EventTime shortcut(char[] chars, int offset, int length, boolean pointShown) {
    Instant time = Instants.ANY_UNIT.shortcut(chars, offset, length, pointShown);
    return time == null ? null : acceptShortcut(time, length == MILLIS_DIGITS);
  }

  @Override
  public @Nullable EventTime shortcut(Object value) {
    Instant time = Instants.ANY_UNIT.shortcut(value);
    if (time != null && value instanceof Long count) {
      return acceptShortcut(time, count == time.toEpochMilli());
    }
    return time == null ? null : new EventTime(time, null);
  }

  private @Nullable EventTime acceptShortcut(Instant time, boolean isMillis) {
    if (unit == null) {
      return new EventTime(time, isMillis ? Clue.EPOCH_MILLIS : Clue.EPOCH_NANOS);
    }
    return unit == (isMillis ? ClockUnit.MILLISECONDS : ClockUnit.NANOSECONDS)
        ? new EventTime(time, null)
        : null;
  }

  @Override
  public Cell<EventTime> clean(String text, Conventions conventions) {
    BigDecimal count = Instants.parseCount(text);
    if (count == null) {
      return Instants.ANY_UNIT.clean(text, conventions).map(time -> new EventTime(time, null));
    }
    if (unit != null) {
      return convertCount(count, unit, Clue.ELAPSED_TIME);
    }
    Cell<Instant> inferred = Instants.ANY_UNIT.clean(text, conventions);
    if (inferred.problem() == Problem.OUT_OF_RANGE
        && count.compareTo(MIN_BOOT_NANOS) >= 0
        && count.compareTo(MAX_BOOT_NANOS) < 0) {
      return convertCount(count, ClockUnit.NANOSECONDS, Clue.BOOT_NANOS);
    }
    Clue assumption = INFERRED_UNITS.get(Instants.inferFractionDigits(count) / 3);
    return inferred.map(time -> new EventTime(time, assumption));
  }

  /** A count that would be a date before 2000 is an elapsed time. */
  private static Cell<EventTime> convertCount(BigDecimal count, ClockUnit unit, Clue elapsed) {
    BigDecimal millis = count.scaleByPowerOfTen(3 - unit.getFractionDigits());
    if (millis.abs().compareTo(MAX_MILLIS) >= 0) {
      return Cell.lost(Problem.OUT_OF_RANGE);
    }
    Instant time = Instant.ofEpochMilli(millis.setScale(0, RoundingMode.FLOOR).longValue());
    if (time.isBefore(Instants.EARLIEST)) {
      return Cell.of(new EventTime(time, elapsed));
    }
    return millis.scale() < -3 ? Cell.lost(Problem.ROUNDED) : Cell.of(new EventTime(time, null));
  }
}
