package dev.contrail.sensors;

import dev.contrail.beam.RecordSchema;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;
import org.apache.beam.sdk.transforms.Combine.CombineFn;

/** Accumulates a {@link ReadingSummary}. */
public final class ReadingMeasures implements Accumulator<Reading, ReadingMeasures> {
  private final Motion motion = new Motion();
  private final Sources sources = new Sources();

  public static CombineFn<Reading, ReadingMeasures, ReadingSummary> combineFn() {
    return AccumulatorFn.of(
        ReadingMeasures::new, ReadingMeasures::summary, RecordSchema.coder(ReadingSummary.class));
  }

  @Override
  public void add(Reading reading) {
    motion.add(reading);
    sources.add(reading);
  }

  @Override
  public void merge(ReadingMeasures other) {
    motion.merge(other.motion);
    sources.merge(other.sources);
  }

  @Override
  public void pack(Packer out) {
    motion.pack(out);
    sources.pack(out);
  }

  @Override
  public void unpack(Unpacker in) {
    motion.unpack(in);
    sources.unpack(in);
  }

  public ReadingSummary summary() {
    ReadingCount count = sources.count();
    return new ReadingSummary(
        count.events(),
        count.devices(),
        count.models(),
        motion.average(),
        motion.deviation(),
        motion.max());
  }
}
