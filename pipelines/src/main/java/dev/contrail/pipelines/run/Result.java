package dev.contrail.pipelines.run;

import dev.contrail.beam.Step;
import dev.contrail.stream.Checkpoint;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** The one value that an input comes to: in a batch's pipeline, or in a checkpoint of a stream. */
public final class Result<O> {
  final String input;

  /** The value for no rows, from which the tables are known before the job starts. */
  final O blank;

  private final Function<BatchRun, PCollection<O>> build;
  private final Function<Checkpoint, O> find;
  private @Nullable PCollection<O> built;

  Result(
      String input,
      O blank,
      Function<BatchRun, PCollection<O>> build,
      Function<Checkpoint, O> find) {
    this.input = input;
    this.blank = blank;
    this.build = build;
    this.find = find;
  }

  /** A part of the value, which is cheaper to send to another step than the whole. */
  public <P> Result<P> map(String name, Coder<P> coder, SerializableFunction<O, P> part) {
    return new Result<>(
        input,
        part.apply(blank),
        run -> in(run).apply(name, Step.of(coder, (whole, out) -> out.emit(part.apply(whole)))),
        state -> part.apply(in(state)));
  }

  /** Broadcasts this value to another input's. The pair counts as this input's. */
  public <P> Result<KV<O, P>> with(Result<P> other) {
    return new Result<>(
        input,
        KV.of(blank, other.blank),
        run -> pair(input + " with " + other.input, in(run), other.in(run)),
        state -> KV.of(in(state), other.in(state)));
  }

  PCollection<O> in(BatchRun run) {
    if (built == null) {
      built = build.apply(run);
    }
    return built;
  }

  O in(Checkpoint state) {
    return find.apply(state);
  }

  private static <O, P> PCollection<KV<O, P>> pair(
      String name, PCollection<O> ours, PCollection<P> theirs) {
    PCollectionView<Iterable<O>> view = ours.apply("Broadcast for " + name, View.asIterable());
    Step<P, KV<O, P>> pair =
        Step.of(
            KvCoder.of(ours.getCoder(), theirs.getCoder()),
            (other, out) -> out.sideInput(view).forEach(own -> out.emit(KV.of(own, other))));
    return theirs.apply(name, pair.withSideInputs(List.of(view)));
  }
}
