package dev.contrail.flights;

import static java.util.Objects.requireNonNullElse;

import dev.contrail.beam.RecordSchema;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Sums;
import dev.contrail.stats.Unpacker;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.jspecify.annotations.Nullable;

/** The accumulator behind {@link FlightSummary}: the one place that defines its measures. */
public final class FlightMeasures implements Accumulator<Flight, FlightMeasures> {

  /** About what one holds on the heap, with its key. */
  public static final int BYTES = 420;

  /** The US DOT's limit, in minutes, which no option changes. */
  private static final int ON_TIME_BELOW = 15;

  private static final int CANCELLED = 0;
  private static final int DIVERTED = 1;
  private static final int DELAYED = 2;
  private static final int ON_TIME = 3;
  private static final int DEP_DELAY = 4;
  private static final int ARR_DELAY = 5;
  private static final int TAXI_OUT = 6;
  private static final int TAXI_IN = 7;
  private static final int DISTANCE = 8;
  private static final int OCCUPANCY = 9;

  private final FlightRules rules;
  private final Sums sums = new Sums(OCCUPANCY + 1);
  private long flights;
  private double depDelayMax = Double.NEGATIVE_INFINITY;

  public FlightMeasures(FlightRules rules) {
    this.rules = rules;
  }

  public static CombineFn<Flight, FlightMeasures, FlightSummary> combineFn(FlightRules rules) {
    return AccumulatorFn.of(
        () -> new FlightMeasures(rules),
        FlightMeasures::summary,
        RecordSchema.coder(FlightSummary.class));
  }

  @Override
  public void add(Flight flight) {
    flights++;
    sums.addIfKnown(CANCELLED, flight.cancelled());
    sums.addIfKnown(DIVERTED, flight.diverted());
    Double depDelay = flight.depDelay();
    if (depDelay != null) {
      sums.add(DEP_DELAY, depDelay);
      sums.add(DELAYED, depDelay > rules.delayThreshold() ? 1 : 0);
      depDelayMax = Math.max(depDelayMax, depDelay);
    } else if (flight.wasCancelled() && flight.reportedDelays().hasDeparture()) {
      sums.add(DELAYED, 0);
    }
    Double arrDelay = flight.arrDelay();
    sums.addIfKnown(ARR_DELAY, arrDelay);
    if (flight.wasCancelled() || flight.wasDiverted()) {
      if (flight.reportedDelays().hasArrival()) {
        sums.add(ON_TIME, 0);
      }
    } else if (arrDelay != null) {
      sums.add(ON_TIME, arrDelay < ON_TIME_BELOW ? 1 : 0);
    }
    if (!flight.wasCancelled()) {
      sums.addIfKnown(TAXI_OUT, flight.taxiOut());
      sums.addIfKnown(TAXI_IN, flight.taxiIn());
      sums.addIfKnown(DISTANCE, flight.distance());
      sums.addIfKnown(OCCUPANCY, flight.occupancy());
    }
  }

  @Override
  public void merge(FlightMeasures other) {
    flights += other.flights;
    sums.merge(other.sums);
    if (other.depDelayMax > depDelayMax) {
      depDelayMax = other.depDelayMax;
    }
  }

  @Override
  public void pack(Packer out) {
    out.putLong(flights);
    out.putDouble(depDelayMax);
    sums.pack(out);
  }

  @Override
  public void unpack(Unpacker in) {
    flights = in.getLong();
    depDelayMax = in.getDouble();
    sums.unpack(in);
  }

  public long flights() {
    return flights;
  }

  /** The flights that are known to have been cancelled. */
  public long cancellations() {
    return requireNonNullElse(sums.trueCount(CANCELLED), 0L);
  }

  /** The mean of the flights that were not cancelled. */
  public @Nullable Double occupancy() {
    return sums.mean(OCCUPANCY);
  }

  public FlightSummary summary() {
    // Cancellations alone do not show that no flight was late, or that none was on time.
    boolean departed = sums.count(DEP_DELAY) > 0;
    boolean arrived = sums.count(ARR_DELAY) > 0;
    return new FlightSummary(
        flights,
        sums.trueCount(CANCELLED),
        sums.trueCount(DIVERTED),
        departed ? sums.trueCount(DELAYED) : null,
        departed ? times(100, sums.mean(DELAYED)) : null,
        arrived ? sums.trueCount(ON_TIME) : null,
        arrived ? times(100, sums.mean(ON_TIME)) : null,
        sums.total(DEP_DELAY),
        sums.mean(DEP_DELAY),
        departed ? depDelayMax : null,
        sums.total(ARR_DELAY),
        sums.mean(ARR_DELAY),
        sums.mean(TAXI_OUT),
        sums.mean(TAXI_IN),
        sums.total(DISTANCE),
        sums.mean(DISTANCE),
        times(rules.seats(), sums.total(OCCUPANCY)));
  }

  private static @Nullable Double times(int factor, @Nullable Double value) {
    return value == null ? null : factor * value;
  }
}
