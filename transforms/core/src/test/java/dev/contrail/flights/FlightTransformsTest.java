package dev.contrail.flights;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.contrail.RefusedException;
import dev.contrail.airports.Airport;
import dev.contrail.airports.AirportIO;
import dev.contrail.airports.JoinAirports;
import dev.contrail.beam.RecordSchema;
import dev.contrail.io.Audit;
import dev.contrail.io.FileReport;
import dev.contrail.io.Parsed;
import dev.contrail.io.ReadRecords;
import dev.contrail.io.Rejected;
import dev.contrail.io.layout.Finding;
import dev.contrail.routes.JoinRoutes;
import dev.contrail.tickets.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.schemas.transforms.Select;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.CalendarWindows;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.DateTimeConstants;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The transforms as another pipeline would use them, with the runner's own checks on. */
class FlightTransformsTest {
  private static final String HEADER = "FL_DATE,OP_CARRIER,ORIGIN,DEST,DEP_DELAY";
  private static final List<String> ROWS =
      List.of(
          "2019-03-03,AA,DEN,PHX,20",
          "2019-03-04,AA,DEN,PHX,40",
          "3/5/19,AA,XXX,DEN,****",
          "2019-03-05,,AUS,DEN,-2",
          "2019-03-05,AA",
          "NA,DL,,DEN,1");

  private final Pipeline pipeline = Pipeline.create();
  @TempDir Path scratch;

  @AfterEach
  void run() {
    assertThat(pipeline.run().waitUntilFinish(), is(PipelineResult.State.DONE));
  }

  @Test
  void readingAccountsForEveryRow() throws IOException {
    Parsed<Flight> parsed = pipeline.apply(read().withSplitSize(10));
    PAssert.thatSingleton(parsed.records().apply(Count.globally())).isEqualTo(5L);
    PAssert.that(parsed.rejected())
        .containsInAnyOrder(
            new Rejected(
                scratch + "/f.csv", 6L, "too few fields: 2 instead of 5", "2019-03-05,AA"));
    PAssert.that(parsed.findings())
        .containsInAnyOrder(
            new Finding("dep_delay", "unreadable", 1, "****"),
            new Finding("flight_date", "repaired", 1, "3/5/19"));
  }

  @Test
  void flightsFallIntoTheWindowsOfTheirDates() throws IOException {
    PCollection<KV<String, FlightSummary>> weekly =
        pipeline
            .apply(read())
            .records()
            .apply(Window.into(CalendarWindows.weeks(1, DateTimeConstants.MONDAY)))
            .apply(
                FlightStats.by(Flight::carrier)
                    .withDelayThreshold(java.time.Duration.ofMinutes(30)));
    PCollection<String> lines = describe(weekly);
    PAssert.that(lines)
        .containsInAnyOrder("AA 1 0 20.0", "AA 2 1 40.0", "null 1 0 -2.0", "DL 1 0 1.0");
    PAssert.that(lines)
        .inWindow(
            new IntervalWindow(Instant.parse("2019-03-04T00:00:00Z"), Duration.standardDays(7)))
        .containsInAnyOrder("AA 2 1 40.0", "null 1 0 -2.0");
  }

  @Test
  void anUnboundedStreamOfLinesIsParsedAndWindowed() {
    Instant start = new Instant(0);
    Duration minute = Duration.standardMinutes(1);
    TestStream<String> stream =
        TestStream.create(StringUtf8Coder.of())
            .advanceWatermarkTo(start)
            .addElements(
                HEADER, ROWS.get(0), "", ROWS.get(2), ROWS.get(4), "27/03/2019,AA,DEN,PHX,1")
            .advanceWatermarkTo(start.plus(minute))
            .addElements(ROWS.get(1))
            .advanceWatermarkToInfinity();
    Parsed<Flight> parsed =
        pipeline
            .apply(stream)
            .apply(Window.into(FixedWindows.of(minute)))
            .apply(FlightIO.parse(HEADER));

    PCollection<String> lines = describe(parsed.records().apply(FlightStats.by(Flight::carrier)));
    PAssert.that(lines)
        .inWindow(new IntervalWindow(start, minute))
        .containsInAnyOrder("AA 2 1 20.0");
    PAssert.that(lines)
        .inWindow(new IntervalWindow(start.plus(minute), minute))
        .containsInAnyOrder("AA 1 1 40.0");
    PAssert.that(
            parsed
                .rejected()
                .apply(MapElements.into(TypeDescriptors.strings()).via(Rejected::text)))
        .containsInAnyOrder("2019-03-05,AA", "27/03/2019,AA,DEN,PHX,1");
    PAssert.that(
            parsed
                .findings()
                .apply(
                    "Examples", MapElements.into(TypeDescriptors.strings()).via(Finding::example)))
        .containsInAnyOrder("****", "3/5/19");
  }

  @Test
  void aKeyMayBeOfManyTypes() throws IOException {
    PCollection<Flight> flights =
        pipeline.apply(read().where(f -> "DEN".equals(f.origin()))).records();
    PAssert.that(describe(flights.apply("Route", FlightStats.by(Flight::route))))
        .containsInAnyOrder("Route[origin=DEN, destination=PHX] 2 2 30.0");
    PAssert.that(
            describe(flights.apply("Weekday", FlightStats.by(f -> f.flightDate().getDayOfWeek()))))
        .containsInAnyOrder("SUNDAY 1 1 20.0", "MONDAY 1 1 40.0");
    FlightStats<List<String>> byList = FlightStats.by(f -> List.of(f.carrier()));
    PAssert.that(
            describe(
                flights.apply("List", byList.withKeyCoder(ListCoder.of(StringUtf8Coder.of())))))
        .containsInAnyOrder("[AA] 2 2 30.0");
  }

