package dev.contrail.io;

import dev.contrail.beam.Spread;
import dev.contrail.beam.Step;
import dev.contrail.io.files.Storage;
import dev.contrail.io.layout.Layout;
import java.util.BitSet;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Marks in each task the rows that repeat an earlier row of the input. The rows' fingerprints go to
 * files, in blocks by partition; only the places of the blocks and of the repeats are shuffled.
 */
final class Duplicates extends PTransform<PCollection<Audit>, PCollection<Task>> {
  private static final long serialVersionUID = 1;

  /** The text behind one partition, whose fingerprints one worker must hold at once. */
  private static final long PARTITION_BYTES = 32 << 20;

  private final Layout<?> layout;
  private final int partitions;
  private final String folder;
  private final Spread<Task> spread;

  Duplicates(Input<?> input, PipelineOptions options) {
    String temp = options.getTempLocation();
    if (temp == null || temp.isBlank()) {
      throw new IllegalArgumentException("dropping duplicates needs the pipeline's tempLocation");
    }
    this.spread = input.spread();
    this.layout = input.recipe().layout();
    this.partitions = Math.toIntExact(input.dataSize() / PARTITION_BYTES + 1);
    this.folder = Storage.absolute(temp) + "/contrail-duplicates-" + UUID.randomUUID();
  }

  @Override
  public PCollection<Task> expand(PCollection<Audit> survey) {
    PCollection<Task> tasks =
        survey.apply(
            "Tasks", Step.of(Task.CODER, (audit, out) -> audit.tasks().forEach(out::emit)));
    PCollection<KV<Integer, int[]>> repeats =
        tasks
            .apply("Spread", spread)
            .apply(
                "Fingerprint",
                Step.of(
                    KvCoder.of(VarIntCoder.of(), SerializableCoder.of(Fingerprints.Block.class)),
                    (task, out) ->
                        new Fingerprints(task, partitions, folder, out::emit).write(layout)))
            .apply("Partition", GroupByKey.create())
            .apply(
                "Find repeats",
                Step.of(
                    KvCoder.of(VarIntCoder.of(), SerializableCoder.of(int[].class)),
                    (partition, out) ->
                        Fingerprints.repeats(partition.getValue())
                            .forEach(
                                (task, rows) -> out.emit(KV.of(task, rows.build().toArray())))));
    TupleTag<Task> taskTag = new TupleTag<>("task");
    TupleTag<int[]> repeatsTag = new TupleTag<>("repeats");
    return KeyedPCollectionTuple.of(
            taskTag, tasks.apply(WithKeys.of(Task::id).withKeyType(TypeDescriptors.integers())))
        .and(repeatsTag, repeats)
        .apply(CoGroupByKey.create())
        .apply(
            "Mark",
            Step.of(
                Task.CODER,
                (joined, out) -> {
                  BitSet rows = new BitSet();
                  joined
                      .getValue()
                      .getAll(repeatsTag)
                      .forEach(r -> IntStream.of(r).forEach(rows::set));
                  out.emit(joined.getValue().getOnly(taskTag).with(rows));
                }));
  }

  /** Deletes the files once all of {@code results} is there, so that a retry still finds them. */
  void cleanUpAfter(PCollection<Audit> results) {
    results
        .apply("All done", Count.globally())
        .apply("Clean up", Step.of(VoidCoder.of(), (count, out) -> Storage.deleteFolder(folder)));
  }
}
