package dev.contrail.io;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.contrail.beam.RecordType;
import dev.contrail.io.layout.Finding;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Evidence;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The account of every row of an input. Its size does not grow with the rows. */
public final class Audit implements Serializable {
  private static final long serialVersionUID = 1;

  private final Recipe<?> recipe;
  private final List<FileReport> files;
  private final List<SplitFile> parts;
  private final List<Task> tasks;

  /** The audit of files that were read whole, by these tasks. */
  Audit(Recipe<?> recipe, List<SplitFile> parts, List<Task> tasks) {
    this.recipe = recipe;
    this.parts = parts.stream().sorted(comparing(file -> file.report().file())).toList();
    this.files = this.parts.stream().map(SplitFile::report).toList();
    this.tasks = tasks;
  }

  /** The audit of a stream, which keeps its rejected rows elsewhere. */
  Audit(Recipe<?> recipe, List<FileReport> files) {
    this.recipe = recipe;
    this.parts = List.of();
    this.files = files.stream().sorted(comparing(FileReport::file)).toList();
    this.tasks = List.of();
  }

  /** The audit of an input whose files are shared among these. */
  static Audit of(List<Audit> groups) {
    List<SplitFile> all = groups.stream().flatMap(group -> group.parts.stream()).toList();
    return new Audit(
        groups.getFirst().recipe,
        all,
        groups.stream()
            .flatMap(group -> group.tasks.stream())
            .sorted(comparingInt(Task::id))
            .toList());
  }

  /** What reports call the input, such as {@code flights}. */
  public String input() {
    return recipe.layout().input();
  }

  /** The files, by name. */
  public List<FileReport> files() {
    return files;
  }

  /** One kind of rows in all files, such as {@code FileReport::rowsRejected}. */
  public long count(ToLongFunction<FileReport> rows) {
    return files.stream().mapToLong(rows).sum();
  }

  /** The fields of the record that any file has a column for. */
  public Set<String> fields() {
    return files.stream().flatMap(file -> file.seen().fields().stream()).collect(toSet());
  }

  /** The problems of the values in all files, by column and problem. */
  public List<Finding> findings() {
    return Finding.sum(files.stream().flatMap(file -> recipe.findings(file).stream()));
  }

  /** One line for each thing that had to be assumed, and one for fields that some files lack. */
  public List<String> notes() {
    InputConventions conventions = new InputConventions(recipe.settings());
    files.forEach(file -> conventions.add(file.file(), file.evidence(), false));
    // Files of one kind need the same assumption, which is given for the first.
    Map<String, String> notes = new LinkedHashMap<>();
    for (FileReport file : files) {
      Evidence evidence = file.evidence();
      Stream.concat(
              conventions.describeAssumption(evidence).stream(),
              recipe.layout().describeAssumptions(evidence).stream())
          .forEach(
              note -> notes.putIfAbsent(note.replaceAll("\\d", ""), file.file() + ": " + note));
    }
    return Stream.concat(notes.values().stream(), describePartialFields().stream()).toList();
  }

  private Optional<String> describePartialFields() {
    if (recipe.layout().isVerbatim()) {
      return Optional.empty();
    }
    Set<String> anyHas = fields();
    Map<String, List<String>> missingByFile = new LinkedHashMap<>();
    for (String field : RecordType.of(recipe.layout().type()).names()) {
      if (anyHas.contains(field) && !recipe.settings().mapping().ignored().contains(field)) {
        files.stream()
            .filter(file -> file.rowsUsable() > 0 && !file.seen().fields().contains(field))
            .findFirst()
            .ifPresent(file ->
                missingByFile.computeIfAbsent(file.file(), f -> new ArrayList<>()).add(field));
      }
    }
    return missingByFile.isEmpty()
        ? Optional.empty()
        : Optional.of(
            missingByFile.entrySet().stream()
                .map(file -> String.join(", ", file.getValue()) + " (not in " + file.getKey() + ")")
                .collect(
                    joining(
                        "; ",
                        "only some files of the " + input() + " have ",
                        "; the measures of a field cover only the files that have it")));
  }

  /**
   * By file index, the right conventions of the files that were read by wrong ones.
   *
   * @throws dev.contrail.RefusedException if the input does not settle those of a file
   */
  Map<Integer, Conventions> findMisreadFiles() {
    InputConventions conventions = new InputConventions(recipe.settings());
    parts.forEach(file ->
        conventions.add(file.report().file(), file.report().evidence(), file.favoursPoint()));
    Map<Integer, Conventions> corrections = new HashMap<>();
    for (SplitFile file : parts) {
      Evidence evidence = file.report().evidence();
      conventions.check(file.report().file(), evidence, file.favoursPoint());
      Conventions resolved = conventions.resolve(evidence, file.favoursPoint());
      if (!evidence.allows(file.getConventions(), resolved)) {
        corrections.put(file.getFileIndex(), resolved);
      }
    }
    return corrections;
  }

  /** Visits the rejected rows by file and line. */
  public void forEachRejected(Consumer<Rejected> action) {
    parts.forEach(file -> file.forEachRejected(action));
  }

  /** Visits the rejected rows of several inputs by file and line. */
  public static void forEachRejected(List<Audit> audits, Consumer<Rejected> action) {
    audits.stream()
        .flatMap(audit -> audit.parts.stream())
        .sorted(comparing(file -> file.report().file()))
        .forEachOrdered(file -> file.forEachRejected(action));
  }

  /** The tasks that read these files rightly. */
  List<Task> tasks() {
    return tasks;
  }
}
