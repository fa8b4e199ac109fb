package dev.contrail.runners.flink;

import dev.contrail.options.Secrets;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.run.Engine;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.flink.client.deployment.application.executors.EmbeddedExecutor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs on Flink: embedded, on the cluster of {@code --flinkMaster}, or submitted by {@code
 * flink run} or the REST API.
 */
public final class FlinkEngine implements Engine {
  /** The client configuration of a detached submission, and null for any other. */
  private @Nullable Configuration detachedSettings;

  @Override
  public Map<String, String> defaults() {
    // No step changes its input, so Flink need not copy an accumulator between chained steps.
    // With Flink's checkpoints on, Beam would keep a stream's job alive after its source has ended.
    return Map.of(
        "runner", "FlinkRunner", "objectReuse", "true", "shutdownSourcesAfterIdleMs", "0");
  }

  @Override
  public int prepare(PipelineOptions given) throws IOException {
    FlinkPipelineOptions options = given.as(FlinkPipelineOptions.class);
    if (!options.getAttachedMode()) {
      throw new UsageException("--attachedMode must stay true: the client publishes the tables");
    }
    String master = options.getFlinkMaster();
    StreamExecutionEnvironment ambient = StreamExecutionEnvironment.getExecutionEnvironment();
    FlinkConfig config = new FlinkConfig(options);
    int slots;
    if (!master.equals("[auto]") && !master.equals("[local]")) {
      slots =
          FlinkRestClient.fetchSlotCount(
              config.useEndpoint(parseMaster(master)), Secrets.hideInUrls(master));
      if (options.getFilesToStage() == null) {
        options.setFilesToStage(Engine.jarsToShip());
      }
      config.forCluster();
    } else if (master.equals("[local]") || ambient instanceof LocalStreamEnvironment) {
      slots = Engine.processors();
      config.forEmbedded(Math.max(slots, options.getParallelism()));
    } else {
      Configuration settings = Configuration.fromMap(ambient.getConfiguration().toMap());
      if (!settings.get(DeploymentOptions.ATTACHED)) {
        if (options.isStreaming()
            && EmbeddedExecutor.NAME.equals(settings.get(DeploymentOptions.TARGET))) {
          throw new UsageException(
              "--streaming would block a thread of the JobManager indefinitely; use flink run or --flinkMaster");
        }
        detachedSettings = settings;
      }
      slots = ambient.getParallelism();
      config.forCluster();
    }
    config.applyTo(options);
    if (options.getParallelism() <= 0) {
      options.setParallelism(Math.max(slots, 1));
    }
    return options.getParallelism();
  }

  /** Under Flink's REST API and {@code flink run -d}, a submission cannot wait for its own job. */
  @Override
  public PipelineResult.State run(Pipeline pipeline) throws IOException {
    FlinkPipelineOptions options = pipeline.getOptions().as(FlinkPipelineOptions.class);
    if (detachedSettings == null) {
      return Engine.super.run(pipeline);
    }
    String jobName = options.getJobName();
    String uniqueJobName = jobName + "-" + UUID.randomUUID();
    options.setJobName(uniqueJobName);
    options.setAttachedMode(false);
    try {
      pipeline.run();
    } finally {
      options.setJobName(jobName);
      options.setAttachedMode(true);
    }
    FlinkRestClient.awaitJob(detachedSettings, uniqueJobName);
    return PipelineResult.State.DONE;
  }

  private static URI parseMaster(String master) {
    try {
      URI address = new URI(master.contains("://") ? master.strip() : "http://" + master.strip());
      if (address.getHost() != null && List.of("http", "https").contains(address.getScheme())) {
        return address;
      }
    } catch (URISyntaxException _) {
      // It is refused below.
    }
    throw new UsageException(
        "--flinkMaster takes HOST:PORT or https://HOST:PORT, but not "
            + Secrets.hideInUrls(master));
  }
}
