package dev.contrail.acceptance;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import dev.contrail.benchmarks.SensorGenerator;
import dev.contrail.benchmarks.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code sensors} over files at rest. */
class SensorsTest {
  private static final List<String> LINES = SensorGenerator.lines(1, 20_000);
  private static final String HEADER = "Arrival_Time,Creation_Time,x,y,z,User,Model,Device,gt\n";
  private static final String CLEAN = "1424696633908,1424696631913248572,3,0,4,a,m,d,sit\n";

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(ints = {1 << 30, 50_000})
  void equalsTheOracle(int splitSize) throws Exception {
    SensorOracle.assertGives(
        SensorOracle.tables(scratch, LINES),
        run(String.join("\n", LINES), "--splitSize=" + splitSize));
  }

  /** Here the oracle works on single readings, so it shares no panes with the product. */
  @ParameterizedTest
  @CsvSource({
    "7m, 420000, 3m, 180000, 9s, 9000",
    "1m, 60000, 5m, 300000, 2h, 7200000",
    "1h30m, 5400000, 1.5min, 90000, 1ms, 1"
  })
  void otherSpansEqualTheirDefinition(
      String window, long size, String slide, long step, String gap, long silence)
      throws Exception {
    String definitions =
        """
        create or replace table pane as select ms as start, "user", count(*) as events, ms as first_ms, ms as last_ms
        from reading group by all;
        create or replace view sliding as
        select instant(w) as window_start, instant(w + SIZE) as window_end, count(*) as events
        from (select ms, ms // STEP * STEP - unnest(range(0, SIZE, STEP)) as w from reading) where ms < w + SIZE
        group by w order by 1;
        """;
    for (String statement :
        Files.readString(Run.ROOT.resolve("spec/sensors.sql")).split(";\n", -1)) {
      if (statement.matches("(?s).*create (view (tumbling|motion)|macro sessions_of).*")) {
        definitions +=
            statement
                    .replaceAll("(?m)^create ", "create or replace ")
                    .replace("600000", statement.contains("macro") ? "SILENCE" : "SIZE")
                + ";\n";
      }
    }
    Path oracle =
        SensorOracle.tables(
            scratch,
            LINES,
            definitions
                .replace("SIZE", "" + size)
                .replace("STEP", "" + step)
                .replace("SILENCE", "" + silence));
    SensorOracle.assertGives(
        oracle,
        run(
            String.join("\n", LINES),
            "--window=" + window,
            "--slide=" + slide,
            "--gap=" + gap,
            "--splitSize=900000"));
  }

