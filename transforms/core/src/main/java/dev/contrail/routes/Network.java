package dev.contrail.routes;

import static java.util.Objects.requireNonNull;

import dev.contrail.airports.AirportDirectory;
import dev.contrail.airports.Route;
import dev.contrail.flights.FlightMeasures;
import dev.contrail.flights.FlightRules;
import dev.contrail.flights.FlightSummary;
import dev.contrail.stats.Grouped;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Flights joined to tickets and airports. Each side is already summed by route, so they never
 * multiply, and every record is either in a {@link RoundTrip} or {@link Excluded}.
 */
public final class Network {
  private final TrafficRollup flights;
  private final AirportDirectory airports;
  private final Grouped<Route, Fares> fares;
  private final BitSet fareQuarters;
  private final boolean pricedOneWay;
  private final Map<Route, RoundTrip> routes = new TreeMap<>();
  private final FlightMeasures flown = new FlightMeasures(FlightRules.DEFAULT);
  private final Map<Reason, Long> flightsOut = new EnumMap<>(Reason.class);
  private final Map<Reason, Long> ticketsOut = new EnumMap<>(Reason.class);

  public Network(TrafficRollup flights, FareRollup tickets, AirportDirectory airports) {
    this.flights = flights;
    this.airports = airports;
    this.fareQuarters = tickets.quarters;
    this.fares = tickets.byRoute.rollUp(Route::undirected);
    this.pricedOneWay =
        fares.total().filter(all -> all.round.all() == 0 && all.oneWay.all() > 0).isPresent();
    flights
        .byRoute
        .<Route>rollUp(Route::undirected)
        .forEach((pair, traffic) -> addFlights(requireNonNull(pair), traffic));
    fares.forEach((pair, sold) -> excludeTickets(requireNonNull(pair), sold));
  }

  /** By their airports. */
  public List<RoundTrip> routes() {
    return List.copyOf(routes.values());
  }

  /** The flights and then the tickets that are in no route, by each reason that has any. */
  public List<Excluded> excluded() {
    List<Excluded> excluded = new ArrayList<>();
    flightsOut.forEach((reason, rows) -> excluded.add(new Excluded("flights", reason.label, rows)));
    ticketsOut.forEach((reason, rows) -> excluded.add(new Excluded("tickets", reason.label, rows)));
    excluded.removeIf(row -> row.rows() == 0);
    return excluded;
  }

  /** Whether no ticket is a round trip, so that one is priced as two one-way fares. */
  boolean isPricedOneWay() {
    return pricedOneWay;
  }

  /** The quarters of the fares and of the flights, if both are known and they differ. */
  Optional<String> describePeriodMismatch() {
    BitSet flightQuarters = Quarters.ofDates(flights.dates);
    return fareQuarters.isEmpty() || flightQuarters.isEmpty() || fareQuarters.equals(flightQuarters)
        ? Optional.empty()
        : Optional.of(
            "the fares (%s) are of another period than the flights (%s), and are not adjusted"
                .formatted(Quarters.format(fareQuarters), Quarters.format(flightQuarters)));
  }

  /** The distinct dates of all flights. */
  int days() {
    return flights.dates.size();
  }

  /** That of all the routes together. */
  @Nullable Double onTimePct() {
    return flown.summary().onTimePct();
  }

  private void addFlights(Route pair, Traffic both) {
    Reason reason = Reason.against(pair, airports);
    if (reason != null) {
      flightsOut.merge(reason, both.measures.flights(), Long::sum);
      return;
    }
    flightsOut.merge(Reason.CANCELLED, both.measures.cancellations(), Long::sum);
    if (both.legs() > 0) {
      flown.merge(both.measures);
      routes.put(pair, join(pair, both));
    }
  }

  private RoundTrip join(Route pair, Traffic both) {
    Traffic outward = flights.byRoute.find(pair);
    long out = outward == null ? 0 : outward.legs();
    long back = both.legs() - out;
    FlightSummary summary = both.measures.summary();
    Fares sold = fares.find(pair);
    Fares.Trips trips = sold == null ? new Fares.Trips() : pricing(sold);
    Double fare = trips.fare();
    return new RoundTrip(
        requireNonNull(pair.origin()),
        requireNonNull(pair.destination()),
        both.legs(),
        Math.min(out, back),
        summary.onTimePct(),
        summary.distanceAvg(),
        both.measures.occupancy(),
        (isLarge(pair.destination()) ? out : 0) + (isLarge(pair.origin()) ? back : 0),
        both.paidMinutes(),
        trips.priced,
        fare == null ? null : pricedOneWay ? 2 * fare : fare);
  }

  private boolean isLarge(@Nullable String code) {
    return requireNonNull(airports.get(code)).isLarge();
  }

  private Fares.Trips pricing(Fares sold) {
    return pricedOneWay ? sold.oneWay : sold.round;
  }

  private void excludeTickets(Route pair, Fares sold) {
    Reason reason = Reason.against(pair, airports);
    if (reason != null) {
      ticketsOut.merge(reason, sold.all(), Long::sum);
      return;
    }
    Fares.Trips trips = pricing(sold);
    ticketsOut.merge(Reason.CONNECTING, sold.connecting, Long::sum);
    ticketsOut.merge(Reason.ONE_WAY, pricedOneWay ? 0 : sold.oneWay.all(), Long::sum);
    ticketsOut.merge(Reason.TRIP_UNKNOWN, sold.undecided, Long::sum);
    ticketsOut.merge(Reason.FARE_UNKNOWN, trips.unknown, Long::sum);
    ticketsOut.merge(Reason.FARE_TOO_LOW, trips.tooLow, Long::sum);
    ticketsOut.merge(Reason.NOT_FLOWN, routes.containsKey(pair) ? 0 : trips.priced, Long::sum);
  }
}
