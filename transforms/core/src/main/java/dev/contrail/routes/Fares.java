package dev.contrail.routes;

import dev.contrail.stats.Accumulator;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;
import dev.contrail.tickets.Ticket;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tickets of one route. Round trips and one-way tickets are kept apart, as only the whole input
 * shows which of them price the route.
 */
final class Fares implements Accumulator<Ticket, Fares> {
  /** The tickets of one kind of trip. */
  static final class Trips {
    /** Those that count. */
    long priced;

    long unknown;
    long tooLow;
    private double passengers;
    private double paid;

    long all() {
      return priced + unknown + tooLow;
    }

    /** The mean for a passenger. */
    @Nullable Double fare() {
      return priced == 0 ? null : paid / passengers;
    }

    private void add(long counted, long unpriced, long low, double people, double dollars) {
      priced += counted;
      unknown += unpriced;
      tooLow += low;
      passengers += people;
      paid += dollars;
    }

    private void merge(Trips other) {
      add(other.priced, other.unknown, other.tooLow, other.passengers, other.paid);
    }
  }

  final Trips round = new Trips();
  final Trips oneWay = new Trips();

  /** Those that do not say which they are. */
  long undecided;

  /** Those with a connection, whose fares are not those of a nonstop flight. */
  long connecting;

  private final double minFare;

  Fares(double minFare) {
    this.minFare = minFare;
  }

  @Override
  public void add(Ticket ticket) {
    if (Boolean.TRUE.equals(ticket.connecting())) {
      connecting++;
      return;
    }
    Boolean roundTrip = ticket.roundTrip();
    if (roundTrip == null) {
      undecided++;
      return;
    }
    Trips trips = roundTrip ? round : oneWay;
    Double fare = ticket.fare();
    Double passengers = ticket.passengers();
    if (fare == null || passengers == null || passengers <= 0) {
      trips.unknown++;
    } else if (fare < minFare) {
      trips.tooLow++;
    } else {
      trips.add(1, 0, 0, passengers, fare * passengers);
    }
  }

  @Override
  public void merge(Fares other) {
    round.merge(other.round);
    oneWay.merge(other.oneWay);
    undecided += other.undecided;
    connecting += other.connecting;
  }

  /** {@link FareRollup} packs {@link #connecting}. */
  @Override
  public void pack(Packer out) {
    for (Trips trips : List.of(round, oneWay)) {
      out.putLong(trips.priced);
      out.putLong(trips.unknown);
      out.putLong(trips.tooLow);
      out.putDouble(trips.passengers);
      out.putDouble(trips.paid);
    }
    out.putLong(undecided);
  }

  @Override
  public void unpack(Unpacker in) {
    for (Trips trips : List.of(round, oneWay)) {
      trips.add(in.getLong(), in.getLong(), in.getLong(), in.getDouble(), in.getDouble());
    }
    undecided = in.getLong();
  }

  long all() {
    return round.all() + oneWay.all() + undecided + connecting;
  }
}
