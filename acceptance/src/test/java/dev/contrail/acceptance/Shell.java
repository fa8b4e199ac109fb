package dev.contrail.acceptance;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Runs real processes. */
final class Shell {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** These processes end before the optimizing compiler would pay for itself. */
  static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  private Shell() {}

  /** Runs a command in a folder. The run's output is that folder's {@code out}. */
  static Run run(Path folder, Object... command) throws IOException, InterruptedException {
    Path out = Files.createTempFile("contrail", ".out");
    Path err = Files.createTempFile("contrail", ".err");
    Process process =
        builder(folder, command).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      process.getOutputStream().close();
      assertThat("it hangs: " + List.of(command), process.waitFor(10, TimeUnit.MINUTES));
      return new Run(
          process.exitValue(), Files.readString(out), Files.readString(err), folder.resolve("out"));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** Starts a server, whose output goes to a log. */
  static Process start(Path log, Object... command) throws IOException {
    return builder(log.getParent(), command)
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  /** Kills a server and what it has started. */
  static void kill(Process server) {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(server.toHandle()), server.descendants()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    server.onExit().join();
  }

  /**
   * Sends {@code signal} to a launcher once it has started Java, and waits until none of its
   * descendants is left.
   */
  static void interruptBuild(Process launcher, Consumer<Process> signal) {
    ConditionFactory wait = await().atMost(Duration.ofMinutes(2));
    wait.until(() ->
        launcher
            .descendants()
            .anyMatch(child -> child.info().command().orElse("").endsWith("/java")));
    List<ProcessHandle> descendants = launcher.descendants().toList();
    signal.accept(launcher);
    launcher.onExit().join();
    // A zombie has no command, and in a container nothing may reap it.
    wait.until(() -> descendants.stream().allMatch(child -> child.info().command().isEmpty()));
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static ProcessBuilder builder(Path folder, Object... command) {
    ProcessBuilder builder = new ProcessBuilder(words(Arrays.asList(command)).toList());
    builder.environment().put("CONTRAIL_JAVA_OPTS", QUICK_START);
    return builder.directory(folder.toFile());
  }

  /** A list stands for its items. */
  private static Stream<String> words(Object word) {
    return word instanceof List<?> list
        ? list.stream().flatMap(Shell::words)
        : Stream.of(word.toString());
  }
}
