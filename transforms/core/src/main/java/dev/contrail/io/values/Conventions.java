package dev.contrail.io.values;

import java.io.Serializable;

/** How to read the values that can be read in two ways. Others do not depend on it. */
public record Conventions(DateOrder dateOrder, DecimalMark decimalMark) implements Serializable {
  /** The conventions of every layout's publisher. */
  public static final Conventions US = new Conventions(DateOrder.MONTH_FIRST, DecimalMark.POINT);

  public boolean isDisprovedBy(Clue clue) {
    return switch (clue) {
      case MONTH_FIRST -> dateOrder != DateOrder.MONTH_FIRST;
      case DAY_FIRST -> dateOrder != DateOrder.DAY_FIRST;
      case DECIMAL_POINT -> decimalMark != DecimalMark.POINT;
      case DECIMAL_COMMA -> decimalMark != DecimalMark.COMMA;
      default -> false;
    };
  }
}
