package dev.contrail.io.layout;

import dev.contrail.io.values.Texts;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * What the caller says about a file's columns.
 *
 * @param headers by field name, the column to read instead of the aliases: a header, a position
 *     from 1, or an empty string for no column
 * @param ignored the fields whose columns are not parsed
 * @param file its name in reports, whose directories may give more columns
 */
public record Mapping(Map<String, String> headers, Set<String> ignored, CsvOptions csv, String file)
    implements Serializable {
  public static final Mapping NONE = new Mapping(Map.of(), Set.of(), CsvOptions.DEFAULT, "");

  public Mapping of(String name) {
    return new Mapping(headers, ignored, csv, name);
  }

  public Mapping withHeaders(Map<String, String> headersByField) {
    return new Mapping(Map.copyOf(headersByField), ignored, csv, file);
  }

  public Mapping withIgnored(Set<String> fields) {
    return new Mapping(headers, Set.copyOf(fields), csv, file);
  }

  public Mapping withCsvOptions(CsvOptions options) {
    return new Mapping(headers, ignored, options, file);
  }

  /** Whether it maps some field, and gives only numbers for the columns. */
  public boolean isPositional() {
    return headers.values().stream().allMatch(Texts::isDigits)
        && headers.values().stream().anyMatch(column -> !column.isEmpty());
  }
}
