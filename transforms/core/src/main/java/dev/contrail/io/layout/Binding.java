package dev.contrail.io.layout;

import static java.util.Objects.requireNonNullElse;

import dev.contrail.io.files.Partitions;
import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Evidence;
import dev.contrail.io.values.Texts;
import dev.contrail.io.values.Units;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Which column of a header holds which field of a record, and in what unit. */
public final class Binding implements Serializable {
  private static final long serialVersionUID = 1;

  /** Keys that hold data, and so never repeat, are no columns. */
  public static final int MOST_COLUMNS = 10_000;

  public static final String TOO_MANY_COLUMNS =
      "more than the limit of " + MOST_COLUMNS + " columns";

  private static final int UNUSED = -1;

  private final List<String> header;
  private final List<String> names;
  private final String file;
  private final FileContext context;
  private final @Nullable FileLayout fileLayout;
  private final List<String> columns;
  private final List<@Nullable String> constants = new ArrayList<>();
  private final int[] fieldOfColumn;
  private final @Nullable String[] unitOfColumn;
  private final Set<String> found = new HashSet<>();
  private final Set<String> provided;
  private final boolean narrow;
  private final boolean positional;
  private @Nullable String repeated;

  /** Binds a header that describes every row of its file. */
  public Binding(Layout<?> layout, List<String> header, Mapping mapping) {
    this(layout, header, mapping, FileContext.HEADER_ONLY);
  }

  public Binding(Layout<?> layout, List<String> header, Mapping mapping, FileContext context) {
    this.header = header.stream().map(Texts::trim).toList();
    this.names = header.stream().map(Field::normalize).toList();
    this.file = mapping.file();
    this.context = context;
    this.columns = addConstantColumns(layout.isVerbatim());
    this.fieldOfColumn = new int[columns.size()];
    this.unitOfColumn = new String[columns.size()];
    Arrays.fill(fieldOfColumn, UNUSED);

    List<ColumnName> parsed = columns.stream().map(ColumnName::parse).toList();
    FileLayout recognized =
        FileLayout.recognize(
            layout.getFileLayouts(), new HashSet<>(parsed.stream().map(ColumnName::name).toList()));
    this.fileLayout = recognized != null ? recognized : context.layout();
    bindFields(layout, mapping, parsed);
    this.positional = mapping.isPositional();
    for (int column = 0; column < fieldOfColumn.length; column++) {
      if (fieldOfColumn[column] != UNUSED) {
        unitOfColumn[column] =
            findUnit(parsed.get(column), layout, layout.fields().get(fieldOfColumn[column]));
      }
    }
    this.provided = Set.copyOf(layout.provides(found, fileLayout));

    // With no key to vouch for a row, only all its fields show whether it is one.
    List<Field<?>> keys =
        layout.fields().stream().filter(field -> field.role() == Field.Role.KEY).toList();
    this.narrow =
        !mapping.ignored().isEmpty()
            && (keys.isEmpty() || keys.stream().anyMatch(key -> found.contains(key.name())));
    if (narrow) {
      unbindIgnoredFields(layout, mapping);
    }
  }

  /** A copy keeps apart names such as {@code a_b} and {@code ab}, which are one name of a field. */
  private List<String> addConstantColumns(boolean verbatim) {
    Map<String, @Nullable String> values = new LinkedHashMap<>(Partitions.of(file));
    values.putAll(context.titleValues());
    List<String> all = new ArrayList<>(header);
    values.forEach((column, value) -> {
      boolean inHeader =
          verbatim
              ? header.stream().anyMatch(column::equalsIgnoreCase)
              : names.contains(Field.normalize(column));
      if (!inHeader) {
        all.add(column);
        constants.add(value);
      }
    });
    return List.copyOf(all);
  }

  /** The caller's mapping comes first, then the file's own layout, then any layout's aliases. */
  private void bindFields(Layout<?> layout, Mapping mapping, List<ColumnName> parsed) {
    Set<String> disabled = new HashSet<>();
    for (Field<?> field : layout.fields()) {
      String mapped = mapping.headers().get(field.name());
      if (mapped != null && mapped.isEmpty()) {
        disabled.add(field.name());
      } else if (mapped != null) {
        bind(field, parsed, List.of(Field.normalize(mapped)));
      }
    }
    for (Field<?> field : layout.fields()) {
      if (found.contains(field.name())
          || found.contains(field.standsInFor())
          || disabled.contains(field.name())) {
        continue;
      }
      List<String> local = fileLayout == null ? null : fileLayout.localAliases().get(field.name());
      if (local != null) {
        bind(field, parsed, local);
      }
      if (!found.contains(field.name()) && (local == null || !local.isEmpty())) {
        bind(field, parsed, field.aliases());
      }
    }
  }

  private void bind(Field<?> field, List<ColumnName> parsed, List<String> aliases) {
    if (!bindFirst(field, parsed, aliases, (column, alias) -> column.name().equals(alias))) {
      bindFirst(field, parsed, aliases, (column, alias) -> column.isAliasWithUnit(alias, field));
    }
  }

