package dev.contrail.io;

import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Source;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.MisfitException;
import dev.contrail.io.layout.VariantSelection;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Evidence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Applies a batch's rules for a whole input to a stream, which cannot read counted rows again. */
public final class InputValidator {
  private static final String RESTART = "restart with --mode=overwrite and a new --checkpointDir";

  /** A table that shows a variant, and whether its header fits the layout. */
  private record TableVariant(String table, String variant, boolean fits) {}

  private final Recipe<?> recipe;

  InputValidator(Recipe<?> recipe) {
    this.recipe = recipe;
  }

  /** Returns a table name for each variant in {@code file}. */
  public Map<String, String> findVariants(FileFinder.Found file) throws IOException {
    Map<String, String> tablesByVariant = new TreeMap<>();
    inspectVariants(file).stream()
        .filter(TableVariant::fits)
        .forEach(table -> tablesByVariant.putIfAbsent(table.variant, table.table));
    return tablesByVariant;
  }

  private List<TableVariant> inspectVariants(FileFinder.Found file) throws IOException {
    List<TableVariant> tables = new ArrayList<>();
    for (Source source : Source.in(file, recipe.settings().encoding())) {
      Binding columns;
      boolean fits = true;
      try {
        columns = InputFile.inspect(0, source, recipe, false).heading().binding();
      } catch (MisfitException misfit) {
        columns = misfit.getColumns();
        fits = false;
      }
      String variant = recipe.layout().getVariant(source.name(), columns);
      if (variant != null) {
        tables.add(new TableVariant(source.name(), variant, fits));
      }
    }
    return tables;
  }

  /**
   * Returns a note for each table of a new file if the input's variant is another; none if the file
   * is to be read.
   *
   * @throws RefusedException if it has the selected variant, but rows of another are counted
   */
  public List<String> findSkipNotes(FileFinder.Found file, InputSummary summary)
      throws IOException {
    SortedMap<String, String> tablesByVariant = summary.getTablesByVariant();
    List<TableVariant> tables = tablesByVariant.isEmpty() ? List.of() : inspectVariants(file);
    if (tables.isEmpty()) {
      return List.of();
    }
    VariantSelection selected = recipe.layout().selectVariant(tablesByVariant);
    if (tables.stream().noneMatch(table -> table.variant.equals(selected.variant()))) {
      return tables.stream()
          .map(table ->
              "skipped: %s (%s), as %s".formatted(table.table, table.variant, selected.reason()))
          .toList();
    }
    SortedMap<String, String> counted = summary.getCountedVariants();
    counted.remove(selected.variant());
    if (!counted.isEmpty()) {
      throw new RefusedException(
          "%s (%s) cannot be pooled with the counted rows of %s (%s); to read it instead, %s"
              .formatted(
                  file.path(),
                  selected.variant(),
                  counted.firstEntry().getValue(),
                  counted.firstKey(),
                  RESTART));
    }
    return List.of();
  }

  /** Returns why counted rows are wrong, given what later files have shown. */
  public List<String> validateTables(List<Bookmark> bookmarks) {
    InputSummary summary = new InputSummary(bookmarks, Map.of());
    InputConventions conventions = summary.createConventions(recipe.settings());
    List<String> errors = new ArrayList<>();
    for (Bookmark bookmark : bookmarks) {
      String file = bookmark.report().file();
      Evidence evidence = bookmark.report().evidence();
      boolean favoursPoint = bookmark.traits().favoursPoint();
      try {
        conventions.check(file, evidence, favoursPoint);
        findMisreading(
                evidence, bookmark.conventions(), conventions.resolve(evidence, favoursPoint))
            .ifPresent(cause -> errors.add(file + ": " + cause));
      } catch (RefusedException conflict) {
        errors.add(requireNonNull(conflict.getMessage()));
      }
    }
    SortedMap<String, String> variants = summary.getCountedVariants();
    if (variants.size() > 1) {
      errors.add("rows of different kinds are pooled, " + variants + "; " + RESTART);
    }
    return errors;
  }

  /** Returns why the messages of a source, given by partition, cannot be trusted as a whole. */
  public Optional<String> validateMessages(String address, List<FileReport> partitions) {
    FileReport total =
        partitions.stream()
            .reduce(FileReport.start(address, Follower.MESSAGES, 0), FileReport::plus);
    try {
      if (total.rowsUsable() > 0) {
        recipe.requireFilteredFields(address, total.seen().fields());
      }
    } catch (RefusedException missingField) {
      return Optional.ofNullable(missingField.getMessage());
    }
    ReadSettings settings = recipe.settings();
    Evidence evidence = total.evidence();
    // The counts are left out, so that the line is printed once and not with every snapshot.
    return findMisreading(
            evidence, settings.conventions(new Evidence()), settings.conventions(evidence))
        .or(() ->
            Optional.ofNullable(total.seen().firstRejected())
                .filter(_ -> total.rowsRejected() * 2 > total.rowsRead())
                .map(first ->
                    "over half of the messages cannot be used, for example: " + first.reason()))
        .map(cause -> address + ": " + cause);
  }

  /** Describes the mistake if rows with this evidence were read by {@code used} conventions. */
  static Optional<String> findMisreading(Evidence evidence, Conventions used, Conventions shown) {
    if (!evidence.dependsOnChoiceOf(used, shown)) {
      return Optional.empty();
    }
    String flags =
        (used.dateOrder() == shown.dateOrder() ? "" : " --dateOrder=" + shown.dateOrder())
            + (used.decimalMark() == shown.decimalMark()
                ? ""
                : " --decimalMark=" + shown.decimalMark());
    return Optional.of(
        "rows were read with another date order or decimal mark than later rows of the input show; give"
            + flags
            + ", and "
            + RESTART);
  }
}
