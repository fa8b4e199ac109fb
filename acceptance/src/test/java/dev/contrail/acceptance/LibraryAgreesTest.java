package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import dev.contrail.airports.Airport;
import dev.contrail.airports.AirportIO;
import dev.contrail.airports.JoinAirports;
import dev.contrail.airports.Route;
import dev.contrail.benchmarks.ChallengeFiles;
import dev.contrail.benchmarks.ChallengeGenerator;
import dev.contrail.benchmarks.Tables;
import dev.contrail.flights.Flight;
import dev.contrail.flights.FlightIO;
import dev.contrail.flights.FlightStats;
import dev.contrail.flights.FlightSummary;
import dev.contrail.flights.TopDelays;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.Table;
import dev.contrail.io.output.TableFiles;
import dev.contrail.tickets.Ticket;
import dev.contrail.tickets.TicketIO;
import dev.contrail.tickets.TicketStats;
import dev.contrail.tickets.TicketSummary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The public transforms give the figures of the command. */
class LibraryAgreesTest {
  @TempDir Path scratch;

  @Test
  void onSeededDirtyData() throws IOException {
    ChallengeFiles files =
        ChallengeGenerator.write(scratch, 9, new ChallengeGenerator.Size(1_500, 400, 120, 20));
    Run command =
        Run.flights(scratch, files.flags(), "--delayThreshold=20", "--seats=150").succeeded();
    String folder = Files.createDirectory(scratch.resolve("library")).toString();

    Pipeline pipeline = Pipeline.create();
    PCollection<Flight> flights =
        pipeline
            .apply(
                "Flights", FlightIO.read().from(files.flights().toString()).withSplitSize(20_000))
            .records();
    PCollection<Ticket> tickets =
        pipeline.apply("Tickets", TicketIO.read().from(files.tickets().toString())).records();
    PCollection<Airport> airports =
        pipeline.apply("Airports", AirportIO.read().from(files.airports().toString())).records();

    write(
        folder,
        flights.apply(
            "By aircraft",
            FlightStats.by(Flight::tailNumber)
                .withDelayThreshold(Duration.ofMinutes(20))
                .withSeats(150)),
        rows ->
            Table.largestFirst("by_aircraft", rows, FlightSummary::flights)
                .column("tail_number", String.class, KV::getKey)
                .columns(FlightSummary.class, KV::getValue));
    write(
        folder,
        tickets.apply(TicketStats.by(Ticket::route)),
        rows ->
            Table.largestFirst("tickets_by_route", rows, TicketSummary::tickets)
                .columns(Route.class, KV::getKey)
                .columns(TicketSummary.class, KV::getValue));
    PAssert.that(
            flights
                .apply(TopDelays.by(Flight::flightDate))
                .apply(
                    FlatMapElements.into(TypeDescriptors.strings()).via(LibraryAgreesTest::ranks)))
        .containsInAnyOrder(
            command.rows("worst_delays", "flight_date", "rank", "carrier", "flight_number"));
    PAssert.that(
            flights
                .apply(JoinAirports.on(Flight::origin, airports))
                .apply(
                    MapElements.into(TypeDescriptors.strings())
                        .via(pair ->
                            pair.getValue() == null
                                ? pair.getKey().origin()
                                : pair.getValue().name()))
                .apply(Count.perElement())
                .apply(
                    "Format",
                    MapElements.into(TypeDescriptors.strings())
                        .via(n -> n.getKey() + "|" + n.getValue())))
        .containsInAnyOrder(
            Stream.concat(
                    command.rows("airport_traffic", "name", "departures").stream()
                        .filter(row -> !row.endsWith("|0")),
                    command.rows("unknown_origins", "origin", "flights").stream())
                .toList());
    pipeline.run().waitUntilFinish();

    assertThat(
        Tables.differences(
            command.output(), Path.of(folder), List.of("by_aircraft", "tickets_by_route")),
        is(empty()));
  }

  @Test
  void anInputIsJudgedAsAWhole() throws IOException {
    Files.writeString(scratch.resolve("a.csv"), "date,arr_delay,cancelled\n05/04/2019,0,0\n");
    Files.writeString(
        scratch.resolve("b.csv"),
        "date,cancelled\n" + "05/04/2019,1\n".repeat(400) + "27/03/2019,0\n");
    Pipeline pipeline = Pipeline.create();
    PAssert.that(
            pipeline
                .apply(FlightIO.read().from(scratch.toString()).withSplitSize(1000))
                .records()
                .apply(Reshuffle.viaRandomKey())
                .apply(FlightStats.by(Flight::flightDate))
                .apply(
                    MapElements.into(TypeDescriptors.strings())
                        .via(day ->
                            day.getKey()
                                + "|"
                                + day.getValue().flights()
                                + "|"
                                + day.getValue().onTimePct())))
        .containsInAnyOrder("2019-04-05|401|100.0", "2019-03-27|1|null");
    pipeline.run().waitUntilFinish();
  }

  private static List<String> ranks(KV<LocalDate, List<Flight>> day) {
    List<String> rows = new ArrayList<>();
    for (Flight flight : day.getValue()) {
      rows.add(
          day.getKey()
              + "|"
              + (rows.size() + 1)
              + "|"
              + flight.carrier()
              + "|"
              + flight.flightNumber());
    }
    return rows;
  }

  private static <R> void write(
      String folder, PCollection<R> rows, SerializableFunction<List<R>, Table<?>> table) {
    PAssert.that(rows)
        .satisfies(all -> {
          try {
            TableFiles.write(
                table.apply(StreamSupport.stream(all.spliterator(), false).toList()),
                folder,
                Format.CSV);
            return null;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
