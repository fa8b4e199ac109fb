package dev.contrail.sensors;

import dev.contrail.stats.Accumulator;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;
import org.jspecify.annotations.Nullable;

/** Counts readings, and measures the magnitudes of those that have one. */
final class Motion implements Accumulator<Reading, Motion> {
  private long events;
  private long measured;
  private double mean;

  /** Of the distances from the mean. Plain sums of squares would lose a still phone's tiny ones. */
  private double squares;

  private double max;

  @Override
  public void add(Reading reading) {
    events++;
    Double magnitude = reading.magnitude();
    if (magnitude != null) {
      include(1, magnitude, 0, magnitude);
    }
  }

  @Override
  public void merge(Motion other) {
    events += other.events;
    if (other.measured > 0) {
      include(other.measured, other.mean, other.squares, other.max);
    }
  }

  private void include(long count, double theirMean, double theirSquares, double theirMax) {
    double distance = theirMean - mean;
    double share = (double) count / (double) (measured + count);
    mean += distance * share;
    squares += theirSquares + distance * distance * share * (double) measured;
    max = Math.max(max, theirMax);
    measured += count;
  }

  @Override
  public void pack(Packer out) {
    out.putLong(events);
    out.putLong(measured);
    out.putDouble(mean);
    out.putDouble(squares);
    out.putDouble(max);
  }

  @Override
  public void unpack(Unpacker in) {
    events = in.getLong();
    measured = in.getLong();
    mean = in.getDouble();
    squares = in.getDouble();
    max = in.getDouble();
  }

  long events() {
    return events;
  }

  @Nullable Double average() {
    return measured == 0 ? null : mean;
  }

  @Nullable Double deviation() {
    return measured == 0 ? null : Math.sqrt(squares / (double) measured);
  }

  @Nullable Double max() {
    return measured == 0 ? null : max;
  }
}
