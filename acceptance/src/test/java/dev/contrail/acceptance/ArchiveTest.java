package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.emptyString;
import static org.hamcrest.Matchers.is;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that the build makes, unpacked elsewhere on a machine with only a Java runtime. */
class ArchiveTest {
  @TempDir Path scratch;

  @Test
  void runsTheMainJobFromAnyFolder() throws Exception {
    Path installed = Files.createDirectory(scratch.resolve("my apps"));
    Shell.run(
            installed, "tar", "xzf", Run.ROOT.resolve("runners/direct/target/contrail-bin.tar.gz"))
        .succeeded();
    Path runtime = scratch.resolve("jre");
    Shell.run(
            scratch,
            Path.of(Shell.JAVA).resolveSibling("jlink"),
            "--add-modules",
            "java.se,jdk.unsupported",
            "--output",
            runtime)
        .succeeded();
    List<Object> contrail =
        List.of(
            "env", "JAVA_HOME=" + runtime, installed.resolve("contrail/bin/contrail"), "flights");
    Path samples = installed.resolve("contrail/samples");
    List<String> inputs =
        List.of(
            "--flights=" + samples + "/flights",
            "--tickets=" + samples + "/tickets",
            "--airports=" + samples + "/airports");

    for (Consumer<Process> signal :
        List.<Consumer<Process>>of(Process::destroy, Process::destroyForcibly)) {
      Shell.interruptBuild(Shell.start(scratch.resolve("log"), contrail), signal);
      assertThat(Files.exists(installed.resolve("contrail/lib/direct/aot/tmp")), is(false));
    }
    Run first = Shell.run(scratch, contrail, inputs, "--output=out");
    Runners.assertSameTables(Run.flights(scratch, inputs), first);
    assertThat(first.err(), containsString("creating the start-up cache"));

    Run throughLink =
        Shell.run(
            scratch,
            "env",
            "JAVA_HOME=" + Files.createSymbolicLink(scratch.resolve("link"), runtime),
            installed.resolve("contrail/bin/contrail"),
            "sql",
            "--query=select 1");
    assertThat(throughLink.succeeded().err(), is(emptyString()));
    Shell.run(scratch, contrail, inputs, "--output=other", "--runner=FlinkRunner")
        .refused("has no flink");
  }
}
