package dev.contrail.io;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.contrail.RefusedException;
import dev.contrail.beam.Spread;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Sheet;
import dev.contrail.io.files.Source;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.MisfitException;
import dev.contrail.io.layout.VariantSelection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The tables of an input, checked against their layout before any job starts. */
public final class Input<T> {
  private static final Pattern TABLE_NAME =
      Pattern.compile(
          "(?i).*\\.([ct]sv|jsonl?|ndjson|parquet|orc|arrow|feather|xls[xm])(\\.\\w+)?");
  private static final Pattern WORKBOOK_NAME = Pattern.compile("(?i).*\\.(xlsb|ods)");

  /** A table that does not fit, and is skipped if the layout selects another variant. */
  private record Misfit(String table, String variant, RefusedException refusal) {}

  private final Recipe<T> recipe;
  private final Selection selection;
  private final List<InputFile> files = new ArrayList<>();
  private final List<Misfit> misfits = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private Input(Recipe<T> recipe, Selection selection) {
    this.recipe = recipe;
    this.selection = selection;
  }

  static <T> Input<T> open(Recipe<T> recipe, Selection selection) {
    String given = selection.input();
    if (given == null) {
      throw new IllegalStateException("no input was given; call from()");
    }
    Input<T> input = new Input<>(recipe, selection);
    for (FileFinder.Found file : FileFinder.find(given)) {
      if (file.named() || !selection.excluded().contains(file.path())) {
        input.add(file);
      }
    }
    input.skipOtherVariants();
    if (input.files.isEmpty()) {
      throw new RefusedException(given + " holds no table of " + input.name() + lines(input.notes));
    }
    input.skipCopies();
    input.shareGuesses();
    input.files.forEach(input::accept);
    return input;
  }

  /** The tables of one file, of which there may be none. */
  static <T> Input<T> of(Recipe<T> recipe, FileFinder.Found file) {
    Input<T> input = new Input<>(recipe, Selection.NOTHING);
    input.add(file);
    input.skipOtherVariants();
    input.files.forEach(input::accept);
    return input;
  }

  /** Whether a file's extension says that it is a table. */
  public static boolean isTableName(String name) {
    return TABLE_NAME.matcher(name).matches();
  }

  /** What reports call it, such as {@code flights}. */
  public String name() {
    return recipe.layout().input();
  }

  /** Whether any file may have a column for this field. The {@link Audit} will say for certain. */
  public boolean mayHave(String field) {
    return headings().stream().anyMatch(file -> file.isOpen() || file.binding().has(field));
  }

  /** Whether any file has a column of this name. */
  public boolean hasHeader(String header) {
    return headings().stream().anyMatch(file -> file.binding().mentions(header));
  }

  /** What each table shows before its rows are read. */
  public List<Heading> headings() {
    return files.stream().map(InputFile::heading).toList();
  }

  /** The absolute paths of its files. */
  public Set<String> paths() {
    return files.stream().map(file -> file.source().file().path()).collect(toSet());
  }

  /** The bytes that a run will report to {@link ReadProgress}, unless it must read a file again. */
  public long bytesToRead() {
    int passes = selection.dropDuplicates() ? 3 : 1;
    return passes * files.stream().mapToLong(file -> file.source().size()).sum();
  }

  /** About how many rows it has. */
  public long estimatedRows() {
    return files.stream().mapToLong(InputFile::estimatedRows).sum();
  }

  /** The pieces of work that it is read in. */
  public int pieces() {
    return tasks().size();
  }

  /** Whether nine tenths of these inputs are one file that is read in one piece. */
  public static boolean areOnePiece(Collection<Input<?>> inputs) {
    long all = inputs.stream().mapToLong(Input::dataSize).sum();
    return inputs.stream().anyMatch(input -> input.hasWholeFileOf(all - all / 10));
  }

  private boolean hasWholeFileOf(long bytes) {
    long splitSize = selection.splitSizeFor(dataSize());
    return files.stream()
        .anyMatch(file -> file.dataSize() >= bytes && file.split(splitSize).size() == 1);
  }

  /** One line for each file or title that was skipped. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  Recipe<T> recipe() {
    return recipe;
  }

  List<InputFile> files() {
    return files;
  }

  boolean dropsDuplicates() {
    return selection.dropDuplicates();
  }

  long dataSize() {
    return files.stream().mapToLong(InputFile::dataSize).sum();
  }

  /** Deals out tasks among the workers. */
  Spread<Task> spread() {
    int bundles = selection.mostBundles();
    return new Spread<>(task -> task.id() % bundles);
  }

  List<Task> tasks() {
    return Task.plan(files, selection.splitSizeFor(dataSize()));
  }

