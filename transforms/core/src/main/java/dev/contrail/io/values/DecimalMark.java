package dev.contrail.io.values;

/** Which mark is the decimal one in a number such as {@code 1.448} or {@code 1,448}. */
public enum DecimalMark {
  POINT,
  COMMA
}