  @Test
  void recordsWorkWithBeamsSchemaTransforms() throws IOException {
    PCollection<LocalDate> dates =
        pipeline
            .apply(read())
            .records()
            .apply(
                org.apache.beam.sdk.schemas.transforms.Filter.<Flight>create()
                    .whereFieldName("dep_delay", (Double delay) -> delay != null && delay > 30))
            .apply(Select.fieldNames("flight_date"))
            .apply(
                MapElements.into(TypeDescriptor.of(LocalDate.class)).via(row -> row.getValue(0)));
    PAssert.that(dates).containsInAnyOrder(LocalDate.of(2019, 3, 4));
  }

  @Test
  void topDelaysRankOnlyKnownDelays() throws IOException {
    PCollection<String> top =
        pipeline
            .apply(read())
            .records()
            .apply(TopDelays.by(Flight::destination).withLimit(1))
            .apply(
                MapElements.into(TypeDescriptors.strings())
                    .via(g -> g.getKey() + g.getValue().stream().map(Flight::depDelay).toList()));
    PAssert.that(top).containsInAnyOrder("PHX[40.0]", "DEN[1.0]");
  }

  @Test
  void theJoinKeepsEveryFlightOnce() throws IOException {
    Path file =
        Files.writeString(
            scratch.resolve("a.csv"),
            "iata,name,type\nAUS,Mueller,closed\nAUS,Bergstrom,large_airport\nDEN,Denver,\n0,Strip,\n");
    PCollection<Airport> airports =
        pipeline.apply("Airports", AirportIO.read().from(file.toString())).records();
    PAssert.that(
            airports.apply(
                "Codes",
                MapElements.into(TypeDescriptors.strings()).via(a -> a.iata() + " " + a.name())))
        .containsInAnyOrder("null Mueller", "AUS Bergstrom", "DEN Denver", "null Strip");

    PCollection<String> names =
        pipeline
            .apply(read())
            .records()
            .apply(Window.into(FixedWindows.of(Duration.standardDays(1))))
            .apply(JoinAirports.on(Flight::origin, airports))
            .apply(
                MapElements.into(TypeDescriptors.strings())
                    .via(p -> p.getValue() == null ? "none" : p.getValue().name()));
    PAssert.that(names).containsInAnyOrder("Denver", "Denver", "Bergstrom", "none", "none");
  }

  @Test
  void routesAreNotJoinedAcrossPanes() {
    Pipeline other = Pipeline.create();
    Trigger early = Repeatedly.forever(AfterPane.elementCountAtLeast(1));
    PCollection<Flight> flights =
        other.apply("Flights", Create.empty(RecordSchema.coder(Flight.class)));
    PCollection<Ticket> tickets =
        other.apply("Tickets", Create.empty(RecordSchema.coder(Ticket.class)));
    PCollection<Airport> airports =
        other.apply("Airports", Create.empty(RecordSchema.coder(Airport.class)));
    PCollection<Flight> flightPanes =
        flights.apply(
            "Flight panes", Window.<Flight>configure().triggering(early).discardingFiredPanes());
    PCollection<Ticket> ticketPanes =
        tickets.apply(
            "Ticket panes", Window.<Ticket>configure().triggering(early).accumulatingFiredPanes());
    assertThrows(
        RefusedException.class,
        () -> flightPanes.apply("First", JoinRoutes.with(tickets, airports)));
    assertThrows(
        RefusedException.class,
        () -> flights.apply("Second", JoinRoutes.with(ticketPanes, airports)));
  }

  @Test
  void anyCombineFnRunsOnTheFastPath() throws IOException {
    Files.write(scratch.resolve("g.csv"), List.of(HEADER, ROWS.getFirst()));
    PCollection<KV<Audit, Long>> count =
        pipeline.apply(
            read().from(scratch.toString()).withSplitSize(40).combine(Count.combineFn()));
    PAssert.that(
            count.apply(
                MapElements.into(TypeDescriptors.strings())
                    .via(c ->
                        c.getValue()
                            + " of "
                            + c.getKey().files().stream().map(FileReport::rowsRead).toList())))
        .containsInAnyOrder("6 of [6, 1]");
  }

  @Test
  void aBadConfigurationFailsWhileThePipelineIsBuilt() {
    assertThrows(
        RefusedException.class,
        () -> Pipeline.create().apply(FlightIO.read().from(scratch + "/none.csv")));
    assertThrows(
        RefusedException.class,
        () -> Pipeline.create().apply(Create.of("")).apply(FlightIO.parse("a,b")));
    assertThrows(
        IllegalArgumentException.class, () -> FlightIO.read().withColumns(Map.of("gate", "Gate")));
    assertThrows(
        IllegalArgumentException.class, () -> FlightStats.by(Flight::carrier).withSeats(0));
    assertThrows(
        IllegalArgumentException.class,
        () -> Pipeline.create().apply(read()).records().apply(FlightStats.by(Flight::depDelay)));
  }

  private ReadRecords<Flight> read() throws IOException {
    Path file =
        Files.writeString(scratch.resolve("f.csv"), HEADER + "\n" + String.join("\n", ROWS));
    return FlightIO.read().from(file.toString());
  }

  /** The key, the flights, the delayed ones and the mean delay. */
  private static <K> PCollection<String> describe(PCollection<KV<K, FlightSummary>> groups) {
    return groups.apply(
        "Describe " + groups.getName(),
        MapElements.into(TypeDescriptors.strings())
            .via(g ->
                g.getKey()
                    + " "
                    + g.getValue().flights()
                    + " "
                    + g.getValue().delayed()
                    + " "
                    + g.getValue().depDelayAvg()));
  }
}
