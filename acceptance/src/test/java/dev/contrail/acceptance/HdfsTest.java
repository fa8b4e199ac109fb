package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Input and output on a real HDFS, on every runner. */
class HdfsTest {
  private static final Path SAMPLES = Run.ROOT.resolve("testdata");

  @TempDir static Path scratch;
  private static MiniDFSCluster cluster;
  private static String home;

  @BeforeAll
  static void start() throws IOException {
    cluster =
        new MiniDFSCluster.Builder(new Configuration(), scratch.resolve("dfs").toFile()).build();
    home = "hdfs://localhost:" + cluster.getNameNodePort() + "/my data";
    cluster.getFileSystem().copyFromLocalFile(hadoop(SAMPLES), hadoop(home));
    cluster.getFileSystem().mkdirs(hadoop(home + "/flights/none"));
    cluster.getFileSystem().mkdirs(hadoop(home + "/flights/later [2019]"));
    cluster
        .getFileSystem()
        .rename(hadoop(home + "/flights/data-expo.csv.gz"), hadoop(home + "/flights/later [2019]"));
    try (OutputStream zip = cluster.getFileSystem().create(hadoop(home + "/airports.zip"))) {
      zip.write(
          Archives.zip(6, "a.csv", Files.readString(SAMPLES.resolve("airports/challenge.csv"))));
    }
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  /** The runs share a folder, so the later ones replace the tables of the first. */
  @ParameterizedTest
  @FieldSource("dev.contrail.acceptance.Runners#ALL")
  void givesTheTablesOfTheLocalFiles(String runner, @TempDir Path folder) throws Exception {
    Run local =
        Run.flights(
            folder,
            SAMPLES + "/flights",
            "--tickets=" + SAMPLES + "/tickets",
            "--airports=" + SAMPLES + "/airports",
            "--dropDuplicates");
    Run remote =
        Shell.run(
            folder,
            Checkout.launcher(),
            "flights",
            "--runner=" + runner,
            "--flights=" + home + "/flights",
            "--tickets=" + home + "/tickets/*.csv",
            "--airports=" + home + "/airports.zip",
            "--dropDuplicates",
            "--splitSize=9000",
            "--output=" + home + "/out",
            "--mode=overwrite");
    remote.succeeded();
    cluster
        .getFileSystem()
        .copyToLocalFile(false, hadoop(home + "/out"), hadoop(remote.output()), true);

    remote.hasResultsOf(local);
    assertThat(remote.counts(), is(local.counts()));
    assertThat(Set.of(remote.output().toFile().list()), is(Set.of(local.output().toFile().list())));
  }

  @Test
  void aTableIsConvertedAndAppendedToThere(@TempDir Path folder) throws Exception {
    String source = "/flights/challenge.csv";
    for (List<String> call :
        List.of(
            List.of(
                "--input=" + home + source, "--output=" + home + "/copy.orc", "--splitSize=9000"),
            List.of(
                "--input=" + home + "/copy.orc",
                "--output=" + home + "/parts",
                "--partitionBy=CANCELLED"),
            List.of(
                "--input=" + home + "/parts", "--output=" + home + "/copy.orc", "--mode=append"))) {
      Shell.run(folder, Checkout.launcher(), "convert", call).succeeded();
    }
    cluster
        .getFileSystem()
        .copyToLocalFile(
            false, hadoop(home + "/copy.orc"), hadoop(folder.resolve("copy.orc")), true);

    // An exact copy would count once.
    Path again =
        Files.writeString(
            folder.resolve("again.csv"), Files.readString(Path.of(SAMPLES + source)) + "\n");
    Run.flights(folder, folder.resolve("copy.orc"))
        .hasResultsOf(Run.flights(folder, SAMPLES + source + "," + again));
  }

  @Test
  void concurrentAppendsWaitForEachOtherAndForAKilledRunsLease(@TempDir Path directory)
      throws Exception {
    String table = home + "/appended.csv";
    Path input = Files.writeString(directory.resolve("row.csv"), "name,age\na,1\n");
    List<Object> append =
        List.of(
            Checkout.launcher(),
            "convert",
            "--input=" + input,
            "--output=" + table,
            "--mode=append");
    List<Process> runs = new ArrayList<>();
    String lockFile = home + "/.appended.csv.contrail/.contrail.lock";
    OutputStream lease = cluster.getFileSystem().create(hadoop(lockFile));
    try {
      runs.add(Shell.start(directory.resolve("0.log"), append));
      runs.add(Shell.start(directory.resolve("1.log"), append));
      await().atMost(Duration.ofMinutes(5)).until(() -> countLeaseConflicts() > 10);
      assertThat(cluster.getFileSystem().exists(hadoop(table)), is(false));

      // As when a killed run's lease expires, the file stays.
      lease.close();
      for (int index = 0; index < runs.size(); index++) {
        int exitCode = runs.get(index).waitFor();
        assertThat(Files.readString(directory.resolve(index + ".log")), exitCode, is(0));
      }
    } finally {
      runs.forEach(Shell::kill);
    }
    try (InputStream in = cluster.getFileSystem().open(hadoop(table))) {
      assertThat(new String(in.readAllBytes(), UTF_8), is("name,age\na,1\na,1\n"));
    }
  }

  @Test
  void aWarehouseAndItsShufflesLiveThere(@TempDir Path folder) throws Exception {
    String script =
        "create database d; use d; create table t as select a.carrier, b.origin from flights a, flights b order by 1, 2; create view v as select count(*) as n from t; create table u as select 1; drop table u; show tables; select * from v";
    Run run =
        Shell.run(
            folder,
            Checkout.launcher(),
            "sql",
            "--flights=" + home + "/flights/challenge.csv",
            "--warehouse=" + home + "/house",
            "--tempLocation=" + home + "/temp",
            "--query=" + script);
    assertThat(
        run.lines(),
        contains("name,kind", "flights,external table", "t,table", "v,view", "n", "160000"));
  }

  @Test
  void aStreamResumesThere(@TempDir Path folder) throws Exception {
    Run remote = null;
    for (int run = 0; run < 2; run++) {
      remote =
          Shell.run(
                  folder,
                  Checkout.launcher(),
                  "sensors",
                  "--streaming",
                  "--stopAfterIdle=0",
                  "--readings=" + home + "/sensors",
                  "--output=" + home + "/live",
                  "--checkpointDir=" + home + "/state")
              .succeeded();
    }
    assertThat(remote.err(), containsString("going on from the checkpoint"));
    cluster
        .getFileSystem()
        .copyToLocalFile(false, hadoop(home + "/live"), hadoop(remote.output()), true);
    remote.hasResultsOf(Run.sensors(folder, SAMPLES.resolve("sensors")));
  }

  /** The create calls that the NameNode has refused because another client held the lease. */
  private static long countLeaseConflicts() throws JMException {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name =
        new ObjectName(
            "Hadoop:service=NameNode,name=RpcDetailedActivityForPort" + cluster.getNameNodePort());
    // Reading the bean's description refreshes its attributes.
    server.getMBeanInfo(name);
    return server
        .getAttributes(name, new String[] {"AlreadyBeingCreatedExceptionNumOps"})
        .asList()
        .stream()
        .filter(Objects::nonNull)
        .mapToLong(attribute -> (Long) attribute.getValue())
        .sum();
  }

  private static org.apache.hadoop.fs.Path hadoop(Object path) {
    return new org.apache.hadoop.fs.Path(path.toString());
  }
}
