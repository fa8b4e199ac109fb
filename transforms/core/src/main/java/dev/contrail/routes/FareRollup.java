package dev.contrail.routes;

import static java.util.Objects.requireNonNull;

import dev.contrail.airports.Route;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stats.CodeIndex;
import dev.contrail.stats.Grouped;
import dev.contrail.stats.KeyBudget;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;
import dev.contrail.tickets.Ticket;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The tickets' side of a {@link Network}. It grows with the routes, not the tickets. */
public final class FareRollup implements Accumulator<Ticket, FareRollup> {
  /** The fields that it looks at. */
  public static final List<String> FIELDS =
      List.of(
          "origin",
          "destination",
          "round_trip",
          "passengers",
          "fare",
          "connecting",
          "year",
          "quarter");

  final Grouped<Route, Fares> byRoute;
  private final CodeIndex<Route, Fares> routes;

  /** The quarters that have tickets, as {@link Quarters#toIndex} numbers them. */
  final BitSet quarters = new BitSet();

  private record Connections(Route route, long tickets) {}

  private FareRollup(double minFare) {
    byRoute =
        new Grouped<>(
            new KeyBudget().of("routes of tickets (origin and destination)", 240),
            () -> new Fares(minFare));
    routes = new CodeIndex<>(byRoute, (from, to, none) -> new Route(from, to));
  }

  public static AccumulatorFn<Ticket, FareRollup, FareRollup> combineFn(RouteModel model) {
    double minFare = model.get(Assumption.MIN_FARE);
    return AccumulatorFn.of(() -> new FareRollup(minFare));
  }

  @Override
  public void add(Ticket ticket) {
    routes.at(ticket.origin(), ticket.destination(), null).add(ticket);
    Integer year = ticket.year();
    Integer quarter = ticket.quarter();
    if (year != null && quarter != null && year > 0) {
      quarters.set(Quarters.toIndex(year, quarter));
    }
  }

  @Override
  public void merge(FareRollup other) {
    byRoute.merge(other.byRoute);
    quarters.or(other.quarters);
  }

  @Override
  public void pack(Packer out) {
    byRoute.pack(out);
    List<Connections> connections = new ArrayList<>();
    byRoute.forEach((route, fares) -> {
      if (fares.connecting > 0) {
        connections.add(new Connections(requireNonNull(route), fares.connecting));
      }
    });
    out.putAll(connections);
    out.putAll(quarters.stream().boxed().toList());
  }

  @Override
  public void unpack(Unpacker in) {
    byRoute.unpack(in, Route.class);
    // Checkpoint format 1 ends here.
    if (in.hasMore()) {
      in.getAll(Connections.class, each -> byRoute.at(each.route).connecting = each.tickets);
      in.getAll(Integer.class, quarters::set);
    }
  }
}
