package dev.contrail.routes;

import dev.contrail.io.output.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tables of {@code spec/routes.sql}, from a {@link Network}. */
public final class RouteTables {
  private final Network network;
  private final RouteModel model;
  private final List<RouteProfit> routes;

  public RouteTables(Network network, RouteModel model) {
    this.network = network;
    this.model = model;
    this.routes = network.routes().stream().map(route -> RouteProfit.of(route, model)).toList();
  }

  public List<Table<?>> tables() {
    return List.of(
        table("routes", routes),
        table("busiest_routes", busiest()),
        table("most_profitable_routes", mostProfitable()),
        table("recommended_routes", recommended()),
        Table.<Excluded>of("excluded", network.excluded()::forEach)
            .columns(Excluded.class, row -> row),
        assumptions());
  }

  public List<RouteProfit> routes() {
    return routes;
  }

  public List<Excluded> excluded() {
    return network.excluded();
  }

  public List<RouteProfit> busiest() {
    return best(route -> true, route -> (double) route.roundTrips(), Assumption.TOP);
  }

  public List<RouteProfit> mostProfitable() {
    return best(this::isWellPriced, RouteProfit::profit, Assumption.TOP);
  }

  /** Where one aircraft earns most, of the routes that are flown often and punctually. */
  public List<RouteProfit> recommended() {
    double trips = model.get(Assumption.MIN_DAILY_TRIPS) * network.days();
    Double usual = network.onTimePct();
    return best(
        route ->
            isWellPriced(route)
                && route.breakEvenRoundTrips() != null
                && route.roundTrips() >= trips
                && usual != null
                && route.onTimePct() != null
                && route.onTimePct() >= usual,
        RouteProfit::profitPerRoundTrip,
        Assumption.RECOMMEND);
  }

  /** What had to be assumed for lack of data, by what it is about. */
  public Map<String, String> gaps() {
    Map<String, String> gaps = new LinkedHashMap<>();
    long unfilled = network.routes().stream().filter(route -> route.occupancy() == null).count();
    if (unfilled > 0) {
      gaps.put(
          "no occupancy",
          unfilled
              + " of "
              + routes.size()
              + " routes have no known occupancy, and are taken to be "
              + text(Assumption.OCCUPANCY)
              + " full");
    }
    if (network.isPricedOneWay()) {
      gaps.put("no round trips", "no ticket is a round trip, so one costs two one-way fares");
    }
    network.describePeriodMismatch().ifPresent(note -> gaps.put("other period", note));
    if (network.days() == 0 && !routes.isEmpty()) {
      gaps.put("no dates", "no flight has a date, so every route passes for flown daily");
    }
    return gaps;
  }

  private Table<?> assumptions() {
    record Assumed(String assumption, @Nullable String value, String note) {}
    List<Assumed> rows = new ArrayList<>();
    gaps().forEach((subject, note) -> rows.add(new Assumed(subject, null, note)));
    for (Assumption each : Assumption.values()) {
      rows.add(new Assumed(each.label(), text(each), each.note));
    }
    return Table.<Assumed>of("assumptions", rows::forEach).columns(Assumed.class, row -> row);
  }

  private String text(Assumption assumption) {
    return BigDecimal.valueOf(model.get(assumption)).stripTrailingZeros().toPlainString();
  }

  private boolean isWellPriced(RouteProfit route) {
    return route.profit() != null && route.tickets() >= model.get(Assumption.MIN_TICKETS);
  }

  /** The sort is stable, so ties stay in the order of their airports. */
  private List<RouteProfit> best(
      Predicate<RouteProfit> eligible,
      Function<RouteProfit, @Nullable Double> score,
      Assumption count) {
    return routes.stream()
        .filter(eligible)
        .sorted(Table.by(score).reversed())
        .limit((long) model.get(count))
        .toList();
  }

  private static Table<?> table(String name, List<RouteProfit> rows) {
    return Table.<RouteProfit>of(name, rows::forEach).columns(RouteProfit.class, row -> row);
  }
}
