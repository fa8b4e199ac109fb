package dev.contrail.tables.read;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.Heading;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Field;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.types.Column;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Moment;
import dev.contrail.io.values.Numbers;
import dev.contrail.io.values.Texts;
import dev.contrail.layouts.KnownLayouts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * The layout that every table fits.
 *
 * @param copied which columns of a columnar file are read
 */
record AnyTable(Declaration declared, SerializableFunction<Column, Boolean> copied)
    implements Layout<RawRow> {
  @Override
  public String input() {
    return "data";
  }

  @Override
  public Class<RawRow> type() {
    return RawRow.class;
  }

  @Override
  public Coder<RawRow> coder() {
    return SerializableCoder.of(RawRow.class);
  }

  @Override
  public List<Field<?>> fields() {
    return List.of();
  }

  @Override
  public List<FileLayout> getFileLayouts() {
    return KnownLayouts.ALL;
  }

  @Override
  public boolean isKnownHeader(List<String> row) {
    return declared.namesColumns(row) || Layout.super.isKnownHeader(row);
  }

  @Override
  public boolean isVerbatim() {
    return true;
  }

  @Override
  public boolean copies(Column column) {
    return copied.apply(column);
  }

  @Override
  public @Nullable String flaw(CleanRow row) {
    return declared.flaw(requireNonNull(row.raw()));
  }

  @Override
  public Optional<String> validateColumns(Binding columns) {
    return Optional.empty();
  }

  @Override
  public RawRow build(CleanRow row) {
    return requireNonNull(row.raw());
  }

  @Override
  public Optional<List<String>> headerFor(List<String> firstRow) {
    return declared.headerFor(firstRow);
  }

  /** As {@link TableScan#ofAnyTable} takes them. */
  static Declaration undeclared(@Nullable Boolean header, List<Layout<?>> known) {
    return firstRow ->
        (header == null ? !looksLikeData(firstRow) : header)
            ? Optional.empty()
            : known.stream()
                .flatMap(layout -> layout.headerFor(firstRow).stream())
                .findFirst()
                .or(() -> Optional.of(Collections.nCopies(firstRow.size(), "")));
  }

  /** What was guessed about the first row of a file, if that had a number or a date. */
  static Optional<String> guessAbout(Heading file) {
    boolean guessed =
        file.format() == Format.CSV
            && (!file.named() || !values(file.binding().header()).isEmpty());
    return guessed
        ? Optional.of(
            file.file()
                + ": its first row is read as "
                + (file.named() ? "the header, though it has numbers" : "data, by its look")
                + " (--header overrides this)")
        : Optional.empty();
  }

  /**
   * Names are no numbers or dates, unless they rise in step, as years and days across a page do.
   */
  private static boolean looksLikeData(List<String> row) {
    List<Double> values = values(row);
    boolean series =
        values.size() > 1
            && IntStream.range(1, values.size())
                .allMatch(i -> values.get(i) - values.get(i - 1) == 1);
    return !values.isEmpty() && !series;
  }

  private static List<Double> values(List<String> row) {
    List<Double> values = new ArrayList<>();
    for (String cell : row) {
      String text = Texts.trim(cell);
      Moment moment = Texts.isDigits(text) ? null : Moment.parse(text, Conventions.US);
      Double value =
          moment != null
              ? Double.valueOf((double) moment.date().toEpochDay())
              : Numbers.number(text, Conventions.US).value();
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }

  /** Whether a row of CSV is more than bare separators, and is not the header once more. */
  static boolean isData(RawRow row) {
    List<String> header = row.binding().header();
    if (header.isEmpty()
        || (row.form(0) != RawRow.Form.BARE && row.form(0) != RawRow.Form.QUOTED)) {
      return true;
    }
    boolean blank = header.size() > 1;
    boolean repeat = header.size() > 1;
    for (int column = 0; column < header.size() && (blank || repeat); column++) {
      blank &= row.isNull(column);
      repeat = repeat && holds(row, column, header.get(column));
    }
    return !blank && !repeat;
  }

  private static boolean holds(RawRow row, int column, String name) {
    if (row.isNull(column) || name.isEmpty()) {
      return name.isEmpty() && row.text(column).isBlank();
    }
    // This is asked of every row, and nearly always ends at its first character.
    char first = row.start(column) < row.end(column) ? row.chars()[row.start(column)] : ' ';
    return (first == name.charAt(0) || first == ' ') && Texts.trim(row.text(column)).equals(name);
  }

  /** A name of its own for each column. */
  static List<String> names(Binding binding) {
    Set<String> given = Set.copyOf(binding.columns());
    Set<String> names = new LinkedHashSet<>();
    for (String own : binding.columns()) {
      String base = own.isEmpty() ? "column_" + (names.size() + 1) : own;
      String name = base;
      for (int n = 2; (!name.equals(own) && given.contains(name)) || !names.add(name); n++) {
        name = base + "_" + n;
      }
    }
    return List.copyOf(names);
  }
}
