package dev.contrail.io;

import dev.contrail.beam.Step;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.Keys;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.commons.io.function.Uncheck;

/**
 * Reads an input in parallel and feeds its records to a function. Gives one audit and accumulator,
 * once the guesses of each part are known to hold for its file and for the whole input.
 */
final class ReadGroups<T, A> extends PTransform<PBegin, PCollection<KV<Audit, A>>> {
  private static final long serialVersionUID = 1;

  private final transient Input<T> input;
  private final CombineFn<T, A, ?> fn;

  ReadGroups(Input<T> input, CombineFn<T, A, ?> fn) {
    this.input = input;
    this.fn = fn;
  }

  @Override
  public PCollection<KV<Audit, A>> expand(PBegin begin) {
    // A runner serializes a step many times over, and thousands of files would make that slow.
    Sealed<Task> plan = new Sealed<>(Task.CODER);
    List<byte[]> planned =
        input.tasks().stream()
            .map(task -> Uncheck.get(() -> plan.seal(0, task).getValue()))
            .toList();
    PCollection<Task> tasks =
        begin
            .apply(Impulse.create())
            // Grouping must not move time forward, or records could not have their own dates.
            .apply(Window.<byte[]>configure().withTimestampCombiner(TimestampCombiner.EARLIEST))
            .apply(
                "Plan", Step.of(Task.CODER, (start, out) -> plan.open(planned).forEach(out::emit)));
    if (!input.dropsDuplicates()) {
      return read("", tasks, fn, true);
    }
    Duplicates duplicates = new Duplicates(input, begin.getPipeline().getOptions());
    PCollection<Audit> survey =
        read("Survey: ", tasks, Count.combineFn(), false).apply(Keys.create());
    PCollection<KV<Audit, A>> groups = read("", survey.apply("Duplicates", duplicates), fn, true);
    duplicates.cleanUpAfter(groups.apply("Done", Keys.create()));
    return groups;
  }

  private <B> PCollection<KV<Audit, B>> read(
      String stage, PCollection<Task> tasks, CombineFn<T, B, ?> function, boolean last) {
    Recipe<T> recipe = input.recipe();
    List<PCollectionView<?>> views =
        function instanceof PlacedFn<?> placed ? placed.sideInputs() : List.of();
    Coder<B> accumulators = accumulatorCoder(function, tasks.getPipeline());
    Sealed<KV<TaskReport, B>> partial =
        new Sealed<>(KvCoder.of(SerializableCoder.of(TaskReport.class), accumulators));
    Coder<KV<Audit, B>> audited = KvCoder.of(SerializableCoder.of(Audit.class), accumulators);
    PCollection<KV<Integer, Iterable<byte[]>>> groups =
        tasks
            .apply(stage + "Spread", input.spread())
            .apply(
                stage + "Read",
                Step.<Task, KV<Integer, byte[]>>of(
                        Sealed.CODER,
                        (task, out) ->
                            out.emit(
                                partial.seal(
                                    task.group(),
                                    new GroupReader<>(recipe, function, out).read(task))))
                    .withSideInputs(views))
            .apply(stage + "Gather", GroupByKey.create());

    // The last task's group is 0 if there is only one group, which then needs no second shuffle.
    boolean oneGroup = input.tasks().getLast().group() == 0;
    Sealed<KV<Audit, B>> verified = new Sealed<>(audited);
    if (!oneGroup) {
      groups =
          groups
              .apply(
                  stage + "Verify",
                  Step.<KV<Integer, Iterable<byte[]>>, KV<Integer, byte[]>>of(
                          Sealed.CODER,
                          (group, out) ->
                              out.emit(
                                  verified.seal(
                                      0,
                                      new GroupReader<>(recipe, function, out)
                                          .verify(partial.open(group.getValue())))))
                      .withSideInputs(views))
              .apply(stage + "Gather groups", GroupByKey.create());
    }
    return groups.apply(
        stage + "Merge",
        Step.<KV<Integer, Iterable<byte[]>>, KV<Audit, B>>of(
                audited,
                (all, out) -> {
                  GroupReader<T, B> reader = new GroupReader<>(recipe, function, out);
                  KV<Audit, B> result =
                      reader.reconcile(
                          oneGroup
                              ? List.of(reader.verify(partial.open(all.getValue())))
                              : verified.open(all.getValue()));
                  if (last) {
                    count(result.getKey());
                  }
                  out.emit(result);
                })
            .withSideInputs(views));
  }

  private <B> Coder<B> accumulatorCoder(CombineFn<T, B, ?> function, Pipeline pipeline) {
    try {
      return function.getAccumulatorCoder(
          pipeline.getCoderRegistry(), input.recipe().layout().coder());
    } catch (CannotProvideCoderException e) {
      throw new IllegalArgumentException("cannot encode the accumulator of " + function, e);
    }
  }

  private static void count(Audit audit) {
    for (FileReport file : audit.files()) {
      String namespace = "contrail." + audit.input();
      Metrics.counter(namespace, "rows_read").inc(file.rowsRead());
      Metrics.counter(namespace, "rows_kept").inc(file.rowsKept());
      Metrics.counter(namespace, "rows_rejected").inc(file.rowsRejected());
    }
  }
}
