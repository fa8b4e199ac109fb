package dev.contrail.io;

import dev.contrail.beam.Step;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowingStrategy;

/**
 * The fast path: a {@code CombineFn} pushed into the read. Workers parse byte ranges and feed each
 * record straight to an accumulator, so only a few accumulators are ever shuffled, and memory is
 * that of those few. Get one from {@link ReadRecords#combine}.
 *
 * <p>The output is one element in the global window, even for files with no rows: the account of
 * the rows, and the function's result.
 */
public final class Scan<T, A, O> extends PTransform<PBegin, PCollection<KV<Audit, O>>> {
  private static final long serialVersionUID = 1;

  private final transient Input<T> input;
  private final CombineFn<T, A, O> fn;

  Scan(Input<T> input, CombineFn<T, A, O> fn) {
    this.input = input;
    this.fn = fn;
  }

  /** What is known of the files before they are read. */
  public Input<T> input() {
    return input;
  }

  /** Does the same work at once, on the threads of this process. It drops no duplicates. */
  public KV<Audit, O> runHere() {
    GroupReader<T, A> reader = new GroupReader<>(input.recipe(), fn, null);
    KV<Audit, A> verified =
        reader.verify(input.tasks().parallelStream().map(reader::read).toList());
    KV<Audit, A> all = reader.reconcile(List.of(verified));
    return KV.of(all.getKey(), fn.extractOutput(all.getValue()));
  }

  @Override
  public PCollection<KV<Audit, O>> expand(PBegin begin) {
    CombineFn<T, A, O> function = fn;
    return begin
        .apply("Groups", new ReadGroups<>(input, fn))
        .apply(
            "Result",
            Step.<KV<Audit, A>, KV<Audit, O>>of(
                KvCoder.of(SerializableCoder.of(Audit.class), resultCoder(begin.getPipeline())),
                (all, out) ->
                    out.emit(KV.of(all.getKey(), function.extractOutput(all.getValue())))))
        .setWindowingStrategyInternal(WindowingStrategy.globalDefault());
  }

  private Coder<O> resultCoder(Pipeline pipeline) {
    try {
      return fn.getDefaultOutputCoder(pipeline.getCoderRegistry(), input.recipe().layout().coder());
    } catch (CannotProvideCoderException e) {
      throw new IllegalArgumentException("cannot encode the result of " + fn, e);
    }
  }
}