  @Test
  void aReadingExactlyOneGapLaterStartsASession() throws IOException {
    Run run =
        run(
            Stream.of(0, 10, 19)
                .map(minute -> SensorOracle.reading("d", "a", minute))
                .collect(joining("\n")));
    assertThat(
        run.rows("sessions", "window_start", "window_end", "events"),
        contains(
            "2015-02-23T00:00:00.000Z|2015-02-23T00:10:00.000Z|1",
            "2015-02-23T00:10:00.000Z|2015-02-23T00:29:00.000Z|2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Creation_Time|1424696631913248572",
        "Creation_Time|1.42469663191325E+018",
        "Creation_Time|1,42469663191325E+18",
        "Creation_Time|1424696631913248572.0",
        "Creation_Time|1,424,696,631,913,248,572",
        "event_time|1424696631913",
        "event_time|1424696631.913",
        "event_time|1424696631913248",
        "event_time|2015-02-23T13:03:51.913Z",
        "event_time|2015-02-23 14:03:51.9132+01:00",
        "event_time|2/23/2015 1:03:51.913 PM"
      })
  void aTimeMayBeSpelledInManyWays(String header, String time) throws IOException {
    Run run = run(header + ";x\n" + time + ";1\n");
    assertThat(run.rows("sessions", "window_start"), contains("2015-02-23T13:03:51.913Z"));
    assertThat(run.findings(), is(empty()));
  }

  @Test
  void aClockThatCountsFromBootGivesWayToTheArrival() throws IOException {
    // The second would be a time in 2015, were it in milliseconds.
    Run run =
        run(
            HEADER
                + "1424696633908,834231752000,3,0,4,a,m,d,sit\n1424696634000,1424696631913,3,0,4,a,m,d,sit\n1424696635000,,3,0,4,a,m,d,sit\n");
    assertThat(
        run.rows("sessions", "window_start", "window_end", "events"),
        contains("2015-02-23T13:03:53.908Z|2015-02-23T13:13:55.000Z|3"));
    assertThat(run.findings(), contains("event_time|repaired|3|"));
  }

  @Test
  void aReadingWithNoUsableTimeIsRejected() throws IOException {
    Run run =
        run(
            HEADER
                + CLEAN.repeat(3)
                + "1424696633908,1.4247E+18,3,0,4,a,m,d,sit\n,834231752000,3,0,4,a,m,d,sit\n1.4247E+12,,3,0,4,a,m,d,sit\n");
    assertThat(
        run.rows("rejected", "line", "reason"),
        contains(
            "5|its time 1.4247E+18 is rounded to more than a second",
            "6|it has no time that can be used",
            "7|its time 1.4247E+12 is rounded to more than a second"));
    assertThat(run.counts(), contains("6|3|3|0|0"));
    run(HEADER + "1.4247E+12,1.4247E+18,3,0,4,a,m,d,sit\n").refused("line 2", "rounded");
  }

  @Test
  void unknownStaysUnknown() throws IOException {
    Run run = run(HEADER + CLEAN + "1424696633908,1424696631913248572,oops,0,4,a,,,null\n");
    assertThat(
        run.rows("by_activity", "activity", "events", "devices", "models"),
        contains("sit|1|1|1", "|1||"));
    assertThat(
        run.rows("motion", "activity", "events", "magnitude_avg", "magnitude_stddev"),
        contains("sit|1|5|0", "|1||"));
    assertThat(run.findings(), contains("x|unreadable|1|oops"));
  }

  @Test
  void theFilesOtherNumbersSayWhatAMarkMeans() throws IOException {
    String header = "Creation_Time;x;y;z\n1424696631913248572;";
    assertThat(run(header + "1,500;0,0;0\n").rows("motion", "magnitude_max"), contains("1.5"));
    assertThat(run(header + "1.500;0.0;0\n").rows("motion", "magnitude_max"), contains("1.5"));
    run(header + "1.500;0;0\n").refused("--decimalMark");
  }

  @Test
  void aTableWithNoKeyIsLeftOut() throws IOException {
    Run run = run("Arrival_Time,x,y,z\n1424696633908,3,0,4\n");
    assertThat(
        Tables.results(run.output()),
        contains("motion", "sessions", "sliding", "total", "tumbling"));
    assertThat(run.err(), containsString("by_activity is left out: the readings have no activity"));
  }

  @Test
  void flightsAreNoReadings() throws IOException {
    Run.sensors(scratch, Run.ROOT.resolve("testdata/flights/challenge.csv"))
        .refused("is not a table of readings", "Creation_Time");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--window=10|--window takes a duration such as",
        "--gap=0|--gap must be above 0",
        "--slide=0.5ms|--slide takes a duration",
        "--window=2d --slide=1s|at most 100000 times --slide",
        "--watermarkDelay=30m|--watermarkDelay needs --streaming",
        "--streaming --refresh=0s|--refresh must be above 0",
        "--streaming --maxFilesPerTrigger=0|--maxFilesPerTrigger must be above 0",
        "--streaming --dropDuplicates|--dropDuplicates does not go with --streaming"
      })
  void aWrongFlagIsNamed(String flags, String message) throws IOException {
    run(HEADER + CLEAN, flags.split(" ")).refused(message);
  }

  private Run run(String text, String... flags) throws IOException {
    return Run.sensors(
        scratch, Files.writeString(Files.createTempFile(scratch, "readings", ".txt"), text), flags);
  }
}
