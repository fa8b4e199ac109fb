package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.contrail.benchmarks.ChallengeFiles;
import dev.contrail.benchmarks.ChallengeGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code flights} on a real Spark cluster. */
class SparkClusterTest {
  @TempDir static Path scratch;
  private static SparkCluster cluster;
  private static ChallengeFiles files;
  private static Run direct;

  @BeforeAll
  static void start() throws IOException {
    cluster = new SparkCluster(Files.createDirectory(scratch.resolve("home")));
    files =
        ChallengeGenerator.write(
            scratch, 1, new ChallengeGenerator.Size(900_000, 20_000, 2_000, 1));
    direct = Run.flights(scratch, files.flags());
    cluster.awaitWorker();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void oneLargeFileIsReadByEveryExecutorAndCountedInTheMetrics(@TempDir Path folder)
      throws Exception {
    String settings =
        "CONTRAIL_JAVA_OPTS=-Dspark.executor.cores=1 -Dspark.cores.max=2 -Dspark.scheduler.minRegisteredResourcesRatio=1"
            + " -Dspark.locality.wait=0 -Dspark.eventLog.enabled=true -Dspark.eventLog.compress=false"
            + " -Dspark.eventLog.rolling.enabled=false -Dspark.eventLog.dir="
            + Files.createDirectory(folder.resolve("log"));
    Run run =
        Shell.run(
            folder,
            "env",
            "SPARK_LOCAL_IP=127.0.0.1",
            settings,
            Checkout.launcher(),
            "flights",
            files.flags(),
            "--runner=SparkRunner",
            "--sparkMaster=" + cluster.master(),
            "--output=out");
    Runners.assertSameTables(direct, run);

    // The event log is what Spark's UI shows. Only a task that reads flights hands on this much.
    Path log =
        folder.resolve("log").toFile().listFiles((in, name) -> name.startsWith("app-"))[0].toPath();
    Map<String, Set<String>> executorsByStage = new HashMap<>();
    for (String line : Files.readAllLines(log)) {
      JsonNode event = new ObjectMapper().readTree(line);
      if (event.findPath("Shuffle Bytes Written").asLong() > 500_000) {
        executorsByStage
            .computeIfAbsent(event.path("Stage ID").asText(), stage -> new HashSet<>())
            .add(event.findPath("Executor ID").asText());
      }
    }
    assertThat(executorsByStage.values(), hasItem(Set.of("0", "1")));
    assertThat(Files.readString(log).matches("(?s).*rows_read[^\"]{0,40}900000.*"), is(true));
  }

  @Test
  void aStreamRunsOnTheExecutors() throws Exception {
    Run run =
        Runners.launch(
            scratch,
            "flights",
            files.flags(),
            "--streaming",
            "--stopAfterIdle=0",
            "--sparkMaster=" + cluster.master());
    run.hasResultsOf(direct);
  }

  @Test
  void theShippedJarWritesArrowBesideSparksOwnJars(@TempDir Path folder) throws Exception {
    Run.convert(files.tickets(), folder.resolve("t.orc")).succeeded();

    Shell.run(
            folder,
            cluster.client(),
            "--master",
            cluster.master(),
            Runners.shippedJar("spark", "org/apache/spark/"),
            "convert",
            "--input=t.orc",
            "--output=t.arrow",
            "--compression=zstd")
        .succeeded();

    Run.convert(folder.resolve("t.arrow"), folder.resolve("t.parquet")).succeeded();
    String columns = "select ITIN_ID, ORIGIN from '";
    Oracle.assertSameRows(columns + files.tickets() + "'", columns + folder + "/t.parquet'");
  }

  @Test
  void sparkSubmitTakesTheShippedJar(@TempDir Path folder) throws Exception {
    Path jar = Runners.shippedJar("spark", "org/apache/spark/");
    Run run =
        Shell.run(
            folder,
            cluster.client(),
            "--master",
            cluster.master(),
            jar,
            "flights",
            files.flags(),
            "--output=out");
    Runners.assertSameTables(direct, run);
    assertThat(run.err(), containsString("Connected to Spark cluster"));
  }

  @Test
  void sparkSubmitFailsForARefusedRun(@TempDir Path directory) throws Exception {
    Path jar = Runners.shippedJar("spark", "org/apache/spark/");
    Runners.assertFailsForMissingInput(
        directory, List.of(cluster.client(), "--master", cluster.master(), jar));
  }

  @Test
  void sparkSubmitTakesAQuery(@TempDir Path folder) throws Exception {
    Runners.assertAnswersSql(
        folder,
        files,
        List.of(
            cluster.client(),
            "--master",
            cluster.master(),
            Runners.shippedJar("spark", "org/apache/spark/")));
  }
}
