package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tables of the DOT's ticket surveys, and lists of airports. */
class TicketLayoutsTest {
  @TempDir Path scratch;

  private Run runFlights(String flag, Object file) throws IOException {
    return Run.flights(scratch, Cases.getPath("flights.csv"), "--" + flag + "=" + file);
  }

  private Run runRoutes(Path tickets) throws IOException {
    return Run.command(
        "routes",
        scratch,
        List.of(
            "--flights=" + Cases.getPath("flights.csv"),
            "--airports=" + Cases.getPath("airports.csv"),
            "--tickets=" + tickets,
            "--minTickets=1"));
  }

  @Test
  void couponsAreRefused() throws IOException {
    runFlights("tickets", Cases.getPath("db1b-coupon.csv"))
        .refused("db1b-coupon.csv", "DB1B coupon");
    runRoutes(Cases.getPath("db1b-coupon.csv")).refused("db1b-coupon.csv", "DB1B coupon");
  }

  @Test
  void ticketAndMarketFilesAreNotPooled() throws IOException {
    runFlights("tickets", Cases.getPath("db1b-both"))
        .refused("ticket.csv", "market.csv", "same trips");
    Run.sql("select count(*) from tickets", "--tickets=" + Cases.getPath("db1b-both"))
        .refused("same trips");
  }

  @Test
  void routesReadsOnlyTheMarketFileOfASurvey() throws IOException {
    Path survey = Files.createDirectory(scratch.resolve("survey"));
    for (String name : List.of("db1b-both/market.csv", "db1b-both/ticket.csv", "db1b-coupon.csv")) {
      Files.copy(Cases.getPath(name), survey.resolve(Path.of(name).getFileName()));
    }
    Run run = runRoutes(survey);
    assertThat(run.rows("routes", "tickets", "round_trip_fare"), contains("2|400"));
    assertThat(
        run.err(),
        allOf(
            containsString("skipped: " + survey.resolve("ticket.csv")),
            containsString("skipped: " + survey.resolve("db1b-coupon.csv"))));
    assertThat(run.rows("assumptions", "assumption"), not(hasItem("other period")));
  }

  @Test
  void db1cMarketsAreRead() throws IOException {
    assertThat(
        runFlights("tickets", Cases.getPath("db1c-market.csv"))
            .rows("tickets_overview", "tickets", "round_trips", "fare_avg"),
        contains("1|0|180.5"));
  }

  @Test
  void faresThatAreNotCredibleOrBulkAreUnknown() throws IOException {
    Path file = scratch.resolve("tickets.csv");
    Files.writeString(
        file, Files.readString(Cases.getPath("db1b-not-credible.csv")) + "3,DEN,1,1,1,7,1\n");
    Run run = runFlights("tickets", file);
    assertThat(run.rows("tickets_overview", "tickets", "fare_avg"), contains("3|400"));
    assertThat(run.findings(), contains("fare|bulk fare|1|7", "fare|not credible|1|99999"));
    assertThat(
        Run.sql("select avg(fare) from tickets", "--tickets=" + file).lines().getLast(), is("400"));
  }

  @Test
  void aConnectingItineraryPricesNoRoute() throws IOException {
    Run run = runRoutes(Cases.getPath("db1b-connection.csv"));
    assertThat(run.rows("routes", "tickets", "round_trip_fare"), contains("1|200"));
    assertThat(
        run.rows("excluded", "input", "reason", "rows"),
        contains("tickets|connecting itinerary|1"));
    assertThat(
        run.rows("assumptions", "note"),
        hasItem(containsString("(2022 Q3) are of another period than the flights (2019 Q1)")));

    Path copy = scratch.resolve("tickets.parquet");
    Run.convert(Cases.getPath("db1b-connection.csv"), copy, "--as=tickets").succeeded();
    runRoutes(copy).hasResultsOf(run);
  }

  @Test
  void masterCoordinatesGiveTheLatestRowOfEachCode() throws IOException {
    Path file =
        Files.writeString(
            scratch.resolve("T_MASTER_CORD.csv"),
            """
            AIRPORT,DISPLAY_AIRPORT_NAME,LATITUDE,AIRPORT_IS_CLOSED,AIRPORT_IS_LATEST
            DEN,A Former Name,39.7,0,0
            DEN,Current Field,39.8,0,1
            BOI,A Closed Field,43.1,1,1
            BOI,Open Field,43.5,0,1
            """);
    Run run = runFlights("airports", file);
    assertThat(
        run.rows("airport_traffic", "iata", "name"),
        contains("BOI|Open Field", "DEN|Current Field"));
    assertThat(run.counts(), hasItem("4|3|0|1|0"));
    assertThat(
        run.err(), containsString("idle_airports is left out: the airports have no country"));
  }
}
