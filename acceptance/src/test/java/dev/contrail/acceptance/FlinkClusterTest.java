package dev.contrail.acceptance;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.contrail.benchmarks.ChallengeFiles;
import dev.contrail.benchmarks.ChallengeGenerator;
import dev.contrail.benchmarks.SensorGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.util.CoderUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code flights} on a real Flink cluster. */
class FlinkClusterTest {
  @TempDir static Path scratch;
  private static FlinkCluster cluster;
  private static ChallengeFiles files;
  private static Run direct;

  @BeforeAll
  static void start() throws IOException {
    cluster = new FlinkCluster(Files.createDirectory(scratch.resolve("cluster")));
    files =
        ChallengeGenerator.write(
            scratch, 1, new ChallengeGenerator.Size(1_500_000, 20_000, 2_000, 1));
    direct = Run.flights(scratch, files.flags());
  }

  @BeforeEach
  void fillUp() throws IOException {
    cluster.fillUp();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void oneLargeFileIsReadByEverySlotAndCountedInTheMetrics() throws Exception {
    Runners.assertSameTables(direct, submit());

    String job = cluster.lastJob();
    JsonNode subtasks =
        cluster.get(job + "/vertices/" + readOfFlights(job).path("id").asText()).path("subtasks");
    assertThat(subtasks.findValuesAsText("read-records"), contains("1", "1"));
    assertThat(Set.copyOf(subtasks.findValuesAsText("taskmanager-id")), hasSize(2));
    String shown =
        cluster
            .get(job + "/accumulators")
            .path("user-task-accumulators")
            .findPath("value")
            .asText();
    Map<String, Long> metrics = new HashMap<>();
    for (JsonNode metric : new ObjectMapper().readTree(shown).findPath("attempted")) {
      metrics.put(
          metric.findPath("NAMESPACE").asText() + " " + metric.findPath("NAME").asText(),
          CoderUtils.decodeFromByteArray(VarLongCoder.of(), metric.path("payload").binaryValue()));
    }
    assertThat(
        metrics,
        allOf(
            hasEntry("contrail.flights rows_read", 1_500_000L),
            hasEntry("contrail.tickets rows_kept", 20_000L),
            hasEntry("contrail.flights rows_rejected", 0L)));
  }

  @Test
  void aTaskManagerKilledInTheReadChangesNoTable() throws Exception {
    FutureTask<Run> run = new FutureTask<>(FlinkClusterTest::submit);
    new Thread(run).start();
    await()
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofMillis(20))
        .ignoreExceptions()
        .until(() ->
            run.isDone()
                || readOfFlights(cluster.lastJob()).path("tasks").path("RUNNING").asInt() == 2);
    cluster.killATaskManager();

    Runners.assertSameTables(direct, run.get());
    assertThat("the job lost work", failures(), is(greaterThan(0)));
  }

  @Test
  void aStreamOutlivesATaskManager(@TempDir Path folder) throws Exception {
    List<String> lines = SensorGenerator.lines(1, 2_000);
    Path in = Files.createDirectory(folder.resolve("in"));
    Live.drop(in, "1.json", lines.subList(0, 1_000));
    try (Live live =
        new Live(folder, "sensors", "--readings=in", "--flinkMaster=" + cluster.master())) {
      live.awaitRows(1_000);
      cluster.killATaskManager();
      Live.drop(in, "2.json", lines.subList(1_000, 2_000));
      cluster.startTaskManagers();
      live.awaitRows(2_000);
      SensorOracle.assertGives(SensorOracle.tables(folder, lines), live.interrupt());
    }
  }

  @Test
  void aRefusedFileIsNotTriedAgain() throws Exception {
    Path file =
        Files.writeString(
            scratch.resolve("both.csv"), "date,dep_delay\n27/03/2019,1\n03/27/2019,1\n");
    Runners.launch(scratch, "flights", "--flights=" + file, "--flinkMaster=" + cluster.master())
        .refused("line 2 has 27/03/2019");
    assertThat(failures(), is(1));
  }

