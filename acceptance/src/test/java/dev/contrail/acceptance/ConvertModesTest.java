package dev.contrail.acceptance;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.contrail.benchmarks.ChallengeGenerator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code convert} does about output that exists, and what a run that fails leaves of it. */
class ConvertModesTest {
  static final List<String> OUTPUTS =
      List.of(
          "t.csv",
          "t.csv.gz",
          "t.jsonl",
          "t.parquet",
          "t.orc",
          "t.arrow",
          "parts",
          "parts.csv/",
          "parts.orc/");

  private static final String FIRST = "id,size,note\n1,0.5,a\n";

  @TempDir Path scratch;

  @ParameterizedTest
  @FieldSource("OUTPUTS")
  void eachModeDoesWhatSparksDoes(String name) throws Exception {
    String output = scratch + "/" + name;
    convert(FIRST, output).succeeded();

    convert("id\n2\n", output).refused("already exists", "--mode");
    convert("id\n2\n", output, "--mode=ignore").succeeded();
    assertThat(rows(output), contains("1,0.5,a"));

    // The order and case of the names do not matter, and whole numbers can be sizes and notes.
    convert("NOTE,id,size\n7,2,3\n,3,\n", output, "--mode=append").succeeded();
    assertThat(rows(output), containsInAnyOrder("1,0.5,a", "2,3,7", "3,,"));

    convert("id,weight,note\n4,1,b\n", output, "--mode=append")
        .refused("the new rows lack size", "only the new rows have weight");
    assertThat(rows(output), hasSize(3));

    convert("id\n2\n", output, "--mode=overwrite").succeeded();
    assertThat(rows(output), contains("2"));
    assertThat(hidden(), is(empty()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.parquet", "t.orc", "t.arrow", "parts"})
  void rowsOfAnotherTypeAreNotAppended(String name) throws Exception {
    convert(FIRST, scratch + "/" + name).succeeded();

    convert("id,size,note\nA1,1,b\n", scratch + "/" + name, "--mode=append")
        .refused("id is bigint there, but text in the new rows");
  }

  @Test
  void anAppendKeepsTheLayoutOfTheFolder() throws Exception {
    String output = scratch + "/parts";
    convert(FIRST, output, "--partitionBy=note", "--format=orc").succeeded();

    convert(FIRST, output, "--mode=append").refused("partitioned by note");
    convert(FIRST, output, "--mode=append", "--partitionBy=note", "--format=csv")
        .refused("is ORC, not CSV");
    convert("id,size,note\n2,1,b\n", output, "--mode=append", "--partitionBy=note").succeeded();
    assertThat(rows(output), contains("1,0.5,a", "2,1,b"));

    convert("id,size,note\n3,1,c\n", output, "--mode=overwrite", "--partitionBy=note").succeeded();
    assertThat(
        List.of(new File(output).list()),
        containsInAnyOrder("note=c", "_manifest", "_partition_schema"));
  }

  @Test
  void anotherProgramsFileIsAppendedToOrRefused() throws Exception {
    Path text = Files.writeString(scratch.resolve("t.csv"), "id,size,note\n0,1.50,z");
    Path german = Files.writeString(scratch.resolve("de.csv"), "id;size;note\n0;1,5;z\n");
    Oracle.rows(
        "copy (select 0::int as id, 1.5::decimal(4,2) as size, 'z' as note) to '"
            + scratch
            + "/t.parquet'");

    convert(FIRST, text.toString(), "--mode=append").succeeded();
    convert(FIRST, scratch + "/t.parquet", "--mode=append").succeeded();
    convert(FIRST, german.toString(), "--mode=append").refused("separators");

    assertThat(Files.readString(text), is("id,size,note\n0,1.50,z\n1,0.5,a\n"));
    assertThat(Oracle.rows("from '" + scratch + "/t.parquet'"), contains("0|1.50|z", "1|0.50|a"));
  }

  @ParameterizedTest
  @FieldSource("OUTPUTS")
  void theInputCanBeItsOwnOutput(String name) throws Exception {
    String output = scratch + "/" + name;
    convert(FIRST, output).succeeded();

    Run.of("convert", "--input=" + output, "--output=" + output, "--mode=overwrite").succeeded();
    assertThat(rows(output), contains("1,0.5,a"));
    Run.of("convert", "--input=" + output, "--output=" + output, "--mode=append").succeeded();
    assertThat(rows(output), contains("1,0.5,a", "1,0.5,a"));
  }

  @Test
  void anotherProgramsFilesAreReplacedOnlyIfTheyAreTheInput() throws Exception {
    Path folder = Files.createDirectory(scratch.resolve("theirs"));
    Files.writeString(folder.resolve("part-0.csv"), FIRST);
    Files.writeString(folder.resolve("README"), "Sizes.\n");

    convert("id\n2\n", folder.toString(), "--mode=overwrite")
        .refused("part-0.csv was not written by contrail");
    Run.convert(folder, folder.resolve("part-0.csv"), "--mode=overwrite")
        .refused("would be read as part of --input");
    Run.convert(folder.resolve("part-0.csv"), folder, "--mode=overwrite")
        .refused("part-0.csv was not written by contrail");
    Run.convert(folder, scratch.resolve("t.csv"), "--rejected=" + folder, "--mode=overwrite")
        .refused("would be read as part of --input");
    Path zip = Files.write(folder.resolve("more.zip"), Archives.zip(6, "a.csv", FIRST));
    Run.convert(folder, folder, "--mode=overwrite").refused("more.zip was not written by contrail");
    Files.move(zip, scratch.resolve("more.zip"));
    Run.convert(folder, folder, "--mode=overwrite").succeeded();

    assertThat(rows(folder.toString()), contains("1,0.5,a"));
    assertThat(
        List.of(folder.toFile().list()),
        containsInAnyOrder(is("README"), is("_manifest"), endsWith(".parquet")));
  }

  @Test
  void anotherProgramsTableIsFoundWhateverItsName() throws Exception {
    Path folder = scratch.resolve("theirs");
    convert(FIRST, folder + "/old.pq").succeeded();
    convert(FIRST, folder.toString(), "--mode=overwrite")
        .refused("old.pq was not written by contrail");

    Files.delete(folder.resolve("old.pq"));
    Files.writeString(folder.resolve("old.txt"), FIRST);
    convert(FIRST, folder.toString(), "--mode=overwrite")
        .refused("old.txt was not written by contrail");
  }

  @Test
  void aReadAfterASwapThatWasCutShortSeesOneWholeTable() throws Exception {
    Path folder = Files.createDirectories(scratch.resolve("all/parts"));
    Path fresh = Files.createDirectories(folder.resolve(".contrail/new"));
    Files.writeString(
        Files.createDirectories(folder.resolve(".contrail/old")).resolve("_manifest"), "old.csv\n");
    Files.writeString(folder.resolve("old.csv"), "id\n0\n");
    Files.writeString(fresh.resolve("_manifest"), "a.csv\nb.csv\n");
    Files.writeString(folder.resolve("a.csv"), "id\n1\n");
    Files.writeString(fresh.resolve("b.csv"), "id\n2\n");

    assertThat(rows(scratch + "/all"), contains("1", "2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.parquet", "parts"})
  void aKilledRunAndAFullDiskLeaveTheOldTable(String name) throws Exception {
    Path folder = Files.createDirectory(scratch.resolve("data"));
    String output = folder + "/" + name;
    convert(FIRST, output).succeeded();
    Path large =
        ChallengeGenerator.write(scratch, 1, new ChallengeGenerator.Size(400_000, 1, 500, 1))
            .flights();
    Shell.run(scratch, Checkout.launcher(), "--help").succeeded();
    List<Object> call =
        List.of(
            Checkout.launcher(),
            "convert",
            "--input=" + large,
            "--output=" + output,
            "--mode=overwrite");

    Run full = Shell.run(scratch, "sh", "-c", "ulimit -f 4000 && exec \"$@\"", "sh", call);
    assertThat(full.err(), full.exit(), is(1));
    assertThat(full.err(), containsString(output + " cannot be written"));
    assertThat(hidden(), is(empty()));

    Process process = Shell.start(scratch.resolve("log"), call);
    try {
      await()
          .atMost(Duration.ofMinutes(3))
          .pollInterval(Duration.ofMillis(5))
          .ignoreExceptions()
          .until(() -> hidden().stream().anyMatch(path -> path.endsWith(".tmp")));
      // It is stopped, so that it cannot finish while the second run is tried.
      Shell.run(scratch, "sh", "-c", "kill -STOP " + process.pid()).succeeded();
      convert(FIRST, output, "--mode=overwrite").refused("another run is writing to " + output);
    } finally {
      Shell.kill(process);
    }

    assertThat(rows(folder.toString()), contains("1,0.5,a"));
    assertThat(Oracle.rows("from '" + folder + "/**/*.parquet'"), contains("1|0.5|a"));
    convert(FIRST, output, "--mode=append").succeeded();
    assertThat(hidden(), is(empty()));
  }

  private Run convert(String text, String output, String... flags) throws IOException {
    return Run.convert(Files.writeString(scratch.resolve("in.csv"), text), output, flags);
  }

  private List<String> rows(String table) throws IOException {
    Path copy = scratch.resolve("copy.csv");
    Run.convert(table, copy, "--mode=overwrite").succeeded();
    return Files.readAllLines(copy).stream().skip(1).toList();
  }

  private List<String> hidden() throws IOException {
    try (Stream<Path> all = Files.walk(scratch)) {
      return all.map(path -> "/" + scratch.relativize(path))
          .filter(path -> path.contains("/."))
          .toList();
    }
  }
}
