package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.emptyString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ./contrail} in a fresh clone. */
class LauncherTest {
  private static Path checkout;
  private static Path launcher;

  @BeforeAll
  static void build(@TempDir Path folder) throws Exception {
    checkout = Checkout.shared();
    launcher = Checkout.launcher();
    // The first run also creates the start-up cache, and says so.
    Shell.run(folder, launcher, "sql", "--query=select 1").succeeded();
  }

  @Test
  void theReadmesFirstCommandWorks() throws Exception {
    String command =
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(Files.readString(checkout.resolve("README.md")))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    Run run = Shell.run(checkout, "sh", "-c", command);
    assertThat(run.rows("overview", "flights"), contains("800"));
    // The two sample files have different columns.
    assertThat(run.err().lines().toList(), contains(startsWith("contrail: only some files")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LC_ALL=C",
        "LC_ALL= LC_CTYPE= LANG=xx_XX.UTF-8",
        "LC_ALL= LANG=C.UTF-8 LC_TIME=xx_XX"
      })
  void pathsAreTheCallersInAnyLocale(String locale, @TempDir Path folder) throws Exception {
    Files.createSymbolicLink(folder.resolve("link"), launcher);
    String script =
        "name=$(printf 'vols \\303\\251t\\303\\251.csv'); printf 'date,distance\\n2019-03-04,1.5\\n' > \"$name\"; "
            + locale
            + " TZ=Pacific/Kiritimati CONTRAIL_JAVA_OPTS=-Duser.language=de "
            + "./link flights --flights \"$name\" --output out && rm \"$name\"";
    assertThat(
        Shell.run(folder, "sh", "-c", script).rows("by_date", "flight_date", "distance_avg"),
        contains("2019-03-04|1.5"));
  }

  @Test
  void theHeapGrowsForKeysThatOutgrowItsFirstSize(@TempDir Path folder) throws Exception {
    Stream<String> rows = IntStream.range(0, 300_000).mapToObj(n -> "AA,N" + n + ",1");
    Files.write(
        folder.resolve("f.csv"),
        Stream.concat(Stream.of("carrier,tail_num,dep_delay"), rows).toList());
    Run run = Shell.run(folder, launcher, "flights", "--flights=f.csv", "--output=out");
    assertThat(run.rows("overview", "aircraft"), contains("300000"));
  }

  @ParameterizedTest
  @FieldSource("dev.contrail.acceptance.Runners#ALL")
  void runsStartFromTheCache(String runner, @TempDir Path folder) throws Exception {
    // In this mode Java ends if the cache is missing or does not fit, where it would only be slow.
    Shell.run(
            folder,
            "env",
            "CONTRAIL_JAVA_OPTS=-XX:AOTMode=on " + Shell.QUICK_START,
            launcher,
            "ranks",
            "--flights=" + checkout.resolve("testdata/flights"),
            "--runner=" + runner,
            "--output=out")
        .succeeded();
  }

  @Test
  void aJavaThatDoesNotTakeItsFlagsIsNamedAsTooOld(@TempDir Path folder) throws Exception {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'Unrecognized VM option' >&2\nexit 1\n");
    Shell.run(folder, "chmod", "+x", java).succeeded();
    Run run = Shell.run(folder, "env", "JAVA_HOME=" + folder, launcher, "flights");
    assertThat(run.exit(), is(1));
    assertThat(run.err(), startsWith("contrail: Java 25 or later is needed"));
  }

  @Test
  void anOldJavaIsRecognizedByItsReleaseFile(@TempDir Path directory) throws Exception {
    Path java = Files.createDirectory(directory.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\nexit 0\n");
    Files.writeString(directory.resolve("release"), "JAVA_VERSION=\"21.0.4\"\n");
    Shell.run(directory, "chmod", "+x", java).succeeded();
    Run run = Shell.run(directory, "env", "JAVA_HOME=" + directory, launcher, "flights");
    assertThat(run.exit(), is(1));
    assertThat(run.err(), startsWith("contrail: Java 25 or later is needed"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CONTRAIL_JAVA_OPTS=-Xmx200m -Xlog:gc+init:stderr      | Heap Max Capacity: 200M
          CONTRAIL_JAVA_OPTS=-XX:+UseG1GC -Xlog:gc:stderr       | Using G1
          JAVA_TOOL_OPTIONS=-XX:+UseSerialGC -Xlog:gc:stderr    | Using Serial
          JDK_JAVA_OPTIONS=-Xms600m -Xlog:gc+init:stderr        | Heap Initial Capacity: 600M
          """)
  void theUsersJvmFlagsWin(String variable, String expectedLog, @TempDir Path directory)
      throws Exception {
    Run run = Shell.run(directory, "env", variable, launcher, "sql", "--query=select 1 as n");
    assertThat(run.lines(), contains("n", "1"));
    assertThat(run.err(), containsString(expectedLog));
  }

  @ParameterizedTest
  @CsvSource({"-XX:+UseG2GC, Unrecognized VM option", "-Xmx1m, Too small maximum heap"})
  void theJvmsErrorsAreShown(String flag, String expectedError, @TempDir Path directory)
      throws Exception {
    Run run = Shell.run(directory, "env", "CONTRAIL_JAVA_OPTS=" + flag, launcher, "--help");
    assertThat(run.exit(), is(1));
    assertThat(run.err(), containsString(expectedError));
  }

  @Test
  void aRefusalExitsWithTwo(@TempDir Path folder) throws Exception {
    Shell.run(folder, launcher, "flights", "--flights=none.csv", "--output=out")
        .refused("none.csv");
  }

  @Test
  void buildsOnlyItsRunnerAndAgainOnlyAfterAChange(@TempDir Path folder) throws Exception {
    Path own = Checkout.cloneIn(folder);
    Path contrail = own.resolve("contrail");
    Shell.interruptBuild(
        Shell.start(folder.resolve("log"), contrail, "--help"), Process::destroyForcibly);
    assertThat(Files.exists(own.resolve(".build/app/lib/direct")), is(false));
    assertThat(Shell.run(folder, contrail, "--help").succeeded().err(), containsString("building"));
    assertThat(Files.readString(own.resolve(".build/log")), not(containsString("spark")));
    assertThat(Shell.run(folder, contrail, "--help").err(), is(emptyString()));

    Path main = own.resolve("pipelines/src/main/java/dev/contrail/pipelines/Main.java");
    Files.writeString(main, Files.readString(main).replace("Usage:", "Changed:"));
    assertThat(Shell.run(folder, contrail, "--help").out(), startsWith("Changed:"));
  }

  @Test
  @EnabledIf("hasScript")
  void aTerminalShowsProgress(@TempDir Path folder) throws Exception {
    String command =
        "'" + launcher + "' flights --flights='" + checkout + "/testdata/flights' --output=out";
    Run run = Shell.run(folder, "script", "--quiet", "--return", "--command", command, "/dev/null");
    assertThat(run.succeeded().out(), allOf(containsString(" MB"), containsString("Flights")));
  }

  /** Linux's {@code script} gives a command a terminal. */
  static boolean hasScript() {
    return System.getProperty("os.name").equals("Linux")
        && Files.exists(Path.of("/usr/bin/script"));
  }
}
