package dev.contrail.io.layout;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the caller says about the syntax of CSV files.
 *
 * @param delimiter null to detect it
 * @param quote null if quotes are ordinary text
 */
public record CsvOptions(@Nullable Character delimiter, @Nullable Character quote)
    implements Serializable {
  public static final CsvOptions DEFAULT = new CsvOptions(null, '"');

  public CsvOptions {
    if (isLineEnd(delimiter) || isLineEnd(quote)) {
      throw new IllegalArgumentException("the delimiter and the quote must not be a line end");
    }
    if (delimiter != null && delimiter.equals(quote)) {
      throw new IllegalArgumentException(
          "the delimiter and the quote must differ, got " + delimiter + " for both");
    }
  }

  private static boolean isLineEnd(@Nullable Character character) {
    return character != null && (character == '\n' || character == '\r');
  }
}
