package dev.contrail.runners.spark;

import static java.util.Objects.requireNonNullElse;

import dev.contrail.pipelines.run.Engine;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.runners.spark.SparkPipelineOptions;
import org.apache.beam.runners.spark.translation.SparkContextFactory;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.function.IOFunction;
import org.apache.spark.api.java.JavaSparkContext;
import org.joda.time.Duration;

/** Runs jobs on Spark: embedded, on the cluster of {@code --sparkMaster}, or under spark-submit. */
public final class SparkEngine implements Engine {
  /** Set by spark-submit, whose choice Spark puts before the flag's. */
  private static final String MASTER = "spark.master";

  private static final String PARALLELISM = "spark.default.parallelism";
  private static final Pattern LOCAL = Pattern.compile("local(?:\\[(\\d{1,4}|\\*)(?:, *\\d+)?])?");

  /** Executors come and go, and Spark gives each piece to any free core, so too many do no harm. */
  private static final int PIECES_ON_A_CLUSTER = 32;

  private static final String STANDALONE = "spark://";

  @Override
  public Map<String, String> defaults() {
    return Map.of(
        "runner",
        "SparkRunner",
        "sparkMaster",
        "local[" + Engine.processors() + "]",
        "appName",
        "contrail");
  }

  @Override
  public int prepare(PipelineOptions given) throws IOException {
    SparkPipelineOptions options = given.as(SparkPipelineOptions.class);
    Properties spark = System.getProperties();
    boolean submitted = spark.containsKey(MASTER);
    Matcher local = LOCAL.matcher(master(options));
    if (local.matches()) {
      if (!submitted) {
        // Nothing outside this machine may reach an embedded Spark.
        spark.putIfAbsent("spark.driver.host", "127.0.0.1");
        spark.putIfAbsent("spark.ui.enabled", "false");
      }
      String threads = requireNonNullElse(local.group(1), "1");
      return threads.equals("*") ? Engine.processors() : Math.max(1, Integer.parseInt(threads));
    }
    if (master(options).startsWith(STANDALONE)) {
      SparkMasterProbe.requireReachable(master(options));
    }
    if (!submitted && options.getFilesToStage() == null) {
      options.setFilesToStage(Engine.jarsToShip());
    }
    int workers =
        Integer.getInteger(PARALLELISM, Integer.getInteger("spark.cores.max", PIECES_ON_A_CLUSTER));
    spark.setProperty(PARALLELISM, String.valueOf(workers));
    return workers;
  }

  @Override
  public PipelineResult.State run(Pipeline pipeline) throws IOException {
    return run(pipeline, PipelineResult::waitUntilFinish);
  }

  /** Spark does not end a job when its source ends. */
  @Override
  public PipelineResult.State runStream(Pipeline pipeline, CompletionStage<?> over)
      throws IOException {
    SparkPipelineOptions options = pipeline.getOptions().as(SparkPipelineOptions.class);
    // Spark insists on checkpoints of its own, and would resume any that it found.
    options.setCheckpointDir(options.getTempLocation() + "/spark-" + UUID.randomUUID());
    return run(
        pipeline,
        job -> {
          while (!over.toCompletableFuture().isDone()) {
            PipelineResult.State state = job.waitUntilFinish(Duration.millis(100));
            if (state != null && state.isTerminal()) {
              return state;
            }
          }
          return job.cancel();
        });
  }

  private static PipelineResult.State run(
      Pipeline pipeline, IOFunction<PipelineResult, PipelineResult.State> await)
      throws IOException {
    SparkPipelineOptions options = pipeline.getOptions().as(SparkPipelineOptions.class);
    if (!master(options).startsWith(STANDALONE)) {
      return await.apply(pipeline.run());
    }
    try (JavaSparkContext context = SparkContextFactory.getSparkContext(options)) {
      SparkContextFactory.setProvidedSparkContext(context);
      options.setUsesProvidedSparkContext(true);
      return await.apply(pipeline.run());
    }
  }

  private static String master(SparkPipelineOptions options) {
    return System.getProperty(MASTER, options.getSparkMaster());
  }
}
