package dev.contrail.beam;

import dev.contrail.RefusedException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.joda.time.Instant;

/**
 * A {@code ParDo} of a function that may do I/O and emit any number of elements. Beam generates
 * code for each {@code DoFn} class that it meets, so sharing this one shortens start-up.
 */
public final class Step<I, O> extends PTransform<PCollection<? extends I>, PCollection<O>> {
  private static final long serialVersionUID = 1;

  /** The work on one element. */
  @FunctionalInterface
  public interface Body<I, O> extends Serializable {
    void run(I element, Context<O> context) throws IOException;
  }

  /** The values of a step's side inputs. */
  public interface SideInputs {
    <V> V sideInput(PCollectionView<V> view);
  }

  /** Where a {@link Body} emits to, and its side inputs. */
  public static final class Context<O> implements SideInputs {
    private final DoFn<?, O>.ProcessContext beam;
    private final TaskAdmission admission = new TaskAdmission();

    private Context(DoFn<?, O>.ProcessContext beam) {
      this.beam = beam;
    }

    public void emit(O output) {
      admission.releasePermit();
      beam.output(output);
    }

    /** Emits an element with an event time, which may not lie before its input's. */
    public void emit(O output, long epochMillis) {
      admission.releasePermit();
      beam.outputWithTimestamp(output, Instant.ofEpochMilli(epochMillis));
    }

    @Override
    public <V> V sideInput(PCollectionView<V> view) {
      return beam.sideInput(view);
    }
  }

  private final Coder<O> coder;
  private final Body<I, O> body;
  private final transient List<PCollectionView<?>> sideInputs;

  private Step(Coder<O> coder, Body<I, O> body, List<PCollectionView<?>> sideInputs) {
    this.coder = coder;
    this.body = body;
    this.sideInputs = sideInputs;
  }

  public static <I, O> Step<I, O> of(Coder<O> coder, Body<I, O> body) {
    return new Step<>(coder, body, List.of());
  }

  public Step<I, O> withSideInputs(List<PCollectionView<?>> views) {
    return new Step<>(coder, body, views);
  }

  /**
   * Does the slow first use of what every step needs of Beam, for a thread that has nothing else to
   * do.
   */
  public static void warmUp() {
    DoFn<Object, Object> idle = new Run<>((element, out) -> {});
    DoFnInvokers.invokerFor(SerializableUtils.clone(idle));
    ResourceHints.create();
    RunnerApi.PTransform.newBuilder().setUniqueName("").build().toByteString();
  }

  @Override
  public PCollection<O> expand(PCollection<? extends I> input) {
    return input.apply(ParDo.of(new Run<>(body)).withSideInputs(sideInputs)).setCoder(coder);
  }

  private static final class Run<I, O> extends DoFn<I, O> {
    private static final long serialVersionUID = 1;
    private final Body<I, O> body;

    Run(Body<I, O> body) {
      this.body = body;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      Context<O> out = new Context<>(context);
      try {
        out.admission.runTask(() -> body.run(context.element(), out));
      } catch (RefusedException refusal) {
        throw FinalFailure.of(refusal);
      }
    }
  }
}
