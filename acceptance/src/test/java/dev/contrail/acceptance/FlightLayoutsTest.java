package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Flight files whose rows or columns are easy to take for something else. */
class FlightLayoutsTest {
  private static final String ARRIVALS =
      """
      Detailed Statistics Arrivals
      Destination Airport: Aville, CO: Aville Field (QQA)
      Day(s): 1, 2, 3, 4, 5, 6, 7

      Carrier Code,Date (MM/DD/YYYY),Origin Airport,Actual Arrival Time,Actual Elapsed Time (Minutes),Arrival Delay (Minutes),Taxi-In time (Minutes)
      "XX","01/02/2022","ATL","17:10","120","0","5"
      "XX","01/02/2022","ATL","00:00","0","0","0"
      "XX","01/02/2022","ATL","23:10","0","0","7"
      "XX","01/02/2022","ATL","18:10","130","30","9"

       SOURCE: Bureau of Transportation Statistics
      """;

  @TempDir Path scratch;

  private Run runCase(String name, String... flags) throws IOException {
    return Run.flights(scratch, Cases.getPath(name), flags);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delay-cause-summary.csv", "t100-summary.csv"})
  void monthlyTotalsAreRefusedInEveryFormat(String name) throws IOException {
    runCase(name).refused(name, "monthly totals", "sql --table");
    for (String copy : List.of("copy.parquet", "copy.jsonl")) {
      Run.convert(Cases.getPath(name), scratch.resolve(copy)).succeeded();
      Run.flights(scratch, scratch.resolve(copy)).refused(copy, "monthly totals");
    }
    Run query = Run.sql("select count(*) > 1 from t", "--table=t=" + Cases.getPath(name));
    assertThat(query.lines().getLast(), is("true"));
  }

  @Test
  void aFlightWithNoDepartureIsCancelled() throws IOException {
    assertThat(
        runCase("no-departure-time.csv")
            .rows("overview", "cancelled", "on_time_pct", "distance_total"),
        contains("1|50|700"));
    Run query =
        Run.sql(
            "select count_if(cancelled) from flights",
            "--flights=" + Cases.getPath("no-departure-time.csv"));
    assertThat(query.lines().getLast(), is("1"));
  }

  @Test
  void aFlightWithADelayOrAnUnreadableOneIsNotCancelled() throws IOException {
    Run run =
        Run.onText(
            scratch, "origin,dep_time,dep_delay\nEWR,,5\nEWR,601,\nEWR,,?\nEWR,1,1\nEWR,,\n");
    assertThat(run.rows("overview", "flights", "cancelled"), contains("5|1"));
  }

  @Test
  void aRowOfDashesIsNoFlight() throws IOException {
    Run run =
        Run.onText(scratch, "origin,flight,dep_time,dep_delay\n-,-,,\nEWR,1,601,1\nEWR,2,602,2\n");
    assertThat(run.rows("overview", "flights", "cancelled"), contains("2|0"));
    assertThat(run.rows("rejected", "line", "reason"), contains("2|no value can be read"));
  }

  /** Spark omits the keys of nulls, and sorts those rows first. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3000})
  void jsonRowsThatOmitTheirDepartureAreCancelled(int count) throws IOException {
    Path file =
        Files.writeString(
            scratch.resolve("flights.jsonl"),
            "{\"origin\":\"EWR\",\"distance\":700}\n".repeat(count)
                + "{\"origin\":\"EWR\",\"distance\":700,\"dep_time\":601,\"dep_delay\":1,\"arr_delay\":2}\n"
                    .repeat(count));
    assertThat(
        Run.flights(scratch, file, "--splitSize=50000")
            .rows("overview", "cancelled", "on_time_pct"),
        contains(count + "|50"));
  }

  @Test
  void theOperatingCarrierIsReadFromEachLayout() throws IOException {
    assertThat(
        runCase("two-carrier-layouts", "--carrier=DL").rows("overview", "flights"), contains("3"));
  }

  @Test
  void aCarrierCodeIsPreferredToItsName() throws IOException {
    Run run = runCase("airline-name-and-code.csv", "--carrier=XX");
    assertThat(run.rows("worst_delays", "carrier", "flight_number"), contains("XX|15"));
    assertThat(run.rows("by_state", "state"), contains("CO"));
    assertThat(run.rows("delay_causes", "carrier_minutes", "nas_minutes"), contains("20|15"));
  }

  @Test
  void zerosInTheArrivalsExportAreCancellationsAndDiversions() throws IOException {
    Run run = Run.onText(scratch, ARRIVALS);
    assertThat(
        run.rows(
            "overview",
            "flights",
            "cancelled",
            "diverted",
            "on_time_pct",
            "arr_delay_avg",
            "taxi_in_avg"),
        contains("4|1|1|25|15|7"));
    assertThat(run.rows("by_route", "origin", "destination"), contains("ATL|QQA"));
    assertThat(run.counts(), contains("4|4|0|0|0"));
    assertThat(run.err(), not(containsString("--dateOrder")));
  }

  @Test
  void joinedExportsOfTwoAirportsAreRefused() throws IOException {
    Run.onText(scratch, ARRIVALS + ARRIVALS.replace("(QQA)", "(QQB)"))
        .refused("line 13", "another airport");
  }

  @Test
  void aHeaderGivesTheUnitAndTheDateOrder() throws IOException {
    Run run =
        Run.onText(
            scratch,
            "Date (DD/MM/YYYY),Distance (km),Departure delay [s],Taxi out (laps)\n03/04/2019,1609.344,90,2\n");
    assertThat(
        run.rows("overview", "first_date", "distance_total", "dep_delay_avg", "taxi_out_avg"),
        contains("2019-04-03|1000|1.5|"));
  }

  @Test
  void aDateWithoutAYearCanBeLeftOut() throws IOException {
    runCase("date-without-year.csv").refused("02031415", "--columns=flight_date= ");
    assertThat(
        runCase("date-without-year.csv", "--columns=flight_date=")
            .rows("overview", "flights", "dep_delay_total", "first_date"),
        contains("2|17|"));
  }

  @Test
  void aColumnNamedDelayIsNoMinutesInAnotherLayout() throws IOException {
    Run.onText(scratch, "Airline,Flight,Length,Delay\nCO,269,205,1\n")
        .refused("expected a measure");
  }

  @Test
  void theFlagThatARefusalShowsReadsTheFile() throws IOException {
    Run refused = runCase("unknown-headers.csv");
    refused.refused("unknown-headers.csv");
    String flag = refused.err().substring(refused.err().indexOf("--columns=")).strip();
    assertThat(
        runCase("unknown-headers.csv", flag)
            .rows("overview", "distance_total", "dep_delay_avg", "arr_delay_avg"),
        contains("700|5|2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Tag,Von,Minuten\n", "1,2,3\n"})
  void columnsAreMappedByPosition(String header) throws IOException {
    Run run =
        Run.onText(
            scratch,
            header + "2019-03-04,DEN,2\n2019-03-05,BOI,3\n2019-03-05,BOI,1\n",
            "--columns=flight_date=1,origin=2,dep_delay=3");
    assertThat(run.rows("overview", "flights", "dep_delay_total"), contains("3|6"));
  }

  @Test
  void aPositionPastTheLastColumnIsRefused() throws IOException {
    Run.onText(scratch, "DEN,2\nBOI,3\n", "--columns=origin=1,dep_delay=2,distance=3")
        .refused("no file has a column 3");
  }

  @Test
  void serialNumbersAreRefusedAsSuch() throws IOException {
    Run.onText(scratch, "FL_DATE,ORIGIN,DEP_DELAY\n43466,DEN,1\n43467,DEN,2\n")
        .refused("flights.csv", "serial numbers", "43466");
  }
}
