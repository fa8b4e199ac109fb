package dev.contrail.flights;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.output.Table;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The flights with the longest departure delays. Ties go by their other fields, never by chance.
 */
final class LongestDelays implements Accumulator<Flight, LongestDelays> {

  private static final Comparator<Flight> WORST_FIRST =
      Table.by(Flight::depDelay)
          .reversed()
          .thenComparing(Table.by(Flight::carrier))
          .thenComparing(Table.by(Flight::flightNumber))
          .thenComparing(Table.by(Flight::origin))
          .thenComparing(Table.by(Flight::destination))
          .thenComparing(Table.by(Flight::tailNumber))
          .thenComparing(Flight::toString);

  private final int limit;
  private final List<Flight> worst = new ArrayList<>();

  /** The delay below which a flight has no chance. */
  private double bar = Double.NEGATIVE_INFINITY;

  LongestDelays(int limit) {
    this.limit = limit;
  }

  @Override
  public void add(Flight flight) {
    Double delay = flight.depDelay();
    if (delay != null && delay >= bar) {
      insert(flight);
    }
  }

  private void insert(Flight flight) {
    int found = Collections.binarySearch(worst, flight, WORST_FIRST);
    worst.add(found < 0 ? -found - 1 : found, flight);
    if (worst.size() > limit) {
      worst.remove(limit);
      bar = requireNonNull(worst.get(limit - 1).depDelay());
    }
  }

  @Override
  public void merge(LongestDelays other) {
    other.worst.forEach(this::add);
  }

  @Override
  public void pack(Packer out) {
    out.putAll(worst);
  }

  @Override
  public void unpack(Unpacker in) {
    in.getAll(Flight.class, worst::add);
  }

  /** The worst first. */
  List<Flight> flights() {
    return List.copyOf(worst);
  }
}
