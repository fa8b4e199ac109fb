package dev.contrail.io.layout;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.values.Cleaner;
import dev.contrail.io.values.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a layout looks for in a file.
 *
 * @param index its place among the fields of its layout
 * @param aliases the headers that it goes by, best first, as {@link #normalize} spells them
 * @param standsInFor a field that it helps to derive, and is not read beside
 */
public record Field<V>(
    int index,
    String name,
    Cleaner<V> cleaner,
    Role role,
    List<String> aliases,
    @Nullable String standsInFor) {

  /** How much a file depends on a field. */
  public enum Role {
    /** Like {@link #VITAL}, and a row that lacks it is checked for being no data row at all. */
    KEY,
    /** The file is refused when over half of the field's values cannot be read. */
    VITAL,
    PLAIN
  }

  /** A header without its letter case, spaces, line breaks, underscores and hyphens. */
  public static String normalize(String header) {
    return Texts.trim(header)
        .replace(" ", "")
        .replace("\u00A0", "")
        .replace("\n", "")
        .replace("\r", "")
        .replace("_", "")
        .replace("-", "")
        .toLowerCase(Locale.ROOT);
  }

  /** The same field for a column whose header names {@code unit}, which its cleaner accepts. */
  Field<V> withUnit(@Nullable String unit) {
    return unit == null
        ? this
        : new Field<>(
            index, name, requireNonNull(cleaner.forUnit(unit)), role, aliases, standsInFor);
  }

  /** Collects the fields of a record, numbers them, and gives each its aliases. */
  public static final class Catalog {
    private final List<FileLayout> layouts;
    private final List<Field<?>> fields = new ArrayList<>();

    public Catalog(List<FileLayout> layouts) {
      this.layouts = layouts;
    }

    public <V> Field<V> add(String name, Cleaner<V> cleaner) {
      return add(name, cleaner, Role.PLAIN);
    }

    public <V> Field<V> add(String name, Cleaner<V> cleaner, Role role) {
      return add(name, cleaner, role, null);
    }

    /** Adds a field that is read only from files that lack {@code target}. */
    public <V> Field<V> standIn(Field<?> target, String name, Cleaner<V> cleaner) {
      return add(name, cleaner, target.role(), target.name());
    }

    public List<Field<?>> fields() {
      return Collections.unmodifiableList(fields);
    }

    private <V> Field<V> add(String name, Cleaner<V> cleaner, Role role, @Nullable String target) {
      List<String> aliases = new ArrayList<>();
      layouts.forEach(layout -> aliases.addAll(layout.aliases().getOrDefault(name, List.of())));
      aliases.add(normalize(name));
      layouts.forEach(layout -> aliases.addAll(layout.fallbacks().getOrDefault(name, List.of())));
      Field<V> field =
          new Field<>(fields.size(), name, cleaner, role, List.copyOf(aliases), target);
      fields.add(field);
      return field;
    }
  }
}
