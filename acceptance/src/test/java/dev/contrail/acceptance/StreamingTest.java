package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.contrail.benchmarks.SensorGenerator;
import dev.contrail.benchmarks.Tables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Streams from a folder, as processes on each runner. */
class StreamingTest {
  private static final String RUNNERS = "dev.contrail.acceptance.Runners#ALL";
  private static final List<String> LINES = SensorGenerator.lines(2, 6_000);

  @TempDir Path scratch;
  private Path in;

  @BeforeEach
  void makeFolder() throws IOException {
    in = Files.createDirectory(scratch.resolve("in"));
  }

  @ParameterizedTest
  @FieldSource(RUNNERS)
  void followsFilesAsTheyComeAndEndsWithTheBatchAnswer(String runner) throws Exception {
    try (Live live = new Live(scratch, "sensors", "--readings=in", "--runner=" + runner)) {
      live.awaitRows(0);
      Live.drop(in, "newest.json", LINES.subList(4_000, 6_000));
      live.awaitRows(2_000);

      byte[] text = (String.join("\n", LINES.subList(0, 4_000)) + "\n").getBytes(UTF_8);
      int cut = String.join("\n", LINES.subList(0, 1_000)).length() + 30;
      Path half = Files.write(in.resolve("half.json"), Arrays.copyOf(text, cut));
      Live.drop(in, "_committed_1", LINES);
      live.awaitRows(3_000);
      Files.write(half, Arrays.copyOfRange(text, cut, text.length), StandardOpenOption.APPEND);
      live.awaitRows(6_000);

      Run run = live.interrupt();
      SensorOracle.assertGives(SensorOracle.tables(scratch, LINES), run);
      assertThat(run.counts(), contains("4000|4000|0|0|0", "2000|2000|0|0|0"));
      assertThat(
          run.err(), allOf(containsString("6,000 read"), not(containsString("contrail: /"))));
    }
  }

  @ParameterizedTest
  @FieldSource(RUNNERS)
  void aWatermarkClosesWindowsOnceAndAccountsForTheLate(String runner) throws Exception {
    List<String> counted =
        new ArrayList<>(
            List.of(
                reading("a", 0),
                reading("a", 200),
                reading("b", 5),
                reading("b", 100),
                reading("future", 50_000_000)));
    Object[] call = {
      "sensors",
      "--readings=in",
      "--watermarkDelay=30m",
      "--idleTimeout=1h",
      "--checkpointDir=state",
      "--runner=" + runner
    };
    Live.drop(in, "1.json", counted);
    try (Live killed = new Live(scratch, call)) {
      killed.awaitRows(5);
    }
    Live.drop(
        in, "2.json", List.of(reading("a", 69), reading("a", 70), "broken", reading("b", 300)));
    counted.addAll(List.of(reading("a", 70), reading("b", 300)));
    try (Live live = new Live(scratch, call)) {
      live.awaitRows(9);
      Run run = live.interrupt();
      assertThat(run.rows("late", "event_time", "device"), contains("2015-02-23T01:09:00.000Z|a"));
      assertThat(run.rows("rejected", "line", "text"), contains("3|broken"));
      assertThat(run.counts(), contains("5|5|0|0|0", "4|2|1|1|0"));
      assertThat(
          run.rows("closed/tumbling", "window_start"),
          contains(
              "2015-02-23T00:00:00.000Z", "2015-02-23T01:10:00.000Z", "2015-02-23T01:40:00.000Z"));
      Path oracle = SensorOracle.tables(scratch, counted);
      for (String table : Tables.results(oracle)) {
        List<List<String>> rows = new ArrayList<>(Tables.read(run.output(), table));
        if (Files.exists(run.output().resolve("closed/" + table))) {
          Tables.read(run.output(), "closed/" + table).stream().skip(1).forEach(rows::add);
        }
        Object[] expected =
            Tables.read(oracle, table).stream()
                .map(row -> row.stream().map(cell -> cell.replaceAll("\\.0$", "")).toList())
                .toArray();
        assertThat(table, rows, containsInAnyOrder(expected));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"FlinkRunner, true", "DirectRunner, false"})
  void aKilledRunStartedAgainEndsWithTheBatchAnswer(String runner, boolean checkpoints)
      throws Exception {
    for (int file = 0; file < 30; file++) {
      Live.drop(in, (10 + file) + ".json", LINES.subList(200 * file, 200 * file + 200));
    }
    Object[] call = {
      "sensors",
      "--readings=in",
      "--maxFilesPerTrigger=1",
      "--runner=" + runner,
      checkpoints ? List.of("--checkpointDir=state") : List.of()
    };
    AtomicLong most = new AtomicLong();
    for (long rows : List.of(1_000, 3_000, 6_000)) {
      try (Live live = new Live(scratch, call)) {
        live.awaitThat(() -> {
          long now = live.rowsRead();
          assertThat("a snapshot never goes back", now, greaterThanOrEqualTo(most.getAndSet(now)));
          return now >= rows;
        });
        if (rows == 6_000) {
          SensorOracle.assertGives(SensorOracle.tables(scratch, LINES), live.interrupt());
        }
      }
      if (checkpoints) {
        // Only a run that resumes can still count it.
        Files.deleteIfExists(in.resolve("10.json"));
      }
    }
  }

  @Test
  void aFileThatCannotBeReadStopsNoOtherAndIsReadOnceMended() throws Exception {
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(gzip)) {
      out.write(String.join("\n", LINES).getBytes(UTF_8));
    }
    Files.write(in.resolve("all.json.gz"), Arrays.copyOf(gzip.toByteArray(), gzip.size() - 100));
    Live.drop(in, "flights.csv", List.of("date,origin,dep_delay", "2019-03-04,DEN,1"));
    try (Live live = new Live(scratch, "sensors", "--readings=in")) {
      live.awaitTold("all.json.gz cannot be read");
      Files.write(in.resolve("all.json.gz"), gzip.toByteArray());
      live.awaitRows(6_000);
      assertThat(
          live.snapshot().rows("inputs", "layout"),
          contains(containsString("json lines"), is("refused")));
      live.interrupt()
          .refused("the last snapshot is written", "flights.csv is not a table of readings");
      SensorOracle.assertGives(SensorOracle.tables(scratch, LINES), live.snapshot());
    }
  }

  @ParameterizedTest
  @FieldSource(RUNNERS)
  void flightsGiveTheBatchTables(String runner) throws Exception {
    List<String> inputs =
        Stream.of("flights", "tickets", "airports")
            .map(name -> "--" + name + "=" + Run.ROOT.resolve("testdata/" + name))
            .toList();
    Run batch = Run.flights(scratch, inputs, "--delayThreshold=5");
    Run stream =
        Runners.launch(
            scratch,
            "flights",
            inputs,
            "--delayThreshold=5",
            "--streaming",
            "--stopAfterIdle=0",
            "--runner=" + runner);
    stream.hasResultsOf(batch);
    assertThat(Tables.differences(batch.output(), stream.output(), Tables.ACCOUNTING), is(empty()));
  }

  @Test
  void theDemoNeedsNoFiles() throws Exception {
    try (Live live = new Live(scratch, "sensors", "--readings=demo:")) {
      live.awaitThat(() -> live.rowsRead() > 0);
      long first = live.rowsRead();
      live.awaitThat(() -> live.rowsRead() > first);
      assertThat(
          live.interrupt().rows("by_activity", "activity", "devices"),
          contains("bike|6", "sit|6", "stairs|6", "stand|6", "walk|6"));
    }
  }

  private static String reading(String device, long minute) {
    return SensorOracle.reading(device, "user " + device, minute);
  }
}
