package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.contrail.benchmarks.ChallengeFiles;
import dev.contrail.benchmarks.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Runs any command on every runner, through the launcher, and compares what they write. */
final class Runners {
  static final List<String> ALL = List.of("DirectRunner", "FlinkRunner", "SparkRunner");

  /** What Flink and Spark need of Java. */
  static final List<String> OPENS =
      Stream.of("java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private Runners() {}

  /** Runs a call, which gets its {@code --output} here, in a new folder below {@code scratch}. */
  static Run launch(Path scratch, Object... call) throws IOException, InterruptedException {
    List<Object> command = new ArrayList<>(List.of(Checkout.launcher()));
    command.addAll(List.of(call));
    command.add("--output=out");
    return Shell.run(Files.createTempDirectory(scratch, "run"), command.toArray());
  }

  /** Asserts that every runner gives the same tables and figures, and returns the Direct run. */
  static Run assertAllAgree(Path scratch, List<String> call)
      throws IOException, InterruptedException {
    Run direct = launch(scratch, call).succeeded();
    for (String runner : ALL.subList(1, ALL.size())) {
      Run run = launch(scratch, call, "--runner", runner);
      assertSameTables(direct, run);
      assertThat(runner, run.out(), is(direct.out()));
      assertThat(runner, run.err().lines().toList(), everyItem(startsWith("contrail: ")));
    }
    return direct;
  }

  /**
   * Asserts that a cluster's own client gives the Direct runner's answer to a query with a
   * broadcast and two shuffles.
   */
  static void assertAnswersSql(Path folder, ChallengeFiles files, List<Object> client)
      throws IOException, InterruptedException {
    String query =
        "select country, count(*), count(distinct tail_number) from flights join airports on origin = iata group by 1 order by 1";
    Shell.run(folder, client, "sql", "--query=" + query, files.flags(), "--output=out.csv")
        .succeeded();
    assertThat(
        Files.readAllLines(folder.resolve("out.csv")),
        is(Run.sql(query, files.flags().toArray(String[]::new)).lines()));
  }

  /**
   * Asserts that a cluster's own client exits with an error, and shows the cause, for a refused
   * run.
   */
  static void assertFailsForMissingInput(Path directory, List<Object> client)
      throws IOException, InterruptedException {
    Run run = Shell.run(directory, client, "flights", "--flights=none.csv", "--output=out");
    assertThat(run.exit(), is(1));
    assertThat(run.err(), containsString("contrail: no file matches none.csv"));
  }

  /** Asserts that two runs wrote the same tables, the accounting ones too, and nothing else. */
  static void assertSameTables(Run expected, Run actual) throws IOException {
    assertThat(
        Set.of(actual.succeeded().output().toFile().list()),
        is(Set.of(expected.succeeded().output().toFile().list())));
    assertThat(
        Tables.differences(expected.output(), actual.output(), Tables.names(expected.output())),
        is(empty()));
  }

  /**
   * An engine's jars as a cluster has them: without Beam, contrail or its parser. Spark has the
   * columnar formats' libraries, and Flink has not.
   */
  static List<Path> engineJars(String runner) throws IOException {
    String lacks =
        runner.equals("spark")
            ? "arrow-(compression|memory-unsafe)"
            : "arrow-|parquet-|orc-|hive-|hadoop-";
    try (Stream<Path> jars = Files.walk(Run.ROOT.resolve("runners/" + runner + "/target/lib"))) {
      return jars.filter(jar ->
              jar.getFileName()
                  .toString()
                  .matches("(?!beam-|contrail-|fastcsv|" + lacks + ").*\\.jar"))
          .toList();
    }
  }

  /**
   * The jar that operators submit, once it is known to hold none of these, the engine's classes.
   */
  static Path shippedJar(String runner, String enginePackage) throws IOException {
    Path jar = Run.ROOT.resolve("runners/" + runner + "/target/contrail-" + runner + ".jar");
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      assertThat(
          zip.stream().map(ZipEntry::getName).filter(n -> n.startsWith(enginePackage)).toList(),
          is(empty()));
    }
    return jar;
  }
}
