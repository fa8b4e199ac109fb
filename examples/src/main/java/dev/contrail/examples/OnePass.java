package dev.contrail.examples;

import static java.util.Objects.requireNonNull;

import dev.contrail.flights.Flight;
import dev.contrail.flights.FlightIO;
import dev.contrail.flights.FlightMeasures;
import dev.contrail.flights.FlightRules;
import dev.contrail.flights.FlightSummary;
import dev.contrail.io.Audit;
import dev.contrail.io.FileReport;
import java.util.Arrays;
import java.util.Objects;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.CombineFns;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SimpleFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Computes contrail's measures and one of its own in a single pass over files, on the fast path.
 */
public final class OnePass {
  private static final TupleTag<FlightSummary> SUMMARY = new TupleTag<>("summary");
  private static final TupleTag<Double> MADE_UP = new TupleTag<>("made up");

  private OnePass() {}

  /** Takes the input, and then any of Beam's flags. */
  public static void main(String[] args) {
    String[] flags = Arrays.copyOfRange(args, 1, args.length);
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(flags).create());
    SimpleFunction<Flight, Flight> whole = new SimpleFunction<Flight, Flight>(flight -> flight) {};
    CombineFns.ComposedCombineFn<Flight> both =
        CombineFns.compose()
            .with(whole, FlightMeasures.combineFn(FlightRules.DEFAULT), SUMMARY)
            .with(whole, MinutesMadeUp.combineFn(), MADE_UP);

    pipeline.apply(FlightIO.read().from(args[0]).combine(both)).apply(ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }

  private static final class Print extends DoFn<KV<Audit, CombineFns.CoCombineResult>, Void> {
    @ProcessElement
    public void process(@Element KV<Audit, CombineFns.CoCombineResult> scanned) {
      long rejected = scanned.getKey().files().stream().mapToLong(FileReport::rowsRejected).sum();
      FlightSummary summary = requireNonNull(scanned.getValue().get(SUMMARY));
      System.out.println(summary.flights() + " flights, " + rejected + " rejected");
      System.out.println(
          "minutes made up: " + Objects.toString(scanned.getValue().get(MADE_UP), "unknown"));
    }
  }
}
