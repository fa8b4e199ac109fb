package dev.contrail.io.values;

import java.time.LocalDate;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cleaners for columns whose header may name a unit in brackets. A unit is in lower case, without
 * spaces and hyphens. A column in any other unit is not taken for the field.
 */
public final class Units {
  public static final Map<String, Double> MINUTES =
      Map.of(
          "minutes",
          1.0,
          "minute",
          1.0,
          "mins",
          1.0,
          "min",
          1.0,
          "inminutes",
          1.0,
          "seconds",
          1 / 60.0,
          "s",
          1 / 60.0,
          "hours",
          60.0,
          "h",
          60.0);
  public static final Map<String, Double> MILES =
      Map.of("miles", 1.0, "mi", 1.0, "inmiles", 1.0, "km", 1 / 1.609344, "nm", 1.852 / 1.609344);
  public static final Map<String, Double> FEET = Map.of("feet", 1.0, "ft", 1.0);
  public static final Map<String, Double> DEGREES =
      Map.of("degrees", 1.0, "deg", 1.0, "\u00B0", 1.0);
  public static final Map<String, Double> DOLLARS = Map.of("dollars", 1.0, "usd", 1.0, "$", 1.0);

  private static final Pattern DATE_FORMAT = Pattern.compile("(?=.*yy)[dmy/.]+");
  private static final Pattern CLOCK_FORMAT = Pattern.compile("hh:?mm|local(time)?");

  private record UnitAware<V>(Cleaner<V> cleaner, Function<String, @Nullable Cleaner<V>> byUnit)
      implements Cleaner<V> {
    @Override
    public Cell<V> clean(String text, Conventions conventions) {
      return cleaner.clean(text, conventions);
    }

    @Override
    public @Nullable Cleaner<V> forUnit(String unit) {
      return byUnit.apply(unit);
    }
  }

  private Units() {}

  /** A cleaner that multiplies a value by the factor of its column's unit. */
  public static Cleaner<Double> convert(Cleaner<Double> cleaner, Map<String, Double> factors) {
    return new UnitAware<>(cleaner, unit -> scale(cleaner, factors.get(unit)));
  }

  /** Null if {@code factor} is. */
  static @Nullable Cleaner<Double> scale(Cleaner<Double> cleaner, @Nullable Double factor) {
    if (factor == null) {
      return null;
    }
    return factor == 1
        ? cleaner
        : (text, conventions) -> cleaner.clean(text, conventions).map(value -> value * factor);
  }

  /** {@link Dates#date}, also for a header that gives a format such as {@code MM/DD/YYYY}. */
  public static Cleaner<LocalDate> dates() {
    return accept(Dates::date, DATE_FORMAT);
  }

  /** {@link Dates#clock}, also for a header that gives a format such as {@code hhmm}. */
  public static Cleaner<Integer> clockTimes() {
    return accept(Dates::clock, CLOCK_FORMAT);
  }

  /** The order that a date format declares; null if it starts with the year, or is none. */
  public static @Nullable Clue getDateOrderClue(String unit) {
    if (unit.startsWith("y") || !DATE_FORMAT.matcher(unit).matches()) {
      return null;
    }
    return unit.startsWith("d") ? Clue.DAY_FIRST : Clue.MONTH_FIRST;
  }

  private static <V> Cleaner<V> accept(Cleaner<V> cleaner, Pattern units) {
    return new UnitAware<>(cleaner, unit -> units.matcher(unit).matches() ? cleaner : null);
  }
}
