package dev.contrail.acceptance;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An input directory, and streams over it that read what is there and end. */
record StreamDirectory(Path root) {
  static StreamDirectory create(Path root) throws IOException {
    Files.createDirectory(root.resolve("in"));
    return new StreamDirectory(root);
  }

  /** One JSON line for each minute in {@code [fromMinute, toMinute)}. */
  static String formatReadings(int fromMinute, int toMinute) {
    return IntStream.range(fromMinute, toMinute)
        .mapToObj(minute -> SensorOracle.reading("d", "a", minute) + "\n")
        .collect(joining());
  }

  Path resolveFile(String name) {
    return root.resolve("in").resolve(name);
  }

  void appendText(String name, String text) throws IOException {
    Files.createDirectories(resolveFile(name).getParent());
    Files.writeString(
        resolveFile(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  String getCheckpointFlag() {
    return "--checkpointDir=" + root.resolve("state");
  }

  /** Runs {@code sensors} from the last checkpoint. */
  Run resumeStream(String... flags) {
    return runStream(
        Stream.concat(Stream.of(getCheckpointFlag()), Stream.of(flags)).toArray(String[]::new));
  }

  Run runStream(String... flags) {
    return runCommand(List.of("sensors", "--readings=" + root.resolve("in")), flags);
  }

  Run runCommand(List<String> command, String... flags) {
    List<String> arguments = new ArrayList<>(command);
    Path output = root.resolve("out");
    arguments.addAll(
        List.of(
            "--streaming",
            "--stopAfterIdle=0",
            "--settle=0",
            "--refresh=1ms",
            "--output=" + output));
    arguments.addAll(List.of(flags));
    return Run.of(arguments, output);
  }

  /** Asserts that {@code run} has the oracle's tables for exactly these JSON lines. */
  void assertTables(Run run, String expectedLines) throws IOException, SQLException {
    SensorOracle.assertGives(SensorOracle.tables(root, expectedLines.lines().toList()), run);
  }

  /** Asserts exit code 2 from a run that wrote its last snapshot. */
  static void assertIncomplete(Run run, String... expectedMessages) {
    assertThat(run.err(), run.exit(), is(2));
    assertThat(run.err(), containsString("the last snapshot is written"));
    Stream.of(expectedMessages).forEach(message -> assertThat(run.err(), containsString(message)));
  }

  /** Reads the current tables, whatever the exit code of the run that wrote them was. */
  Run getSnapshot() {
    return new Run(0, "", "", root.resolve("out"));
  }
}
