package dev.contrail.sensors;

import dev.contrail.stats.Accumulator;
import dev.contrail.stats.DistinctCount;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;

/** Counts readings, and the distinct devices and models that they came from. */
final class Sources implements Accumulator<Reading, Sources> {
  private final DistinctCount devices = new DistinctCount();
  private final DistinctCount models = new DistinctCount();
  private long events;

  @Override
  public void add(Reading reading) {
    events++;
    devices.addIfKnown(reading.device());
    models.addIfKnown(reading.model());
  }

  @Override
  public void merge(Sources other) {
    events += other.events;
    devices.merge(other.devices);
    models.merge(other.models);
  }

  @Override
  public void pack(Packer out) {
    out.putLong(events);
    devices.pack(out);
    models.pack(out);
  }

  @Override
  public void unpack(Unpacker in) {
    events = in.getLong();
    devices.unpack(in);
    models.unpack(in);
  }

  ReadingCount count() {
    return new ReadingCount(events, devices.count(), models.count());
  }
}
