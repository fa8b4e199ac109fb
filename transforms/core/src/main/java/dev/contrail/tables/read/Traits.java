package dev.contrail.tables.read;

import dev.contrail.io.values.DecimalMark;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all the cells of one column of one file have in common. */
final class Traits implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SAMPLE = 100;
  private static final int LONGEST_EXAMPLE = 40;

  /** A way to read a cell that is no number. */
  enum Reading {
    BOOLEAN,
    JSON,
    MONTH_FIRST,
    DAY_FIRST
  }

  /** What some cell has shown. */
  enum Sign {
    /** It is more than blank, or a word for an unknown. */
    VALUE,
    /** It is a number that each decimal mark reads as another. */
    EITHER_MARK,
    EITHER_ORDER,
    SHORT_YEAR,
    TIME_OF_DAY,
    ZONE,
    NO_ZONE,
    NANOS
  }

  /** The readings that every value allows. */
  final EnumSet<Reading> readings = EnumSet.allOf(Reading.class);

  final EnumSet<Sign> signs = EnumSet.noneOf(Sign.class);
  final NumberTraits point = new NumberTraits();
  final NumberTraits comma = new NumberTraits();

  /** The cells with a word such as {@code NA}. */
  long unknownWords;

  /** The values that were looked at and have a type of their own, and the others. */
  long typed;

  long stray;

  /** The least of those others. */
  @Nullable String example;

  /** The furthest to the right that the column has stood, which orders the keys of JSON. */
  int place;

  NumberTraits numbers(DecimalMark mark) {
    return mark == DecimalMark.POINT ? point : comma;
  }

  boolean has(Sign sign) {
    return signs.contains(sign);
  }

  /** Whether it is text, and enough was seen to say if that is for a few stray values. */
  boolean isSettled() {
    return typed + stray >= SAMPLE && !point.all && !comma.all && readings.isEmpty();
  }

  /** Takes a value that is only text. */
  void addStray(String text) {
    allowOnly(Set.of());
    stray++;
    keepExample(
        text.length() > LONGEST_EXAMPLE ? text.substring(0, LONGEST_EXAMPLE) + "..." : text);
  }

  private void keepExample(@Nullable String text) {
    if (text != null && (example == null || text.compareTo(example) < 0)) {
      example = text;
    }
  }

  /** Takes a value that is no number, and that these readings allow. */
  void allowOnly(Set<Reading> allowed) {
    signs.add(Sign.VALUE);
    point.all = false;
    comma.all = false;
    readings.retainAll(allowed);
  }

  void merge(Traits other) {
    readings.retainAll(other.readings);
    signs.addAll(other.signs);
    point.merge(other.point);
    comma.merge(other.comma);
    unknownWords += other.unknownWords;
    typed += other.typed;
    stray += other.stray;
    keepExample(other.example);
    place = Math.max(place, other.place);
  }
}
