package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.contrail.pipelines.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Commands whose standard output is a closed pipe or a full device. */
@EnabledOnOs(OS.LINUX)
class StandardOutputTest {
  private static final Path FLIGHTS = Run.ROOT.resolve("testdata/flights/challenge.csv");

  /** Its result is larger than the buffer of a pipe. */
  private static final String LARGE_QUERY = "select repeat('x', 100000) as padding from flights";

  @TempDir Path directory;

  private Run runRedirected(boolean ownProcess, String redirection, String... arguments)
      throws Exception {
    return Shell.run(
        directory,
        List.of("bash", "-o", "pipefail", "-c", "\"$@\" " + redirection, "bash"),
        List.of(Shell.JAVA, Shell.QUICK_START, "-Dcontrail.ownProcess=" + ownProcess),
        List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()),
        List.of(arguments));
  }

  @Test
  void laterStatementsRunAfterThePipeIsClosed() throws Exception {
    String warehouse = "--warehouse=" + directory.resolve("warehouse");
    String script = LARGE_QUERY + "; create table t as select 7 as n; select * from t";
    Run run =
        runRedirected(
            true, "| head -1", "sql", "--flights=" + FLIGHTS, warehouse, "--query=" + script);
    assertThat(run.lines(), contains("padding"));
    assertThat(Run.sql("select * from t", warehouse).lines(), contains("n", "7"));
  }

  @Test
  void convertWritesItsOutputAfterThePipeIsClosed() throws Exception {
    runRedirected(true, "| true", "convert", "--input=" + FLIGHTS, "--output=copy.csv").succeeded();
    assertThat(
        Files.readAllLines(directory.resolve("copy.csv")).size(),
        is(Files.readAllLines(FLIGHTS).size()));
  }

  @Test
  void aStreamThatOnlyPrintsEndsWhenThePipeIsClosed() throws Exception {
    Run run =
        runRedirected(
            true,
            "| head -1",
            "sql",
            "--streaming",
            "--settle=0",
            "--flights=" + FLIGHTS,
            "--query=" + LARGE_QUERY);
    assertThat(run.lines(), contains(startsWith("padding")));
  }

  @Test
  void aFullDeviceFailsARunThatAnEngineHosts() throws Exception {
    Run run = runRedirected(false, ">/dev/full", "--help");
    assertThat(run.err(), run.exit(), is(1));
    assertThat(run.err(), containsString("cannot write to standard output"));
  }
}
