package dev.contrail.examples;

import dev.contrail.flights.Flight;
import dev.contrail.flights.FlightIO;
import dev.contrail.flights.FlightStats;
import dev.contrail.flights.FlightSummary;
import java.util.Objects;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** Feeds a pipeline's own windowed lines through contrail's parser and statistics. */
public final class HourlyBoard {
  private HourlyBoard() {}

  public static void main(String[] args) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(args).create());
    // A real pipeline would have these from a message queue.
    PCollection<String> departures =
        pipeline.apply(
            Create.timestamped(
                at("09:10", "AA,DEN,4"),
                at("09:40", "AA,PHX,32"),
                at("09:55", "DL,DEN,****"),
                at("10:05", "AA,DEN,-3")));

    departures
        .apply(Window.into(FixedWindows.of(Duration.standardHours(1))))
        .apply(FlightIO.parse("carrier,origin,dep_delay"))
        .records()
        .apply(FlightStats.by(Flight::carrier))
        .apply(ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }

  private static TimestampedValue<String> at(String time, String line) {
    return TimestampedValue.of(line, Instant.parse("2019-03-04T" + time + ":00Z"));
  }

  private static final class Print extends DoFn<KV<String, FlightSummary>, Void> {
    @ProcessElement
    public void process(@Element KV<String, FlightSummary> carrier, IntervalWindow hour) {
      FlightSummary summary = carrier.getValue();
      System.out.println(
          hour.start()
              + " "
              + carrier.getKey()
              + ": "
              + summary.flights()
              + " flights, mean delay "
              + Objects.toString(summary.depDelayAvg(), "unknown"));
    }
  }
}
