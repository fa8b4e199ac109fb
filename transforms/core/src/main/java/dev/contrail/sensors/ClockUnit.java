package dev.contrail.sensors;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The unit of a time that is given as a count. */
public enum ClockUnit {
  SECONDS(0, "s sec seconds"),
  MILLISECONDS(3, "ms millis milliseconds"),
  MICROSECONDS(6, "us \u00B5s \u03BCs micros microseconds"),
  NANOSECONDS(9, "ns nanos nanoseconds");

  private final int fractionDigits;
  private final String names;

  ClockUnit(int fractionDigits, String names) {
    this.fractionDigits = fractionDigits;
    this.names = names;
  }

  /** The unit with this symbol or name, such as {@code ms}, in any letter case. */
  public static Optional<ClockUnit> find(String name) {
    return Stream.of(values())
        .filter(unit -> List.of(unit.names.split(" ")).contains(name.toLowerCase(Locale.ROOT)))
        .findFirst();
  }

  /** The power of ten of the counts in a second. */
  int getFractionDigits() {
    return fractionDigits;
  }
}
