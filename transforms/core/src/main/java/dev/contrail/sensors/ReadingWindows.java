package dev.contrail.sensors;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Never;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Puts readings into Beam's own windows by their event time, whatever timestamps they came with.
 * One with no event time keeps its timestamp. It shuffles nothing.
 *
 * <p>Over bounded input each window has one result. In a stream, a window gives its result when the
 * source's watermark passes its end, and again, whole, for readings that come later; a session's
 * result replaces those of the sessions that it covers. So by default no reading is too late, and
 * no window's state expires.
 */
public final class ReadingWindows extends PTransform<PCollection<Reading>, PCollection<Reading>> {
  private static final long serialVersionUID = 1;

  private static final Duration FOR_EVER = ChronoUnit.MILLENNIA.getDuration();

  private final WindowFn<Object, IntervalWindow> windows;
  private final Duration lateness;
  private final @Nullable Duration refresh;

  private ReadingWindows(
      WindowFn<Object, IntervalWindow> windows, Duration lateness, @Nullable Duration refresh) {
    this.windows = windows;
    this.lateness = lateness;
    this.refresh = refresh;
  }

  /** Windows of this size, one after another, aligned to 1970 in UTC. */
  public static ReadingWindows tumbling(Duration size) {
    return of(FixedWindows.of(positive("size", size)));
  }

  /** Windows of this size, of which one starts every {@code slide}. */
  public static ReadingWindows sliding(Duration size, Duration slide) {
    return of(SlidingWindows.of(positive("size", size)).every(positive("slide", slide)));
  }

  /** For each later key, windows from a first reading to this long after a last. */
  public static ReadingWindows sessions(Duration gap) {
    return of(Sessions.withGapDuration(positive("gap", gap)));
  }

  /** Gives each result this soon after a reading has changed it, before the watermark or after. */
  public ReadingWindows withRefresh(Duration delay) {
    positive("refresh", delay);
    return new ReadingWindows(windows, lateness, delay);
  }

  /**
   * Lets a window's state expire this long after the watermark has passed it. Beam then drops later
   * readings, and counts them only in the runner's metrics.
   */
  public ReadingWindows withAllowedLateness(Duration allowed) {
    return new ReadingWindows(windows, allowed, refresh);
  }

  @Override
  public PCollection<Reading> expand(PCollection<Reading> readings) {
    // Even a bounded source may have a watermark that is ahead of the event times.
    boolean bounded = readings.isBounded() == PCollection.IsBounded.BOUNDED;
    return readings
        .apply("Event time", ParDo.of(new Stamp()))
        .setCoder(readings.getCoder())
        .apply(
            Window.<Reading>into(windows)
                .triggering(bounded ? Never.ever() : trigger())
                .withAllowedLateness(joda(bounded ? FOR_EVER : lateness))
                .accumulatingFiredPanes());
  }

  private Trigger trigger() {
    if (refresh == null) {
      return AfterWatermark.pastEndOfWindow().withLateFirings(AfterPane.elementCountAtLeast(1));
    }
    Trigger.OnceTrigger soon =
        AfterProcessingTime.pastFirstElementInPane().plusDelayOf(joda(refresh));
    return AfterWatermark.pastEndOfWindow().withEarlyFirings(soon).withLateFirings(soon);
  }

  private static ReadingWindows of(WindowFn<Object, IntervalWindow> windows) {
    return new ReadingWindows(windows, FOR_EVER, null);
  }

  private static org.joda.time.Duration positive(String name, Duration duration) {
    if (duration.toMillis() <= 0) {
      throw new IllegalArgumentException(
          "the " + name + " must be at least 1 ms, but is " + duration);
    }
    return joda(duration);
  }

  private static org.joda.time.Duration joda(Duration duration) {
    return org.joda.time.Duration.millis(duration.toMillis());
  }

  private static final class Stamp extends DoFn<Reading, Reading> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context) {
      Instant time = context.element().eventTime();
      context.outputWithTimestamp(
          context.element(),
          time == null
              ? context.timestamp()
              : org.joda.time.Instant.ofEpochMilli(time.toEpochMilli()));
    }

    @Override
    @SuppressWarnings("deprecation") // Beam has no other way to move a timestamp back.
    public org.joda.time.Duration getAllowedTimestampSkew() {
      return org.joda.time.Duration.millis(Long.MAX_VALUE);
    }
  }
}
