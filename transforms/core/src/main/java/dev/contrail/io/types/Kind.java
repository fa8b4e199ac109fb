package dev.contrail.io.types;

/** What a {@link ColumnType} is, and the Java class of its values. */
public enum Kind {
  /** Of a column that has shown nothing but nulls. */
  UNKNOWN,
  BOOLEAN,
  /** An {@code Integer}, as are the next two. */
  TINYINT,
  SMALLINT,
  INTEGER,
  /** A {@code Long}. */
  BIGINT,
  FLOAT,
  DOUBLE,
  /** A {@code BigDecimal} with the type's scale. */
  DECIMAL,
  /** A {@code String}. A reader gives the {@code byte[]} of one that is not UTF-8. */
  TEXT,
  /** A {@code String} that holds a JSON value. */
  JSON,
  BYTES,
  DATE,
  TIME,
  /** A {@code LocalDateTime}: what a clock showed, in no zone. */
  TIMESTAMP,
  INSTANT,
  /** A {@code List} of the values of its one child. */
  LIST,
  /** A {@code List} of entries, each a {@code List} of a key and a value. */
  MAP,
  /** A {@code List} with a value for each child. */
  STRUCT
}
