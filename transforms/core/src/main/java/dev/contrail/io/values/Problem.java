package dev.contrail.io.values;

/** What was wrong with a value whose row was kept. */
public enum Problem {
  /** Its meaning was clear, as in {@code $ 100.00}. The value is kept. */
  REPAIRED("repaired"),
  /** It means nothing in its column, as in {@code ****}. The value is unknown. */
  UNREADABLE("unreadable"),
  /** It cannot be true, as with a negative distance. The value is unknown. */
  OUT_OF_RANGE("out of range"),
  /** A time has lost its seconds, as in {@code 1.4247E+12}. The value is unknown. */
  ROUNDED("rounded"),

  /** Its bytes are not text in the file's encoding. The value is unknown. */
  UNDECODABLE("unreadable bytes, see --encoding"),
  /** A date is a spreadsheet's day number, whose epoch is not known. The value is unknown. */
  SERIAL_NUMBER("serial number"),

  /** The survey marks a fare as not credible. The value is unknown. */
  NOT_CREDIBLE("not credible"),

  /** A fare was paid in bulk by a tour operator, and is not the passenger's. It is unknown. */
  BULK_FARE("bulk fare"),

  /** An airport is given by number among others given by code. The number is kept as its code. */
  NUMERIC_ID("numeric id");

  private final String label;

  Problem(String label) {
    this.label = label;
  }

  /** How {@code data_quality} words it. */
  public String label() {
    return label;
  }
}