  private boolean bindFirst(
      Field<?> field,
      List<ColumnName> parsed,
      List<String> aliases,
      BiPredicate<ColumnName, String> matches) {
    for (String alias : aliases) {
      for (int column = 0; column < parsed.size(); column++) {
        ColumnName name = parsed.get(column);
        if (fieldOfColumn[column] == UNUSED && matches.test(name, alias)) {
          if (parsed.indexOf(name) != parsed.lastIndexOf(name)) {
            repeated = columns.get(column);
          }
          fieldOfColumn[column] = field.index();
          found.add(field.name());
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable String findUnit(ColumnName name, Layout<?> layout, Field<?> field) {
    String unit =
        name.unit() != null || fileLayout == null
            ? name.unit()
            : fileLayout.units().get(name.name());
    return unit != null && field.cleaner().forUnit(unit) != null
        ? unit
        : layout.getDefaultUnit(field);
  }

  private void unbindIgnoredFields(Layout<?> layout, Mapping mapping) {
    Set<String> ignored = new HashSet<>(mapping.ignored());
    ignored.removeAll(layout.getDerivationInputs(this, mapping.ignored()));
    for (int column = 0; column < fieldOfColumn.length; column++) {
      int field = fieldOfColumn[column];
      if (field != UNUSED && ignored.contains(layout.fields().get(field).name())) {
        fieldOfColumn[column] = UNUSED;
      }
    }
  }

  /** The header as the file has it. */
  public List<String> header() {
    return header;
  }

  /** The header as {@link Field#normalize} spells it. */
  public List<String> names() {
    return names;
  }

  /** The file's name in reports; empty for rows from elsewhere. */
  public String file() {
    return file;
  }

  /** The known layout that the file has, if any. */
  public @Nullable FileLayout getFileLayout() {
    return fileLayout;
  }

  public FileContext getContext() {
    return context;
  }

  /** The header, and then the columns that only the file's directories or titles give. */
  public List<String> columns() {
    return columns;
  }

  /** The values of those last ones. */
  List<@Nullable String> constants() {
    return constants;
  }

  /** Whether the header itself has a column that is read. */
  public boolean readsHeader() {
    return Arrays.stream(fieldOfColumn, 0, header.size()).anyMatch(field -> field != UNUSED);
  }

  /** The index of the field that a column holds, or a negative number. */
  public int fieldOf(int column) {
    return fieldOfColumn[column];
  }

  /** The unit that the header or the layout declares for a column that is read, if any. */
  @Nullable String getUnit(int column) {
    return unitOfColumn[column];
  }

  /** The date order that a header such as {@code Date (MM/DD/YYYY)} on {@code line} declares. */
  public List<Evidence.Sighting> getHeaderClues(long line) {
    List<Evidence.Sighting> clues = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      Clue clue = Units.getDateOrderClue(requireNonNullElse(unitOfColumn[column], ""));
      if (clue != null) {
        clues.add(new Evidence.Sighting(clue, line, columns.get(column)));
      }
    }
    return clues;
  }

  /** Whether it passes over some fields, to save time. */
  public boolean isNarrow() {
    return narrow;
  }

  /** Whether the caller maps the columns by position. */
  public boolean isPositional() {
    return positional;
  }

  /** How many columns are read. */
  public int size() {
    return found.size();
  }

  /** The fields that have a column of their own. */
  public Set<String> getBoundFields() {
    return Set.copyOf(found);
  }

  /** Whether this header, or that of another row of its file, has a column for {@code field}. */
  public boolean fileHas(Field<?> field) {
    return found.contains(field.name())
        || (context.fields() != null && context.fields().contains(field.name()));
  }

  /** Whether no row of the file has a column for {@code field}. False for a message. */
  public boolean fileLacks(Field<?> field) {
    return context.fields() != null && !fileHas(field);
  }

  /** The fields of the record that the file can fill. */
  public Set<String> provided() {
    return provided;
  }

  /** Whether the file can fill this field of the record. */
  public boolean has(String field) {
    return provided.contains(field);
  }

  /** Whether the file can fill any of these fields of the record. */
  public boolean hasAny(Field<?>... fields) {
    return Arrays.stream(fields).anyMatch(field -> has(field.name()));
  }

  /** Whether the header has a column of any of these names. */
  public boolean mentions(String... headers) {
    return Arrays.stream(headers)
        .map(Field::normalize)
        .anyMatch(name -> columns.stream().map(Field::normalize).anyMatch(name::equals));
  }

  /** The name of a needed column that the header has twice. */
  public Optional<String> repeatedColumn() {
    return Optional.ofNullable(repeated);
  }

  public void requireFewColumns() throws MisfitException {
    if (header.size() > MOST_COLUMNS) {
      throw new MisfitException("has " + TOO_MANY_COLUMNS, MisfitException.Kind.FAULTY);
    }
  }
}
