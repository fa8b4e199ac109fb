package dev.contrail.runners.direct;

import dev.contrail.options.FlagValues;
import dev.contrail.pipelines.run.Engine;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.function.Uncheck;

/** Runs jobs in this process, with Beam's own runner. */
public final class DirectEngine implements Engine {
  private static final String WORKER = "direct-runner-worker";
  private static final Duration MOST_WAIT = Duration.ofSeconds(5);

  @Override
  public Map<String, String> defaults() {
    return Map.of(
        "runner", "DirectRunner",
        // These checks copy and compare every element, and are meant for a pipeline's tests.
        "enforceEncodability", "false",
        "enforceImmutability", "false",
        // The runner's driver spins on any thread that has no work, so a spare one slows the
        // others.
        "targetParallelism", String.valueOf(Engine.processors()));
  }

  @Override
  public int prepare(PipelineOptions options) {
    return (int)
        FlagValues.positive(
            "targetParallelism", options.as(DirectOptions.class).getTargetParallelism());
  }

  /** The spinning driver would take a core from the thread that inflates a compressed file. */
  @Override
  public void expectOneWorker(PipelineOptions options) {
    options.as(DirectOptions.class).setTargetParallelism(1);
  }

  /**
   * The runner reports a failure while its other workers go on. They would write into an output
   * that the run has already cleared and released, so they are stopped first.
   */
  @Override
  public PipelineResult.State run(Pipeline pipeline) {
    // The workers are of the group of the thread that starts the job.
    ThreadGroup job = new ThreadGroup("contrail-job");
    try {
      return CompletableFuture.supplyAsync(
              () -> runToEnd(pipeline), work -> new Thread(job, work).start())
          .join();
    } catch (CompletionException failure) {
      stopWorkers(job);
      throw failure;
    }
  }

  @Override
  public PipelineResult.State runStream(Pipeline pipeline, CompletionStage<?> over) {
    return runToEnd(pipeline);
  }

  /**
   * An {@code Error} outside a {@code DoFn}, as in a coder, ends one wait and leaves the job
   * running, so a second wait would last for ever.
   */
  private static PipelineResult.State runToEnd(Pipeline pipeline) {
    pipeline.getOptions().as(DirectOptions.class).setBlockOnRun(false);
    PipelineResult result = pipeline.run();
    PipelineResult.State state = result.waitUntilFinish();
    if (state != PipelineResult.State.DONE) {
      Uncheck.get(result::cancel);
      throw new OutOfMemoryError("a worker stopped, most likely for lack of memory");
    }
    return state;
  }

  private static void stopWorkers(ThreadGroup job) {
    Thread[] threads = new Thread[2 * job.activeCount()];
    List<Thread> workers =
        Arrays.stream(threads, 0, job.enumerate(threads))
            .filter(thread -> thread.getName().equals(WORKER))
            .toList();
    // This ends a worker at its next read or write.
    workers.forEach(Thread::interrupt);
    long deadline = System.nanoTime() + MOST_WAIT.toNanos();
    try {
      for (Thread worker : workers) {
        TimeUnit.NANOSECONDS.timedJoin(worker, deadline - System.nanoTime());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
