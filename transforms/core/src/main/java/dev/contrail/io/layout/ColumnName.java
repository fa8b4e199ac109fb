package dev.contrail.io.layout;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A normalized header, such as {@code distance(km)}.
 *
 * @param base the name without the unit
 * @param unit what it has in brackets at its end, if anything
 */
record ColumnName(String name, String base, @Nullable String unit) {
  private static final Pattern WITH_UNIT = Pattern.compile("(.+)[(\\[]([^()\\[\\]]+)[)\\]]");

  static ColumnName parse(String header) {
    String name = Field.normalize(header);
    if (name.endsWith(")") || name.endsWith("]")) {
      Matcher parts = WITH_UNIT.matcher(name);
      if (parts.matches()) {
        return new ColumnName(name, parts.group(1), parts.group(2));
      }
    }
    return new ColumnName(name, name, null);
  }

  /** Whether it is {@code alias} followed by a unit in which {@code field} can be read. */
  boolean isAliasWithUnit(String alias, Field<?> field) {
    return unit != null && base.equals(alias) && field.cleaner().forUnit(unit) != null;
  }
}
