package dev.contrail.acceptance;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import dev.contrail.benchmarks.DuckDb;
import dev.contrail.benchmarks.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Public files as people published them. Runs with {@code -Dcontrail.data=FOLDER}. */
@EnabledIfSystemProperty(named = "contrail.data", matches = ".+")
class RealFilesTest {
  private static final Path DATA = Path.of(System.getProperty("contrail.data", "."));
  private static final Path KAGGLE = DATA.resolve("flights/kaggle2015-jan1-4-superset.csv.gz");

  @TempDir Path scratch;

  static List<String> flightFiles() throws IOException {
    try (Stream<Path> files = Files.list(DATA.resolve("flights"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(
              name -> name.matches(".*\\.(csv|jsonl|zip|gz|bz2|zst)") && !name.contains("ids-only"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("flightFiles")
  void aFlightFileGivesItsKnownOverview(String name) throws IOException {
    List<List<String>> known = Tables.read(DATA, "expected-overview");
    List<String> expected =
        known.stream().filter(row -> name.startsWith(row.getFirst())).findFirst().orElseThrow();
    if (name.startsWith("nycflights13")) {
      // It has no cancelled column, but every row has a departure time.
      expected = new ArrayList<>(expected);
      expected.set(known.getFirst().indexOf("cancelled"), "0");
    }
    Run run = Run.flights(scratch, DATA.resolve("flights").resolve(name), "--splitSize=100000");

    for (int column = 1; column < expected.size(); column++) {
      String header = known.getFirst().get(column);
      String actual = run.rows("overview", header).getFirst();
      if (expected.get(column).contains(".")) {
        assertThat(
            header,
            Double.parseDouble(actual),
            closeTo(Double.parseDouble(expected.get(column)), 0.000051));
      } else {
        assertThat(header, actual, is(expected.get(column)));
      }
    }
    assertThat(run.rows("rejected", "line"), is(empty()));
  }

  @Test
  void everyLayoutInOneRunAddsUp() throws IOException {
    List<List<String>> known = Tables.read(DATA, "expected-overview").stream().skip(1).toList();

    String files =
        known.stream()
            .map(row -> DATA.resolve("flights").resolve(row.get(0)).toString())
            .collect(joining(","));
    long flights = known.stream().mapToLong(row -> Long.parseLong(row.get(1))).sum();
    long delayed = known.stream().mapToLong(row -> Long.parseLong(row.get(4))).sum();
    assertThat(
        Run.flights(scratch, files).rows("overview", "flights", "delayed"),
        contains(flights + "|" + delayed));
  }

  @ParameterizedTest
  @MethodSource("flightFiles")
  void aCopyOfAFlightFileGivesTheSameTables(String name) throws IOException {
    Path file = DATA.resolve("flights").resolve(name);
    String encoding = "--encoding=" + (name.contains("h2o") ? "ISO-8859-1" : "UTF-8");

    Run.convert(file, scratch.resolve("copy.parquet"), encoding).succeeded();

    Run.flights(scratch, scratch.resolve("copy.parquet"))
        .hasResultsOf(Run.flights(scratch, file, encoding));
  }

  @ParameterizedTest
  @CsvSource({"bts-prezip-200.parquet, ''", "expo2008-spark-parquet, /*/*/*.parquet"})
  void aParquetFileGivesTheTablesOfDuckDbsCsvOfIt(String name, String parts) throws Exception {
    Path file = DATA.resolve("flights").resolve(name);
    Oracle.rows(
        "copy (select columns(*)::varchar from '"
            + file
            + parts
            + "') to '"
            + scratch
            + "/duck.csv'");

    Run.flights(scratch, file).hasResultsOf(Run.flights(scratch, scratch.resolve("duck.csv")));
  }

  /** The figures are those of pyarrow and pandas. */
  @Test
  void anOrcFileOfAnotherWriterIsRead() throws IOException {
    Run run = Run.flights(scratch, DATA.resolve("flights/bts-2014-pinot.orc"));

    assertThat(
        run.rows("overview", "flights", "first_date", "last_date", "dep_delay_avg", "cancelled"),
        contains("19492|2014-01-01|2014-01-31|19.375813|1402"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "orc", "parquet"})
  void theSummariesAreOneTableInFourFormats(String format) throws Exception {
    Run.convert(DATA.resolve("summaries/2010-summary." + format), scratch.resolve("copy.parquet"))
        .succeeded();

    String columns = "select DEST_COUNTRY_NAME, ORIGIN_COUNTRY_NAME, count from '";
    Oracle.assertSameRows(
        columns + DATA + "/summaries/2010-summary.csv'", columns + scratch + "/copy.parquet'");
  }

  @Test
  void aFileOfAirportIdsIsRefused() throws IOException {
    Run.flights(scratch, DATA.resolve("flights/bts-picker-ids-only-month.zip"))
        .refused("only numeric airport ids");
  }

  @ParameterizedTest
  @CsvSource({
    "capitalone-Airport_Codes.csv.zip, 55369, AUS|large_airport|US",
    "ourairports-world.csv.gz, 85253, WDH|large_airport|NA",
    "expo-airports.csv, 3376, DBN||US"
  })
  void anAirportListLosesNoRow(String name, int rows, String airport) throws IOException {
    Run run = Run.flights(scratch, KAGGLE, "--airports=" + DATA.resolve("airports").resolve(name));
    assertThat(run.counts(), hasItem(rows + "|" + rows + "|0|0|0"));
    assertThat(run.rows("airport_traffic", "iata", "type", "country"), hasItem(airport));
    assertThat(
        run.rows("airport_traffic", "iata", "latitude", "longitude", "departures").getFirst(),
        matchesPattern("ATL\\|33\\.6\\d*\\|-84\\.4\\d*\\|3202"));
  }

  @ParameterizedTest
  @CsvSource({
    "db1b-ticket-2001q1-r.csv, null::varchar, RoundTrip = 1, 'if(DollarCred = 0 or BulkFare = 1, null, ItinFare)', 2",
    "db1b-market-pandas.csv, Dest, false, 'if(BulkFare = 1, null, MktFare)', 3"
  })
  void surveyTicketsEqualTheOracle(
      String name, String destination, String roundTrip, String fare, int tableCount)
      throws Exception {
    Path file = DATA.resolve("tickets").resolve(name);
    Run run = Run.flights(scratch, KAGGLE, "--tickets=" + file).succeeded();
    List<String> tables =
        Tables.names(run.output()).stream().filter(t -> t.startsWith("tickets")).toList();
    try (DuckDb oracle = new DuckDb(Run.ROOT.resolve("spec"))) {
      oracle.set("tickets", file);
      oracle.execute(
          """
          create table ticket as
          select Origin as origin, %s as destination, OriginState as origin_state, %s as round_trip,
                 Passengers as passengers, %s as fare
          from read_csv(getvariable('tickets'))\
          """
              .formatted(destination, roundTrip, fare));
      oracle.define("tickets.sql");
      oracle.write(scratch, tables);
    }
    assertThat(tables, hasSize(tableCount));
    assertThat(Tables.differences(scratch, run.output(), tables), is(empty()));
  }

  @Test
  void publicFilesGiveRoutesAndTheirAssumptions() throws Exception {
    Path flights = DATA.resolve("flights/nycflights13-openintro-sample.csv");
    Path bts = DATA.resolve("flights/bts-prezip-2023-08-filtered.csv");
    Path market = DATA.resolve("tickets/db1b-market-pandas.csv");
    Path airports = DATA.resolve("airports/ourairports-world.csv.gz");
    Run run = routes(bts + "," + flights, market, airports);
    List<String> tables = List.of("routes", "busiest_routes", "excluded");
    try (DuckDb oracle = new DuckDb(Run.ROOT.resolve("spec"))) {
      oracle.execute(
          """
          create table flight as
          select FlightDate as flight_date, Origin as origin, Dest as destination, DepDelay as dep_delay, ArrDelay as arr_delay,
                 Cancelled = 1 as cancelled, Diverted = 1 as diverted, Distance as distance, null::double as occupancy from '%s'
          union all by name select origin, dest as destination, dep_delay, arr_delay, distance from '%s';
          create table ticket as
          select Origin as origin, Dest as destination, false as round_trip, Passengers as passengers, if(BulkFare = 1, null, MktFare) as fare,
                 MktCoupons > 1 as connecting from '%s';
          create table airport as select iata_code as iata, type, iso_country as country from '%s'\
          """
              .formatted(bts, flights, market, airports));
      oracle.define("airports.sql", "routes.sql");
      oracle.write(scratch, tables);
    }
    assertThat(Tables.differences(scratch, run.succeeded().output(), tables), is(empty()));
    assertThat(run.rows("routes", "tickets"), hasItem(not("0")));
    assertThat(
        run.out(),
        allOf(containsString("no known occupancy"), containsString("two one-way fares")));
    routes(bts, DATA.resolve("tickets/db1b-ticket-2001q1-r.csv"), airports)
        .refused("have no destination", "market file");
    routes(bts, market, DATA.resolve("airports/expo-airports.csv")).refused("have no type");
  }

  private Run routes(Object flights, Path tickets, Path airports) throws IOException {
    return Run.command(
        "routes",
        scratch,
        List.of("--flights=" + flights, "--tickets=" + tickets, "--airports=" + airports));
  }

  @Test
  void realReadingsEqualTheOracle() throws Exception {
    Path folder = DATA.resolve("sensors");
    Run run = Run.sensors(scratch, folder, "--splitSize=50000");
    try (DuckDb oracle = new DuckDb(Run.ROOT.resolve("spec"))) {
      oracle.set("readings", folder.resolve("*.csv"));
      oracle.execute(
"""
create table reading as
select if(own < 946684800000, Arrival_Time::bigint, own) as ms, Device as device, Model as model, "User" as "user",
       nullif(gt, 'null') as activity, sqrt(x::double ** 2 + y::double ** 2 + z::double ** 2) as magnitude
from (select *, Creation_Time::decimal(38, 0)::bigint // 1000000 as own
      from read_csv(getvariable('readings'), all_varchar = true, union_by_name = true))\
""");
      oracle.define("sensors.sql");
      oracle.write(scratch, oracle.tables());
    }
    SensorOracle.assertGives(scratch, run);
    assertThat(run.findings(), contains("event_time|repaired|3110|834231752000"));
  }
}
