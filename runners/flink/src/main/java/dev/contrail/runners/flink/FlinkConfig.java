package dev.contrail.runners.flink;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.SecurityOptions;

/**
 * Settings that a job needs and that Beam has no flag for. The user's configuration comes first.
 */
final class FlinkConfig {
  private final Configuration settings;

  FlinkConfig(FlinkPipelineOptions options) {
    String folder = options.getFlinkConfDir();
    settings =
        folder == null
            ? GlobalConfiguration.loadConfiguration()
            : GlobalConfiguration.loadConfiguration(folder);
    // Flink sizes a stage by the bytes that reach it, and a few bytes here stand for gigabytes.
    offer("execution.batch.adaptive.auto-parallelism.enabled", "false");
  }

  /**
   * Points the REST client at {@code address}, and returns the settings. Beam ignores the scheme.
   */
  Configuration useEndpoint(URI address) {
    settings.set(RestOptions.ADDRESS, address.getHost());
    if (address.getPort() >= 0) {
      settings.set(RestOptions.PORT, address.getPort());
    }
    if (address.getScheme().equals("https")) {
      settings.set(SecurityOptions.SSL_REST_ENABLED, true);
    }
    return settings;
  }

  /** Flink gives up a batch job at the first lost TaskManager unless told otherwise. */
  FlinkConfig forCluster() {
    if (offer("restart-strategy.type", "exponential-delay")) {
      // Ten waits add up to more than the time in which Flink notices a dead TaskManager.
      offer("restart-strategy.exponential-delay.attempts-before-reset-backoff", "10");
    }
    return this;
  }

  /** Nothing outside this machine may reach an embedded cluster. */
  FlinkConfig forEmbedded(int slots) {
    Stream.of("jobmanager.bind-host", "taskmanager.bind-host", "rest.bind-address")
        .forEach(key -> offer(key, "127.0.0.1"));
    // An accumulator must fit a sorter's share of this.
    offer("taskmanager.memory.managed.size", 128 * slots + " mb");
    return this;
  }

  /** Beam reads Flink's settings only from a folder. */
  void applyTo(FlinkPipelineOptions options) throws IOException {
    Path folder = Files.createTempDirectory("contrail-flink");
    folder.toFile().deleteOnExit();
    List<String> lines = ConfigurationUtils.convertConfigToWritableLines(settings, true);
    Files.write(folder.resolve("config.yaml"), lines).toFile().deleteOnExit();
    options.setFlinkConfDir(folder.toString());
  }

  private boolean offer(String key, String value) {
    boolean absent = !settings.containsKey(key);
    if (absent) {
      settings.setString(key, value);
    }
    return absent;
  }
}
