package dev.contrail.pipelines;

import dev.contrail.airports.AirportDirectory;
import dev.contrail.airports.AirportIO;
import dev.contrail.flights.FlightFilter;
import dev.contrail.io.ReadRecords;
import dev.contrail.options.RoutesOptions;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.page.Page;
import dev.contrail.pipelines.run.Analysis;
import dev.contrail.pipelines.run.Result;
import dev.contrail.pipelines.run.Section;
import dev.contrail.routes.Assumption;
import dev.contrail.routes.FareRollup;
import dev.contrail.routes.Network;
import dev.contrail.routes.RouteModel;
import dev.contrail.routes.RouteTables;
import dev.contrail.routes.TrafficRollup;
import dev.contrail.tickets.TicketIO;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;

/**
 * {@code contrail routes}: which round-trip routes are busiest, earn most, and are worth entering.
 */
final class RoutesCommand implements Command<RoutesOptions> {
  @Override
  public String name() {
    return "routes";
  }

  @Override
  public String summary() {
    return "Traffic, revenue, cost and break-even of each round-trip route.";
  }

  @Override
  public Class<RoutesOptions> options() {
    return RoutesOptions.class;
  }

  @Override
  public void run(RoutesOptions options, Console console) throws IOException {
    RouteModel model = model(options);
    FlightFilter filter = Filters.of(options);
    Analysis.run(
        options(), options, console, analysis -> describe(analysis, options, model, filter));
  }

  private static void describe(
      Analysis analysis, RoutesOptions options, RouteModel model, FlightFilter filter) {
    analysis.report(Page.Subject.ROUTES);
    Result<TrafficRollup> flights =
        analysis.scan(
            options.getFlights(),
            only(Filters.read(filter, analysis), TrafficRollup.FIELDS, filter.fields()),
            TrafficRollup.combineFn(model));
    Result<FareRollup> tickets =
        analysis.scan(
            options.getTickets(),
            only(TicketIO.readPreferringMarkets(), FareRollup.FIELDS, List.of()),
            FareRollup.combineFn(model));
    Result<AirportDirectory> airports =
        analysis.scan(options.getAirports(), AirportIO.read(), AirportDirectory.combineFn());

    List.of("origin", "destination")
        .forEach(field -> analysis.require("flights", field, "put on a route"));
    List.of("origin", "destination")
        .forEach(field ->
            analysis.require("tickets", field, "put on a route; of DB1B, give the market file"));
    List.of("round_trip", "passengers", "fare")
        .forEach(field -> analysis.require("tickets", field, "used to price a round trip"));
    analysis.require(
        "airports", "type", "told apart as large, medium and small; OurAirports' list has it");
    analysis.require("airports", "country", "told apart as domestic and abroad");

    SerializableFunction<KV<KV<FareRollup, AirportDirectory>, TrafficRollup>, RouteTables> join =
        all ->
            new RouteTables(
                new Network(all.getValue(), all.getKey().getKey(), all.getKey().getValue()), model);
    analysis.write(
        tickets.with(airports).with(flights),
        Section.<KV<KV<FareRollup, AirportDirectory>, TrafficRollup>>of(
                all -> join.apply(all).tables())
            .withHeadline(all -> Headlines.routes(join.apply(all)))
            .showing("recommended_routes"));
  }

  private static <T> ReadRecords<T> only(
      ReadRecords<T> reader, List<String> summed, List<String> tested) {
    return reader.ignoring(
        reader.fields().stream()
            .filter(field -> !summed.contains(field) && !tested.contains(field))
            .toArray(String[]::new));
  }

  private static RouteModel model(RoutesOptions options) {
    try {
      return RouteModel.DEFAULT
          .with(Assumption.SEATS, options.getSeats())
          .with(Assumption.COST_PER_MILE, options.getCostPerMile())
          .with(Assumption.MEDIUM_AIRPORT_FEE, options.getMediumAirportFee())
          .with(Assumption.LARGE_AIRPORT_FEE, options.getLargeAirportFee())
          .with(Assumption.FREE_DELAY, options.getFreeDelay())
          .with(Assumption.DELAY_COST, options.getDelayCost())
          .with(Assumption.BAG_FEE, options.getBagFee())
          .with(Assumption.BAG_SHARE, options.getBagShare())
          .with(Assumption.AIRCRAFT_COST, options.getAircraftCost())
          .with(Assumption.OCCUPANCY, options.getOccupancy())
          .with(Assumption.MIN_FARE, options.getMinFare())
          .with(Assumption.MIN_TICKETS, options.getMinTickets())
          .with(Assumption.MIN_DAILY_TRIPS, options.getMinDailyTrips())
          .with(Assumption.TOP, options.getTop())
          .with(Assumption.RECOMMEND, options.getRecommend());
    } catch (IllegalArgumentException e) {
      throw new UsageException("--" + e.getMessage());
    }
  }
}
