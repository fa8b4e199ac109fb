package dev.contrail.pipelines;

import dev.contrail.airports.AirportDirectory;
import dev.contrail.airports.AirportIO;
import dev.contrail.airports.AirportTables;
import dev.contrail.flights.FlightFilter;
import dev.contrail.flights.FlightRollup;
import dev.contrail.flights.FlightRules;
import dev.contrail.flights.FlightTables;
import dev.contrail.io.ReadRecords;
import dev.contrail.options.FlagValues;
import dev.contrail.options.FlightsOptions;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.page.Page;
import dev.contrail.pipelines.run.Analysis;
import dev.contrail.pipelines.run.Result;
import dev.contrail.pipelines.run.Section;
import dev.contrail.tickets.Ticket;
import dev.contrail.tickets.TicketIO;
import dev.contrail.tickets.TicketRollup;
import java.io.IOException;
import java.util.Map;
import org.apache.beam.sdk.coders.MapCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.values.KV;

/** {@code contrail flights}: every table about flights, and about tickets and airports if given. */
final class FlightsCommand implements Command<FlightsOptions> {
  @Override
  public String name() {
    return "flights";
  }

  @Override
  public String summary() {
    return "Delays, cancellations and traffic by date, carrier, aircraft, airport and route.";
  }

  @Override
  public Class<FlightsOptions> options() {
    return FlightsOptions.class;
  }

  @Override
  public void run(FlightsOptions options, Console console) throws IOException {
    FlagValues.positive("seats", options.getSeats());
    FlightRules rules = new FlightRules(options.getDelayThreshold(), options.getSeats());
    FlightFilter filter = Filters.of(options);
    Analysis.run(
        options(), options, console, analysis -> describe(analysis, options, rules, filter));
  }

  private static void describe(
      Analysis analysis, FlightsOptions options, FlightRules rules, FlightFilter filter) {
    analysis.report(Page.Subject.FLIGHTS);
    boolean filtered = !filter.fields().isEmpty();

    Result<FlightRollup> flights =
        analysis.scan(
            options.getFlights(), Filters.read(filter, analysis), FlightRollup.combineFn(rules));

    analysis.write(
        flights,
        Section.of(FlightTables::of)
            .withHeadline(all -> Headlines.flights(all, rules))
            .showing("by_carrier"));

    if (options.getTickets() != null) {
      ReadRecords<Ticket> tickets =
          TicketIO.read()
              .ignoring(
                  "itinerary_id", "carrier", "origin_country", "origin_state_name", "connecting");
      analysis.write(
          analysis.scan(options.getTickets(), tickets, TicketRollup.combineFn()),
          Section.of(TicketRollup::tables).withHeadline(Headlines::tickets));
    }
    if (options.getAirports() != null) {
      Result<AirportDirectory> airports =
          analysis.scan(options.getAirports(), AirportIO.read(), AirportDirectory.combineFn());
      Result<Map<String, Long>> departures =
          flights.map(
              "Departures",
              MapCoder.of(StringUtf8Coder.of(), VarLongCoder.of()),
              FlightRollup::departures);
      Section<KV<Map<String, Long>, AirportDirectory>> traffic =
          Section.<KV<Map<String, Long>, AirportDirectory>>of(
                  both -> AirportTables.of(both.getValue(), both.getKey()))
              .requiring(AirportTables.IDLE, "airports", "country");
      analysis.write(
          departures.with(airports),
          filtered ? traffic.without(AirportTables.IDLE, "the flights are filtered") : traffic);
    }
  }
}
