package dev.contrail.examples;

import dev.contrail.flights.Flight;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Sums;
import dev.contrail.stats.Unpacker;
import org.apache.beam.sdk.coders.DoubleCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.transforms.Combine.CombineFn;

/** A measure that contrail lacks: how much of its departure delay a flight makes up in the air. */
public final class MinutesMadeUp implements Accumulator<Flight, MinutesMadeUp> {
  private final Sums minutes = new Sums(1);

  static CombineFn<Flight, MinutesMadeUp, Double> combineFn() {
    return AccumulatorFn.of(
        MinutesMadeUp::new, madeUp -> madeUp.minutes.mean(0), NullableCoder.of(DoubleCoder.of()));
  }

  @Override
  public void add(Flight flight) {
    if (flight.depDelay() != null && flight.arrDelay() != null) {
      minutes.add(0, flight.depDelay() - flight.arrDelay());
    }
  }

  @Override
  public void merge(MinutesMadeUp other) {
    minutes.merge(other.minutes);
  }

  @Override
  public void pack(Packer out) {
    minutes.pack(out);
  }

  @Override
  public void unpack(Unpacker in) {
    minutes.unpack(in);
  }
}
