package dev.contrail.acceptance;

import static dev.contrail.acceptance.StreamDirectory.assertIncomplete;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules for a whole input, in a stream. */
class StreamInputTest {
  @TempDir Path scratch;
  private StreamDirectory directory;

  @BeforeEach
  void createDirectory() throws IOException {
    directory = StreamDirectory.create(scratch);
  }

  @ParameterizedTest
  @CsvSource({
    "flights, flights, day-first",
    "sensors, readings, two-sensors",
    "flights, flights, archive-and-copy"
  })
  void filesThatArriveTogetherGiveTheBatchResult(String command, String input, String name)
      throws IOException {
    String flag = "--" + input + "=" + Cases.getPath(name);
    directory
        .runCommand(List.of(command, flag), "--maxFilesPerTrigger=1")
        .hasResultsOf(Run.command(command, scratch, List.of(flag)));
  }

  @Test
  void anUndecidedFileFollowsTheFilesAlreadyRead() throws IOException {
    directory.appendText("a.csv", "event_time,x\n27/04/2019 10:00:00,1\n");
    directory.resumeStream().succeeded();
    directory.appendText("b.csv", "event_time,x\n03/04/2019 10:00:00,1\n");
    assertThat(
        directory.resumeStream().rows("sessions", "window_start"),
        contains("2019-04-03T10:00:00.000Z", "2019-04-27T10:00:00.000Z"));
  }

  @Test
  void aLaterFileThatDisprovesTheDateOrderIsReported() throws IOException {
    directory.appendText("a.csv", "event_time,x\n03/04/2019 10:00:00,1\n");
    directory.resumeStream().succeeded();
    directory.appendText("b.csv", "event_time,x\n27/04/2019 10:00:00,1\n");
    assertIncomplete(directory.resumeStream(), "a.csv: rows were read", "--dateOrder=DAY_FIRST");
  }

  @Test
  void anOpenDecimalMarkIsReadOnceAnotherFileShowsIt() throws IOException {
    directory.appendText("a.csv", "event_time;x;y;z\n1424696633908;1,448;0;0\n");
    directory.appendText("b.csv", "event_time;x;y;z\n1424696633909;2,5;0;0\n");
    directory.runStream().hasResultsOf(Run.sensors(scratch, scratch.resolve("in")));
  }

  @Test
  void anotherSensorIsNotPooledWithCountedRows() throws IOException {
    directory.appendText("gyroscope.json", StreamDirectory.formatReadings(0, 2));
    directory.resumeStream().succeeded();
    directory.appendText("accelerometer.json", StreamDirectory.formatReadings(2, 5));
    assertIncomplete(directory.resumeStream(), "accelerometer.json", "cannot be pooled");
    assertThat(directory.getSnapshot().rows("total", "events"), contains("2"));
    assertThat(
        directory.runStream("--mode=overwrite", "--sensor=gyroscope").rows("total", "events"),
        contains("2"));
  }

  @Test
  void ticketAndMarketFilesAreRefusedTogether() {
    List<String> command =
        List.of(
            "flights",
            "--flights=" + Cases.getPath("flights.csv"),
            "--tickets=" + Cases.getPath("db1b-both"));
    assertIncomplete(directory.runCommand(command), "describe the same trips");
  }

  @Test
  void aFileThatLacksAFilteredFieldIsRefused() {
    List<String> command =
        List.of("flights", "--flights=" + Cases.getPath("missing-date"), "--from=2019-01-01");
    assertIncomplete(directory.runCommand(command), "feb.csv", "no flight_date");
  }
}
