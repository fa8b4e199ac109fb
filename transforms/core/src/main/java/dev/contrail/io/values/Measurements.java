package dev.contrail.io.values;

import ch.randelshofer.fastdoubleparser.JsonDoubleParser;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cleaner for what an instrument measures: numbers with many digits, which hardly repeat. */
public enum Measurements implements Cleaner.WithShortcut<Double> {
  INSTANCE;

  /** Sums of squares must stay finite. */
  private static final double LIMIT = 1e100;

  /** Accelerations are in m/s^2; the other units are those of a gyroscope and a magnetometer. */
  private static final Map<String, Double> UNITS =
      Map.of(
          "m/s^2",
          1.0,
          "m/s2",
          1.0,
          "m/s\u00B2",
          1.0,
          "g",
          9.80665,
          "rad/s",
          1.0,
          "\u00B5t",
          1.0,
          "\u03BCt",
          1.0);

  @Override
  public @Nullable Cleaner<Double> forUnit(String unit) {
    return Units.scale(this, UNITS.get(unit));
  }

  @Override
  public Cell<Double> clean(String text, Conventions conventions) {
    return Numbers.number(text, conventions).map(n -> Math.abs(n) <= LIMIT ? n : null);
  }

  @Override
  public @Nullable Double shortcut(char[] chars, int offset, int length, boolean pointShown) {
    int end = offset + length;
    boolean mayGroupThousands = length > 4 && chars[end - 4] == '.';
    if (!pointShown || length == 0 || mayGroupThousands || !Character.isDigit(chars[end - 1])) {
      return null;
    }
    try {
      double value = JsonDoubleParser.parseDouble(chars, offset, length) + 0.0;
      return Math.abs(value) <= LIMIT ? value : null;
    } catch (NumberFormatException _) {
      return null;
    }
  }

  @Override
  public @Nullable Double shortcut(Object value) {
    return value instanceof Double number && Math.abs(number) <= LIMIT
        ? Double.valueOf(number + 0.0)
        : null;
  }
}
