package dev.contrail.io.layout;

import static java.util.stream.Collectors.joining;

import dev.contrail.io.values.Texts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A published file layout: how it is recognised, what one row is, and its names for the fields of a
 * record. Column names are held as {@link Field#normalize} spells them.
 *
 * @param signatures a header has this layout if it has every column of one signature
 * @param exclusions columns that rule the layout out
 * @param aliases by field, the columns that hold it in any file of the input
 * @param fallbacks by field, the columns that are read only if a file has no alias
 * @param localAliases by field, the columns that hold it only in a file of this layout; an empty
 *     list if no column does, whatever its name
 * @param units by column, the unit that the header leaves out
 * @param rowPattern the first row of such a file if it has no header; null if it always has one
 * @param defaultHeader the header of a file that matches {@code rowPattern}
 * @param titlePatterns by column, a title line whose group 1 is the value of every row
 * @param footerPattern a line below the rows that is no row
 * @param zeroFilled whether a flight that was not completed has zeros for its unknown values
 */
public record FileLayout(
    String name,
    RowType rowType,
    List<List<String>> signatures,
    List<String> exclusions,
    Map<String, List<String>> aliases,
    Map<String, List<String>> fallbacks,
    Map<String, List<String>> localAliases,
    Map<String, String> units,
    @Nullable Pattern rowPattern,
    List<String> defaultHeader,
    Map<String, Pattern> titlePatterns,
    @Nullable Pattern footerPattern,
    boolean zeroFilled)
    implements Serializable {

  /**
   * What one row of a layout is.
   *
   * @param input the input that such a file is given to, such as {@code flights}
   * @param isRecord whether the row is one record of that input; if not, the file is refused
   */
  public record RowType(String input, String description, boolean isRecord)
      implements Serializable {}

  /** The first of {@code layouts} that has these normalized column names; null if none has. */
  public static @Nullable FileLayout recognize(List<FileLayout> layouts, Collection<String> names) {
    for (FileLayout layout : layouts) {
      if (layout.signatures.stream().anyMatch(names::containsAll)
          && layout.exclusions.stream().noneMatch(names::contains)) {
        return layout;
      }
    }
    return null;
  }

  /** The header of a file that has none, if {@code firstRow} is a row of this layout. */
  Optional<List<String>> inferHeader(List<String> firstRow) {
    if (rowPattern == null) {
      return Optional.empty();
    }
    String row = firstRow.stream().map(f -> Texts.trim(f).replace(',', '.')).collect(joining(","));
    return rowPattern.matcher(row).matches()
        ? Optional.of(defaultHeader.subList(0, Math.min(firstRow.size(), defaultHeader.size())))
        : Optional.empty();
  }

  /** The values that these title lines give to every row, by column. */
  public Map<String, String> parseTitles(List<String> lines) {
    Map<String, String> values = new LinkedHashMap<>();
    titlePatterns.forEach((column, pattern) ->
        lines.stream()
            .map(pattern::matcher)
            .filter(Matcher::find)
            .forEach(title -> values.put(column, title.group(1))));
    return values;
  }

  public boolean isFooter(String line) {
    return footerPattern != null && footerPattern.matcher(line).find();
  }

  /** Declares a layout. Each method adds to the {@link FileLayout} component of its name. */
  public static final class Builder {
    private final String name;
    private final RowType rowType;
    private final List<List<String>> signatures = new ArrayList<>();
    private final List<String> exclusions = new ArrayList<>();
    private final Map<String, List<String>> aliases = new HashMap<>();
    private final Map<String, List<String>> fallbacks = new HashMap<>();
    private final Map<String, List<String>> localAliases = new HashMap<>();
    private final Map<String, String> units = new HashMap<>();
    private final Map<String, Pattern> titlePatterns = new HashMap<>();
    private @Nullable Pattern rowPattern;
    private List<String> defaultHeader = List.of();
    private @Nullable Pattern footerPattern;
    private boolean zeroFilled;

    public Builder(String name, RowType rowType) {
      this.name = name;
      this.rowType = rowType;
    }

    public Builder signature(String... columns) {
      signatures.add(normalize(columns));
      return this;
    }

    public Builder exclusion(String... columns) {
      exclusions.addAll(normalize(columns));
      return this;
    }

    public Builder alias(String field, String... columns) {
      aliases.put(field, normalize(columns));
      return this;
    }

    public Builder fallback(String field, String... columns) {
      fallbacks.put(field, normalize(columns));
      return this;
    }

    public Builder localAlias(String field, String... columns) {
      localAliases.put(field, normalize(columns));
      return this;
    }

    public Builder unit(String column, String unit) {
      units.put(Field.normalize(column), unit);
      return this;
    }

    /** {@code rowRegex} sees the fields joined by commas, with a point for a comma inside one. */
    public Builder headerless(String rowRegex, String header) {
      rowPattern = Pattern.compile(rowRegex, Pattern.CASE_INSENSITIVE);
      defaultHeader = List.of(header.split(","));
      return this;
    }

    public Builder title(String column, String regex) {
      titlePatterns.put(column, Pattern.compile(regex, Pattern.CASE_INSENSITIVE));
      return this;
    }

    public Builder footer(String regex) {
      footerPattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
      return this;
    }

    public Builder zeroFilled() {
      zeroFilled = true;
      return this;
    }

    public FileLayout build() {
      return new FileLayout(
          name,
          rowType,
          List.copyOf(signatures),
          List.copyOf(exclusions),
          Map.copyOf(aliases),
          Map.copyOf(fallbacks),
          Map.copyOf(localAliases),
          Map.copyOf(units),
          rowPattern,
          defaultHeader,
          Map.copyOf(titlePatterns),
          footerPattern,
          zeroFilled);
    }

    private static List<String> normalize(String[] columns) {
      return Stream.of(columns).map(Field::normalize).toList();
    }
  }
}
