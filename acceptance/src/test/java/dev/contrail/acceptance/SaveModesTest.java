package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Output is replaced whole, and only what contrail wrote. */
class SaveModesTest {
  private static final String WITH_CARRIERS = "carrier,origin,dep_delay\nAA,DEN,1\n";
  private static final String WITHOUT_CARRIERS = "origin,dep_delay\nDEN,1\nDEN,2\n";

  @TempDir Path scratch;
  private Path output;

  @BeforeEach
  void writeOnce() throws IOException {
    output = Files.createDirectory(scratch.resolve("out"));
    run(WITH_CARRIERS).succeeded();
  }

  @Test
  void existingOutputIsRefusedByDefault() throws IOException {
    Map<String, String> before = contents();
    run(WITHOUT_CARRIERS).refused("already holds files", "--mode=overwrite");
    assertThat(contents(), is(before));
  }

  @Test
  void ignoreLeavesIt() throws IOException {
    Map<String, String> before = contents();
    run(WITHOUT_CARRIERS, "--mode=ignore").succeeded();
    assertThat(contents(), is(before));
  }

  @Test
  void overwriteRemovesOldTablesAndKeepsOtherFiles() throws IOException {
    Files.writeString(output.resolve("notes.txt"), "mine");
    Run run = run(WITHOUT_CARRIERS, "--mode=overwrite");

    assertThat(run.rows("overview", "flights"), contains("2"));
    List<String> files = new ArrayList<>(Files.readAllLines(output.resolve("_manifest")));
    files.addAll(List.of("_manifest", "notes.txt"));
    assertThat(contents().keySet(), containsInAnyOrder(files.toArray()));
    assertThat(files, not(hasItem("by_carrier.csv")));
  }

  @Test
  void overwriteWillNotReplaceAnotherFileOfATablesName() throws IOException {
    Files.writeString(output.resolve("by_date.csv"), "mine");
    run("date,dep_delay\n2019-03-04,1\n", "--mode=overwrite")
        .refused("by_date.csv was not written by contrail");
    assertThat(contents(), hasEntry("by_date.csv", "mine"));
  }

  @Test
  void aRunThatFailsLeavesTheOldOutput() throws IOException {
    Map<String, String> before = contents();
    run("origin,dep_delay\nDEN,late\n", "--mode=overwrite").refused("cannot be read");
    assertThat(contents(), is(before));
  }

  @Test
  void outputInsideTheInputFolderIsNotReadAsFlights() throws IOException {
    Run run =
        Run.of(
            List.of("flights", "--flights=" + scratch, "--output=" + output, "--mode=overwrite"),
            output);
    assertThat(run.counts(), contains("1|1|0|0|0"));
  }

  @Test
  void aFileIsNoOutputFolder() {
    String input = scratch.resolve("in.csv").toString();
    Run.of("flights", "--flights=" + input, "--output=" + input).refused("cannot be written");
  }

  private Run run(String text, String... flags) throws IOException {
    Path input = Files.writeString(scratch.resolve("in.csv"), text);
    List<String> words =
        new ArrayList<>(List.of("flights", "--flights=" + input, "--output=" + output));
    words.addAll(List.of(flags));
    return Run.of(words, output);
  }

  private Map<String, String> contents() throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.list(output)) {
      for (Path file : files.toList()) {
        contents.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return contents;
  }
}
