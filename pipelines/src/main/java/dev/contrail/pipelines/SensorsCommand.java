package dev.contrail.pipelines;

import dev.contrail.options.FlagValues;
import dev.contrail.options.SensorsOptions;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.page.Page;
import dev.contrail.pipelines.run.Analysis;
import dev.contrail.pipelines.run.Readers;
import dev.contrail.pipelines.run.Section;
import dev.contrail.sensors.Reading;
import dev.contrail.sensors.SensorRollup;
import dev.contrail.sensors.SensorTables;
import dev.contrail.sensors.Spans;
import dev.contrail.stream.Bound;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** {@code contrail sensors}: counts and motion by activity, user and event-time window. */
final class SensorsCommand implements Command<SensorsOptions> {
  /** A reading adds a row to {@code sliding} for each window that holds it. */
  private static final int MOST_SLIDES_IN_A_WINDOW = 100_000;

  @Override
  public String name() {
    return "sensors";
  }

  @Override
  public String summary() {
    return "Counts and motion of accelerometer readings by activity, user and time window.";
  }

  @Override
  public Class<SensorsOptions> options() {
    return SensorsOptions.class;
  }

  @Override
  public void run(SensorsOptions options, Console console) throws IOException {
    Spans spans = spans(options, console);
    Bound<Reading, SensorRollup> bound = bound(options);
    Analysis.run(
        options(),
        options,
        console,
        analysis -> {
          analysis.report(Page.Subject.SENSORS);
          analysis.write(
              analysis.scan(
                  options.getReadings(),
                  Readers.createReadingReader(options),
                  SensorRollup.combineFn(spans),
                  bound),
              Section.of(SensorTables::of)
                  .withHeadline(Headlines::readings)
                  .showing("by_activity"));
        });
  }

  private static Spans spans(SensorsOptions options, Console console) {
    Spans spans =
        new Spans(
            FlagValues.positiveDuration("window", options.getWindow()).toMillis(),
            FlagValues.positiveDuration("slide", options.getSlide()).toMillis(),
            FlagValues.positiveDuration("gap", options.getGap()).toMillis());
    if (spans.window() / spans.slide() > MOST_SLIDES_IN_A_WINDOW) {
      throw new UsageException(
          "--window may be at most " + MOST_SLIDES_IN_A_WINDOW + " times --slide");
    }
    if (spans.slide() > spans.window()) {
      console.tell(
          "--slide="
              + options.getSlide()
              + " is longer than --window="
              + options.getWindow()
              + ", so sliding leaves out the readings between its windows");
    }
    return spans;
  }

  private static @Nullable Bound<Reading, SensorRollup> bound(SensorsOptions options) {
    String delay = options.getWatermarkDelay();
    Duration idleTimeout = FlagValues.positiveDuration("idleTimeout", options.getIdleTimeout());
    return delay == null
        ? null
        : SensorTables.bound(FlagValues.duration("watermarkDelay", delay), idleTimeout);
  }
}
