package dev.contrail.io;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.contrail.beam.Step;
import dev.contrail.io.values.Conventions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** The work of {@link ReadGroups}, in plain Java. */
final class GroupReader<T, A> {
  private final Recipe<T> recipe;
  private final CombineFn<T, A, ?> fn;
  private final Step.@Nullable SideInputs sides;

  /** {@code sides} is null outside a pipeline. */
  GroupReader(Recipe<T> recipe, CombineFn<T, A, ?> fn, Step.@Nullable SideInputs sides) {
    this.recipe = recipe;
    this.fn = fn;
    this.sides = sides;
  }

  KV<TaskReport, A> read(Task task) {
    Fold fold = new Fold(start(task));
    TaskReport report = new TaskReader<>(recipe, fold).read(task);
    return KV.of(report, fn.compact(fold.accumulator));
  }

  /**
   * Merges the results of a group's tasks. If a part began inside a quoted field, or assumed what
   * its file disproves, the results are thrown away and the group is read again.
   *
   * @throws RefusedException if a file cannot be trusted
   */
  KV<Audit, A> verify(Iterable<KV<TaskReport, A>> results) {
    List<TaskReport> reports = new ArrayList<>();
    A merged = merge(fn, results, reports::add);
    reports.sort(comparingInt(report -> report.task().id()));
    Map<Integer, SplitFile> files = byFile(reports);
    List<Task> tasks = reports.stream().map(report -> correct(report.task(), files)).toList();
    if (!files.values().stream().allMatch(SplitFile::guessesHeld)) {
      return verify(() -> tasks.stream().map(this::read).iterator());
    }
    files.values().forEach(SplitFile::check);
    return KV.of(new Audit(recipe, List.copyOf(files.values()), tasks), merged);
  }

  /**
   * Merges the verified groups of an input. A group is read again if one of its files leaves a
   * convention open, and the input's other files settle it otherwise than was assumed.
   *
   * @param groups iterated a second time in that case
   * @throws RefusedException if the files do not settle such a convention
   */
  KV<Audit, A> reconcile(Iterable<KV<Audit, A>> groups) {
    List<Audit> audits = new ArrayList<>();
    A merged = merge(fn, groups, audits::add);
    Audit all = Audit.of(audits);
    Map<Integer, Conventions> corrections = all.findMisreadFiles();
    if (corrections.isEmpty()) {
      return KV.of(all, merged);
    }
    return reconcile(() ->
        StreamSupport.stream(groups.spliterator(), false)
            .map(group -> readAgain(group, corrections))
            .iterator());
  }

  private KV<Audit, A> readAgain(KV<Audit, A> group, Map<Integer, Conventions> corrections) {
    List<Task> before = group.getKey().tasks();
    List<Task> tasks = before.stream().map(task -> task.withConventions(corrections)).toList();
    return tasks.equals(before) ? group : verify(() -> tasks.stream().map(this::read).iterator());
  }

  /** Merges accumulators one at a time, changing none of them, and hands on the report of each. */
  static <R, A> A merge(CombineFn<?, A, ?> fn, Iterable<KV<R, A>> results, Consumer<R> reports) {
    A merged = fn.createAccumulator();
    for (KV<R, A> result : results) {
      reports.accept(result.getKey());
      merged = fn.mergeAccumulators(Arrays.asList(merged, result.getValue()));
    }
    return merged;
  }

  @SuppressWarnings("unchecked") // Such a function places its own accumulators.
  private A start(Task task) {
    return fn instanceof PlacedFn<?> placed
        ? (A) placed.start(task.id(), requireNonNull(sides))
        : fn.createAccumulator();
  }

  private Map<Integer, SplitFile> byFile(List<TaskReport> reports) {
    Map<Integer, List<PartReport>> parts = new TreeMap<>();
    for (TaskReport report : reports) {
      for (PartReport part : report.parts()) {
        parts.computeIfAbsent(part.part().file().index(), index -> new ArrayList<>()).add(part);
      }
    }
    Map<Integer, SplitFile> files = new TreeMap<>();
    parts.forEach((index, ofFile) -> files.put(index, new SplitFile(recipe, ofFile)));
    return files;
  }

  private static Task correct(Task task, Map<Integer, SplitFile> files) {
    return task.with(
        task.parts().stream()
            .flatMap(part -> requireNonNull(files.get(part.file().index())).correct(part))
            .toList());
  }

  private final class Fold implements Consumer<T> {
    private A accumulator;

    Fold(A accumulator) {
      this.accumulator = accumulator;
    }

    @Override
    public void accept(T record) {
      accumulator = fn.addInput(accumulator, record);
    }
  }
}
