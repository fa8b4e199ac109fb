package dev.contrail.beam;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Deals a few heavy elements out evenly among the workers. An unbounded input needs a trigger that
 * fires for each element.
 *
 * <p>Flink and Spark do that for {@link Reshuffle}, whereas grouping by key, which is what Flink
 * makes of {@code Redistribute}, would leave some workers with nothing. The Direct runner makes a
 * bundle of each key, so there a grouping is as even, and starts a fifth of a second sooner.
 */
public final class Spread<T> extends PTransform<PCollection<T>, PCollection<T>> {
  private static final long serialVersionUID = 1;

  private final SerializableFunction<T, Integer> bundle;

  /** The function should give few numbers: the Direct runner slows with their square. */
  public Spread(SerializableFunction<T, Integer> bundle) {
    this.bundle = bundle;
  }

  public static boolean isDirect(Pipeline pipeline) {
    return pipeline.getOptions().getRunner().getSimpleName().equals("DirectRunner");
  }

  @Override
  public PCollection<T> expand(PCollection<T> elements) {
    if (!isDirect(elements.getPipeline())) {
      return elements.apply(Reshuffle.viaRandomKey());
    }
    SerializableFunction<T, Integer> key = bundle;
    return elements
        .apply(
            "Key",
            Step.<T, KV<Integer, T>>of(
                KvCoder.of(VarIntCoder.of(), elements.getCoder()),
                (element, out) -> out.emit(KV.of(key.apply(element), element))))
        .apply(GroupByKey.create())
        .apply(
            "Values",
            Step.of(elements.getCoder(), (same, out) -> same.getValue().forEach(out::emit)));
  }
}
