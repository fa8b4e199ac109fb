package dev.contrail.io.values;

/**
 * What one value shows about how its file must be read, whichever {@link Conventions} were assumed.
 */
public enum Clue {
  MONTH_FIRST,
  DAY_FIRST,
  EITHER_ORDER,
  DECIMAL_POINT,
  DECIMAL_COMMA,
  EITHER_MARK,
  /** A row lacks every key, so that its other fields decide whether it counts. */
  NO_KEY,

  /** A time is a count since 1970 whose unit was inferred from its size. */
  EPOCH_SECONDS,
  EPOCH_MILLIS,
  EPOCH_MICROS,
  EPOCH_NANOS,

  /** A time is a count that is no date in any unit, and was taken for nanoseconds since boot. */
  BOOT_NANOS,

  /** A time counts from the start of the recording. */
  ELAPSED_TIME
}
