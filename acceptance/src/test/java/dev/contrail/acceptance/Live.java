package dev.contrail.acceptance;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;

import dev.contrail.benchmarks.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A streaming call as a real process, which a test can watch, interrupt and kill. */
final class Live implements AutoCloseable {
  private final Path output;
  private final Path log;
  private final Process process;

  /** Starts a call, whose output is the {@code out} of a folder. */
  Live(Path folder, Object... call) throws IOException, InterruptedException {
    output = folder.resolve("out");
    log = Files.createTempFile(folder, "live", ".log");
    process =
        Shell.start(
            log,
            // A shell makes its background jobs, and so perhaps these tests, ignore Ctrl-C.
            System.getProperty("os.name").equals("Linux")
                ? List.of("env", "--default-signal=INT")
                : List.of(),
            Checkout.launcher(),
            List.of(call),
            "--streaming",
            "--refresh=100ms",
            "--settle=100ms",
            "--output=out");
  }

  /** Puts a whole file into a folder at once. */
  static Path drop(Path folder, String name, List<String> lines) throws IOException {
    return Files.move(Files.write(folder.resolve(".draft"), lines), folder.resolve(name));
  }

  /** Waits for a snapshot that has read this many rows. */
  void awaitRows(long rows) {
    awaitThat(() -> rowsRead() == rows);
  }

  void awaitTold(String words) {
    awaitThat(() -> Files.readString(log).contains(words));
  }

  void awaitThat(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(20))
        .ignoreException(NoSuchFileException.class)
        .failFast(() -> assertThat(Files.readString(log), process.isAlive()))
        .until(() -> condition.call() && Files.exists(output.resolve("_manifest")));
  }

  long rowsRead() throws IOException {
    return Tables.read(output, "inputs").stream()
        .skip(1)
        .mapToLong(row -> Long.parseLong(row.get(3)))
        .sum();
  }

  /** The tables as they are just now. */
  Run snapshot() {
    return new Run(0, "", "", output);
  }

  /** Presses Ctrl-C, and waits for the end. */
  Run interrupt() throws IOException, InterruptedException {
    Shell.run(log.getParent(), "sh", "-c", "kill -INT " + process.pid()).succeeded();
    assertThat("it does not stop", process.waitFor(3, TimeUnit.MINUTES));
    return new Run(process.exitValue(), "", Files.readString(log), output);
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    Shell.kill(process);
  }
}
