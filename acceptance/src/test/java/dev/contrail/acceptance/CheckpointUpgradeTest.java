package dev.contrail.acceptance;

import static dev.contrail.acceptance.StreamDirectory.formatReadings;
import static java.util.stream.Collectors.toCollection;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Streams that resume from a {@link Format1Fixture}. {@link KafkaTest} has one for a topic. */
class CheckpointUpgradeTest {
  @TempDir Path scratch;

  @Test
  void routesResumeWithTheirTickets() throws Exception {
    StreamDirectory directory = Format1Fixture.extract("routes", scratch);
    List<String> inputs =
        Stream.of("flights", "tickets", "airports")
            .map(input -> "--" + input + "=" + directory.resolveFile(input))
            .collect(toCollection(ArrayList::new));
    inputs.add("--minTickets=1");
    directory.appendText(
        "flights/b.csv",
        "FL_DATE,OP_CARRIER,ORIGIN,DESTINATION,DEP_DELAY,ARR_DELAY,CANCELLED,DISTANCE,OCCUPANCY_RATE\n2019-02-01,AA,DEN,ORD,40,35,0,888,0.5\n");
    directory.appendText("tickets/a.csv", "9,2019,1,DEN,1,AA,1,520,ORD\n");
    Run batch = Run.command("routes", scratch, inputs);

    Files.delete(directory.resolveFile("flights/a.csv"));
    inputs.addFirst("routes");
    directory.runCommand(inputs, directory.getCheckpointFlag()).hasResultsOf(batch);
    directory.runCommand(inputs, directory.getCheckpointFlag()).hasResultsOf(batch);
  }

  /** The fixture has 2,500 readings of minute 0, 2,500 rejected rows, and minutes 100 to 299. */
  @Test
  void journalsAndRotatedFilesResume() throws Exception {
    StreamDirectory directory = Format1Fixture.extract("sensors", scratch);
    Files.delete(directory.resolveFile("rejects.json"));
    Files.move(directory.resolveFile("old.json.gz"), directory.resolveFile("older.json.gz"));
    Files.delete(directory.resolveFile("log.json"));
    Files.write(
        directory.resolveFile("log.json.1.gz"), Archives.compress("gz", formatReadings(200, 350)));
    directory.appendText("log.json", formatReadings(350, 400) + formatReadings(0, 1) + "broken\n");
    directory.resumeStream("--watermarkDelay=30m").succeeded();

    // The first run has computed the digest that format 1 lacks.
    directory.appendText("older.json", formatReadings(100, 200));
    Files.move(directory.root().resolve("out"), directory.root().resolve("old-output"));
    Run run = directory.resumeStream("--watermarkDelay=30m");
    assertThat(run.rows("total", "events"), contains(String.valueOf(2_500 + 300)));
    assertThat(run.rows("rejected", "line"), hasSize(2_501));
    assertThat(run.rows("late", "event_time"), contains("2015-02-23T00:00:00.000Z"));
    List<String> windows = new ArrayList<>(run.rows("closed/tumbling", "events"));
    windows.addAll(run.rows("tumbling", "events"));
    assertThat(windows.getFirst(), is("2500"));
    assertThat(windows.subList(1, windows.size()), is(Collections.nCopies(30, "10")));
  }

  @Test
  void oldTablesAreNotReplacedByFewerRows() throws Exception {
    StreamDirectory directory = Format1Fixture.extract("sensors", scratch);
    Files.delete(directory.resolveFile("rejects.json"));
    directory
        .runStream("--watermarkDelay=30m")
        .refused("the source now has 200 rows", "--mode=overwrite");
    assertThat(directory.getSnapshot().rows("total", "events"), contains("2700"));
  }
}
