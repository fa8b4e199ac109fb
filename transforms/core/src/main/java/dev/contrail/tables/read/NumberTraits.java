package dev.contrail.tables.read;

import dev.contrail.io.types.ColumnType;
import java.io.Serializable;
import java.util.stream.Stream;

/** What the values of a column have in common if they are read with one decimal mark. */
final class NumberTraits implements Serializable {
  private static final long serialVersionUID = 1;

  /** Whether all are numbers. */
  boolean all = true;

  /** Whether any has a fraction or an exponent. */
  boolean broken;

  private boolean exponent;
  private boolean overLong;
  private boolean overDouble;
  private int wholeDigits;
  private int scale;

  void add(NumberText number) {
    broken |= !number.isWhole();
    exponent |= number.exponent;
    overLong = overLong || !number.fitsLong();
    overDouble = overDouble || !number.fitsDouble();
    wholeDigits = Math.max(wholeDigits, number.wholeDigits);
    scale = Math.max(scale, number.scale);
  }

  /** Adds a value that only a double can hold. */
  void addInfinite() {
    broken = true;
    exponent = true;
    overLong = true;
  }

  void merge(NumberTraits other) {
    all &= other.all;
    broken |= other.broken;
    exponent |= other.exponent;
    overLong |= other.overLong;
    overDouble |= other.overDouble;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
  }

  /** The usual type that keeps every digit, which may be text. */
  ColumnType type() {
    return Stream.of(
            ColumnType.BIGINT,
            broken ? ColumnType.DOUBLE : ColumnType.BIGINT,
            ColumnType.decimal(ColumnType.MOST_DIGITS, scale))
        .filter(this::fits)
        .findFirst()
        .orElse(ColumnType.TEXT);
  }

  boolean fits(ColumnType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER -> !broken && wholeDigits < type.wholeDigits();
      case BIGINT -> !overLong;
      case DOUBLE -> !overDouble;
      case DECIMAL -> !exponent && wholeDigits <= type.wholeDigits() && scale <= type.scale();
      default -> false;
    };
  }
}