  @Test
  void flinkRunTakesTheShippedJar(@TempDir Path folder) throws Exception {
    Path jar = Runners.shippedJar("flink", "org/apache/flink/");
    Run run =
        Shell.run(
            folder,
            cluster.client(),
            "run",
            "-p",
            "2",
            jar,
            "flights",
            files.flags(),
            "--output=out");
    Runners.assertSameTables(direct, run);
    assertThat(run.out(), containsString("Job has been submitted"));
  }

  @Test
  void theRestApiRunsTheJarAndTheJobManagerOutlivesItsFailures(@TempDir Path directory)
      throws Exception {
    String jarId = cluster.uploadJar(Runners.shippedJar("flink", "org/apache/flink/"));
    Path output = directory.resolve("out");
    Path samples = Run.ROOT.resolve("testdata/flights");
    Path ambiguous =
        Files.writeString(
            directory.resolve("dates.csv"), "date,dep_delay\n27/03/2019,1\n03/27/2019,1\n");

    assertThat(
        cluster
            .runJar(jarId, "flights", "--flights=" + ambiguous, "--output=" + output)
            .path("errors")
            .toString(),
        containsString("line 2 has 27/03/2019"));
    assertThat(
        cluster
            .runJar(jarId, "flights", "--flights=" + samples, "--output=" + output, "--streaming")
            .path("errors")
            .toString(),
        containsString("use flink run"));

    JsonNode response =
        cluster.runJar(jarId, "flights", "--flights=" + samples, "--output=" + output);
    assertThat(
        response.toString(), "/jobs/" + response.path("jobid").asText(), is(cluster.lastJob()));
    Runners.assertSameTables(Run.flights(directory, samples), new Run(0, "", "", output));
  }

  @Test
  void flinkRunFailsForARefusedRun(@TempDir Path directory) throws Exception {
    Path jar = Runners.shippedJar("flink", "org/apache/flink/");
    Runners.assertFailsForMissingInput(directory, List.of(cluster.client(), "run", jar));
  }

  @Test
  void anHttpsMasterIsNotReachedOverHttp() throws Exception {
    Run run =
        Runners.launch(
            scratch, "flights", files.flags(), "--flinkMaster=https://" + cluster.master());
    assertThat(run.exit(), is(1));
    assertThat(
        run.err(), allOf(containsString("cannot reach the Flink master"), containsString("TLS")));
  }

  @Test
  void flinkRunTakesAQuery(@TempDir Path folder) throws Exception {
    Runners.assertAnswersSql(
        folder,
        files,
        List.of(
            cluster.client(), "run", "-p", "2", Runners.shippedJar("flink", "org/apache/flink/")));
  }

  @Test
  void flinkRunTakesAStreamToo(@TempDir Path folder) throws Exception {
    Path jar = Runners.shippedJar("flink", "org/apache/flink/");
    Path samples = Run.ROOT.resolve("testdata/sensors");
    Shell.run(
            folder,
            cluster.client(),
            "run",
            "-p",
            "2",
            jar,
            "sensors",
            "--readings=" + samples,
            "--streaming",
            "--stopAfterIdle=0",
            "--output=out")
        .hasResultsOf(Run.sensors(folder, samples));
  }

  private static int failures() throws IOException {
    return cluster
        .get(cluster.lastJob() + "/exceptions")
        .path("exceptionHistory")
        .path("entries")
        .size();
  }

  private static Run submit() throws Exception {
    return Runners.launch(
        scratch,
        "flights",
        files.flags(),
        "--runner=FlinkRunner",
        "--flinkMaster=" + cluster.master());
  }

  private static JsonNode readOfFlights(String job) throws IOException {
    return StreamSupport.stream(cluster.get(job).path("vertices").spliterator(), false)
        .filter(vertex -> vertex.path("name").asText().contains("Scan flights/Groups/Read/"))
        .findFirst()
        .orElseThrow();
  }
}
