package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public files in the known layouts. Runs with {@code -Dcontrail.data=DIRECTORY}. */
@EnabledIfSystemProperty(named = "contrail.data", matches = ".+")
class RealLayoutsTest {
  private static final Path LAYOUTS = Path.of(System.getProperty("contrail.data", "."), "layouts");

  @TempDir Path scratch;

  @Test
  void totalsAndCouponsAreRefused() throws IOException {
    Run.flights(scratch, LAYOUTS.resolve("t100-segment-2011.csv"))
        .refused("T-100 segment", "sql --table");
    Run.flights(
            scratch,
            Cases.getPath("flights.csv"),
            "--tickets=" + LAYOUTS.resolve("db1b-coupon-2001q1.csv"))
        .refused("DB1B coupon");
  }

  @Test
  void nycflights13HasItsCancellations() throws Exception {
    Path file = LAYOUTS.resolve("nycflights13-february.csv.gz");
    Run run = Run.flights(scratch, file);
    assertThat(run.rows("overview", "cancelled"), contains("1261"));
    assertThat(run.out(), containsString("72.4% arrived"));
    Oracle.assertSameRows(
        "select make_date(year, month, day), count_if(dep_time is null)::bigint from '"
            + file
            + "' group by 1",
        "select flight_date, cancelled from '" + run.output() + "/by_date.csv'");
  }

  @Test
  void theMarketingCarrierDownloadHasACarrier() throws IOException {
    assertThat(
        Run.flights(scratch, LAYOUTS.resolve("bts-marketing-2025.csv"), "--carrier=DL")
            .rows("overview", "flights"),
        contains("9"));
  }

  @Test
  void theDetailedStatisticsExportEqualsTheOracle() throws Exception {
    Path file = LAYOUTS.resolve("bts-detailed-departures.csv");
    Run run = Run.flights(scratch, file);
    assertThat(run.counts(), contains("3210|3210|0|0|0"));
    assertThat(run.findings(), is(empty()));
    assertThat(run.rows("by_origin", "origin", "cancelled", "diverted"), contains("GRR|41|2"));
    assertThat(run.rows("by_state", "state"), contains("MI"));
    Oracle.assertSameRows(
        """
        select left("Scheduled departure time", 2)::bigint, count(*),
               round(avg("Departure delay (Minutes)"::double) filter ("Wheels-off time" <> '00:00'), 6)
        from read_csv('%s', skip = 7, header = true, all_varchar = true, ignore_errors = true) group by 1\
        """
            .formatted(file),
        "select hour, flights, dep_delay_avg from '" + run.output() + "/by_hour.csv'");
    assertThat(
        Run.sql("select count(*) from t", "--table=t=" + file).lines().getLast(), is("3210"));
  }

  @ParameterizedTest
  @CsvSource({
    "nycflights13-airports.csv, 1458, DEN||5431",
    "openflights-airports.dat, 7698, DEN|US|5431"
  })
  void anAirportListHasOneRowForEachCode(String name, int rowCount, String denver)
      throws IOException {
    Run run =
        Run.flights(scratch, Cases.getPath("flights.csv"), "--airports=" + LAYOUTS.resolve(name));
    assertThat(run.counts(), hasItem(rowCount + "|" + rowCount + "|0|0|0"));
    assertThat(run.rows("airport_traffic", "iata", "country", "elevation_ft"), hasItem(denver));
    List<String> codes = run.rows("airport_traffic", "iata");
    assertThat(codes.stream().distinct().toList(), is(codes));
  }

  @Test
  void phyphoxCountsFromTheOrigin() throws IOException {
    Run run = Run.sensors(scratch, LAYOUTS.resolve("phyphox-accelerometer.csv"));
    assertThat(
        run.rows("tumbling", "window_start", "events"), contains("1970-01-01T00:00:00.000Z|6070"));
    assertThat(run.err(), containsString("--timeOrigin"));
  }
}