  private void add(FileFinder.Found file) {
    if (WORKBOOK_NAME.matcher(file.path()).matches()) {
      throw new RefusedException(
          file.path() + " is a workbook of another kind than .xlsx; save it as that, or as CSV");
    }
    try {
      int before = files.size() + misfits.size();
      List<String> skipped = new ArrayList<>();
      List<Source> sources = Source.in(file, recipe.settings().encoding());
      for (Source source : sources) {
        try {
          files.add(
              InputFile.inspect(files.size(), source, recipe, isDoubtful(source, sources.size())));
        } catch (MisfitException misfit) {
          String message = source.name() + " " + misfit.getMessage();
          if (maySkip(file, source, misfit.kind())) {
            skipped.add(message);
            continue;
          }
          RefusedException refusal = new RefusedException(message, misfit);
          String variant = recipe.layout().getVariant(source.name(), misfit.getColumns());
          if (variant == null) {
            throw refusal;
          }
          misfits.add(new Misfit(source.name(), variant, refusal));
        }
      }
      if (files.size() + misfits.size() == before
          && sources.stream().allMatch(source -> source.entry() != null)) {
        throw new RefusedException(file.path() + " holds no table of " + name() + lines(skipped));
      }
      skipped.forEach(message -> notes.add("skipped: " + message));
    } catch (IOException e) {
      throw new RefusedException(file.path() + " cannot be read: " + Storage.reason(e), e);
    }
  }

  /** Whether nothing but its content says that one of a file's sources is a table. */
  private static boolean isDoubtful(Source source, int sources) {
    if (source.entry() instanceof Sheet) {
      return sources > 1;
    }
    return isColumnarName(source)
        || ((source.entry() != null || !source.file().named()) && !isTableName(source.name()));
  }

  /** Keeps the tables of the variant that the layout selects, and those that have none. */
  private void skipOtherVariants() {
    Map<Integer, String> variants = new HashMap<>();
    SortedMap<String, String> tablesByVariant = new TreeMap<>();
    for (InputFile file : files) {
      String variant = recipe.layout().getVariant(file.name(), file.heading().binding());
      if (variant != null) {
        variants.put(file.index(), variant);
        tablesByVariant.putIfAbsent(variant, file.name());
      }
    }
    misfits.forEach(misfit -> tablesByVariant.putIfAbsent(misfit.variant, misfit.table));
    if (tablesByVariant.isEmpty()) {
      return;
    }
    VariantSelection selected = recipe.layout().selectVariant(tablesByVariant);
    BiConsumer<String, String> skip =
        (table, variant) ->
            notes.add("skipped: " + table + " (" + variant + "), as " + selected.reason());
    for (Misfit misfit : misfits) {
      if (misfit.variant.equals(selected.variant())) {
        throw misfit.refusal;
      }
      skip.accept(misfit.table, misfit.variant);
    }
    variants.values().removeIf(selected.variant()::equals);
    skipFiles(variants, skip);
  }

  private void skipCopies() {
    skipFiles(
        DuplicateFiles.find(files, recipe.layout().isVerbatim()),
        (copy, original) ->
            notes.add("skipped: " + copy + ", which has the same content as " + original.name()));
  }

  /** Removes the files whose index has a cause, and reports each by name. */
  private <C> void skipFiles(Map<Integer, C> causes, BiConsumer<String, C> report) {
    for (InputFile file : files) {
      C cause = causes.get(file.index());
      if (cause != null) {
        report.accept(file.name(), cause);
      }
    }
    files.removeIf(file -> causes.containsKey(file.index()));
  }

  /** Where a file's first rows show no convention, those of the other files are the best guess. */
  private void shareGuesses() {
    InputConventions conventions = new InputConventions(recipe.settings());
    files.forEach(file ->
        conventions.add(file.name(), file.getSampledEvidence(), file.heading().favoursPoint()));
    files.replaceAll(file ->
        file.withGuess(
            conventions.resolve(file.getSampledEvidence(), file.heading().favoursPoint())));
  }

  /** Makes the checks that apply only to a table that is read. */
  private void accept(InputFile file) {
    notes.addAll(file.notes());
    if (!file.heading().isOpen()) {
      recipe.requireFilteredFields(file.name(), file.heading().binding().provided());
    }
    if (selection.dropDuplicates()) {
      requireIdentity(file);
    }
  }

  /**
   * A zip or a workbook may hold tables of several kinds. In a folder, a table that does not fit is
   * a mistake.
   */
  private static boolean maySkip(FileFinder.Found file, Source source, MisfitException.Kind kind) {
    if (kind != MisfitException.Kind.OTHER_TABLE && isColumnarName(source)) {
      // Even with no rows it would have a footer.
      return false;
    }
    boolean inZip = source.entry() != null;
    return switch (kind) {
      case EMPTY -> inZip || !file.named();
      case NO_TABLE -> inZip || !(file.named() || isTableName(file.path()));
      case OTHER_TABLE -> inZip;
      case FAULTY -> false;
    };
  }

  private static boolean isColumnarName(Source source) {
    return !(source.entry() instanceof Sheet)
        && Format.ofName(source.name()).filter(Format::isColumnar).isPresent();
  }

  private void requireIdentity(InputFile file) {
    for (String field : recipe.layout().identity()) {
      if (!file.heading().binding().has(field)) {
        throw new RefusedException(
            "duplicates cannot be dropped: "
                + file.name()
                + " has no "
                + field
                + ", so equal rows may be different "
                + name());
      }
    }
  }

  private static String lines(List<String> reasons) {
    return reasons.stream().limit(10).map(reason -> "\n  " + reason).collect(joining());
  }
}
