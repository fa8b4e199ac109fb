package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.contrail.benchmarks.SensorGenerator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams that read what is there and end, one after another on the same folders. */
class RestartsTest {
  @TempDir Path scratch;
  private StreamDirectory directory;

  @BeforeEach
  void createDirectory() throws IOException {
    directory = StreamDirectory.create(scratch);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void anySplitAndOrderOfTheReadingsGivesTheOracle(long seed) throws Exception {
    Random random = new Random(seed);
    List<String> lines = new ArrayList<>(SensorGenerator.lines(seed, 50 + random.nextInt(400)));
    Collections.shuffle(lines, random);
    List<Deque<String>> files = new ArrayList<>();
    for (int from = 0, to; from < lines.size(); from = to) {
      to = Math.min(lines.size(), from + 1 + random.nextInt(100));
      String text = String.join(seed % 2 == 0 ? "\n" : "\r\n", lines.subList(from, to));
      int cut = random.nextInt(text.length());
      files.add(new ArrayDeque<>(List.of(text.substring(0, cut), text.substring(cut))));
    }
    Run run = null;
    while (files.stream().anyMatch(pieces -> !pieces.isEmpty())) {
      for (int file = 0; file < files.size(); file++) {
        if (!files.get(file).isEmpty() && random.nextInt(3) > 0) {
          directory.appendText(file + ".json", files.get(file).remove());
        }
      }
      run = directory.resumeStream("--maxFilesPerTrigger=" + (1 + random.nextInt(3)));
    }
    SensorOracle.assertGives(SensorOracle.tables(scratch, lines), run);
    assertThat(run.rows("rejected", "text"), is(empty()));
  }

  @Test
  void aRowThatWasCutInItsLastValueIsCountedWhole() throws IOException {
    directory.appendText("a.csv", "Arrival_Time,x,gt\n1424696633908,1,walk\n1424696633909,1,sta");
    assertThat(directory.resumeStream().rows("by_activity", "activity"), contains("sta", "walk"));
    directory.appendText("a.csv", "nd\nshort\n1424696633909,1,\"two\n");
    directory.resumeStream();
    directory.appendText("a.csv", "lines\"\n");
    Run run = directory.resumeStream();
    assertThat(
        run.rows("by_activity", "activity", "events"),
        contains("stand|1", "two\nlines|1", "walk|1"));
    assertThat(run.rows("rejected", "line", "text"), contains("4|short"));
  }

  @Test
  void logsThatAreRotatedOverTheOldestKeepEveryRowOnce() throws IOException {
    for (int round = 1; round <= 4; round++) {
      if (round > 1) {
        Files.move(
            directory.resolveFile("log.json"),
            directory.resolveFile("old.json"),
            StandardCopyOption.REPLACE_EXISTING);
      }
      directory.appendText("log.json", line(round).repeat(round));
      directory.resumeStream().succeeded();
    }
    Run run = directory.resumeStream();
    assertThat(run.rows("inputs", "rows_kept"), containsInAnyOrder("1", "2", "3", "4"));
    assertThat(run.rows("total", "events"), contains("10"));
  }

  @Test
  void laterLinesThatDisproveHowEarlierOnesWereReadAreRefused() throws IOException {
    directory.appendText("a.csv", "event_time,x\n03/04/2019 10:00:00,1\n");
    directory.resumeStream().succeeded();
    directory.appendText("a.csv", "27/04/2019 10:00:00,1\n");
    Run resumed = directory.resumeStream();
    assertThat(resumed.exit(), is(2));
    assertThat(resumed.err(), containsString("--dateOrder=DAY_FIRST"));
    assertThat(
        directory.runStream().rows("sessions", "window_start"),
        contains("2019-04-03T10:00:00.000Z", "2019-04-27T10:00:00.000Z"));
  }

  @Test
  void manyRejectedRowsAreAllKeptOnce() throws IOException {
    directory.appendText("a.json", (line(1) + "x".repeat(1_000) + "\n").repeat(5_000));
    directory.resumeStream().succeeded();
    directory.appendText("a.json", line(1) + "y\n");
    List<String> lines = directory.resumeStream().rows("rejected", "line");
    assertThat(
        lines.stream().map(Integer::valueOf).sorted().toList(),
        is(IntStream.rangeClosed(1, 5_001).mapToObj(i -> 2 * i).toList()));
    assertThat(scratch.resolve("out/rejected").toFile().list().length, greaterThan(1));
  }

  @Test
  void onlyTheSameCommandGoesOn() throws IOException {
    directory.appendText("a.json", line(1));
    directory.resumeStream().succeeded();
    directory.runStream("--window=10m").succeeded();
    directory.runStream("--window=1h").refused("--mode=overwrite");
    directory
        .runStream("--window=1h", "--mode=overwrite", directory.getCheckpointFlag())
        .refused("the checkpoint in", "another --checkpointDir");
    Run.of("sensors", "--readings=" + scratch.resolve("in"), "--output=" + scratch.resolve("out"))
        .refused("--mode=overwrite");
    assertThat(
        directory.runStream("--window=1h", "--mode=overwrite").rows("tumbling", "window_end"),
        contains("2015-02-23T01:00:00.000Z"));
  }

  @Test
  void aDamagedCheckpointIsNamed() throws IOException {
    directory.appendText("a.json", line(1));
    directory.resumeStream().succeeded();
    for (File file : scratch.resolve("state/contrail").toFile().listFiles(File::isFile)) {
      Files.write(file.toPath(), new byte[] {1}, StandardOpenOption.APPEND);
    }
    directory.resumeStream().refused("checkpoint-", "is damaged");
  }

  @Test
  void theRunsOwnFilesAreNotInput() throws IOException {
    directory.appendText("a.json", line(1));
    String[] call = {
      "sensors",
      "--streaming",
      "--stopAfterIdle=0",
      "--readings=" + scratch,
      "--output=" + scratch.resolve("out"),
      directory.getCheckpointFlag()
    };
    Run.of(call).succeeded();
    assertThat(Run.of(List.of(call), scratch.resolve("out")).counts(), contains("1|1|0|0|0"));
    Run.sensors(scratch, scratch.resolve("none"), "--streaming")
        .refused("there is no file or folder");
  }

  @Test
  void aRestartWithoutACheckpointDoesNotDropTheRowsOfADeletedFile() throws Exception {
    directory.appendText("a.json", line(1).strip());
    directory.appendText("b.json", line(2));
    directory.runStream().succeeded();
    Files.write(directory.resolveFile("b.json.gz"), Archives.compress("gz", line(2) + line(3)));
    Files.delete(directory.resolveFile("b.json"));
    directory.assertTables(directory.runStream(), line(1) + line(2) + line(3));

    // The new file makes up for the row count.
    Files.delete(directory.resolveFile("a.json"));
    directory.appendText("c.json", line(4) + line(5));
    directory.runStream().refused("a.json", "deleted or overwritten", "--mode=overwrite");
    directory.assertTables(directory.getSnapshot(), line(1) + line(2) + line(3));
    directory.assertTables(
        directory.runStream("--mode=overwrite"), StreamDirectory.formatReadings(2, 6));
  }

  @Test
  void closingWindowsAddsOutputPartsButNoCheckpointParts() throws Exception {
    for (int hour = 0; hour < 12; hour++) {
      directory.appendText((10 + hour) + ".json", line(60 * hour));
    }
    String[] flags = {"--watermarkDelay=1m", "--maxFilesPerTrigger=1"};
    List<String> windows = directory.resumeStream(flags).rows("closed/tumbling", "window_start");
    assertThat(windows, hasSize(11));
    assertThat(Files.exists(scratch.resolve("state/contrail/parts")), is(false));

    Path closed = scratch.resolve("out/closed/tumbling");
    String[] parts = closed.toFile().list();
    assertThat(parts.length, is(11));
    Files.move(scratch.resolve("out"), scratch.resolve("old-output"));
    assertThat(directory.resumeStream(flags).rows("closed/tumbling", "window_start"), is(windows));
    assertThat(List.of(closed.toFile().list()), containsInAnyOrder(parts));
  }

  private static String line(int minute) {
    return SensorOracle.reading("d", "a", minute) + "\n";
  }
}
