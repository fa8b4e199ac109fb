package dev.contrail.runners.flink;

import dev.contrail.io.files.Storage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;

/** Requests to a cluster through Flink's own client, which applies its TLS and HA settings. */
final class FlinkRestClient {
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(20);
  private static final String CLUSTER_ID = "contrail";

  private FlinkRestClient() {}

  /**
   * Returns the cluster's slot count. Submitting a job would try a dead address for over a minute.
   *
   * @param master the address for the error message
   */
  static int fetchSlotCount(Configuration settings, String master) throws IOException {
    Configuration withoutRetries =
        new Configuration(settings).set(RestOptions.RETRY_MAX_ATTEMPTS, 0);
    try (RestClusterClient<String> client = new RestClusterClient<>(withoutRetries, CLUSTER_ID)) {
      return client
          .getClusterOverview()
          .get(PROBE_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
          .getNumSlotsTotal();
    } catch (InterruptedException _) {
      throw restoreInterrupt();
    } catch (Exception e) {
      IOException failure =
          new IOException("cannot reach the Flink master at " + master + ": " + describe(e));
      failure.addSuppressed(e);
      throw failure;
    }
  }

  /** Waits for the job {@code jobName} to end, and throws its failure if it has one. */
  static void awaitJob(Configuration settings, String jobName) throws IOException {
    try (RestClusterClient<String> client = new RestClusterClient<>(settings, CLUSTER_ID)) {
      JobID jobId =
          client.listJobs().get().stream()
              .filter(job -> job.getJobName().equals(jobName))
              .findAny()
              .orElseThrow(
                  () -> new IOException("the Flink master does not list the job " + jobName))
              .getJobId();
      client
          .requestJobResult(jobId)
          .get()
          .toJobExecutionResult(FlinkRestClient.class.getClassLoader());
    } catch (InterruptedException _) {
      throw restoreInterrupt();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  private static String describe(Exception failure) {
    return switch (ExceptionUtils.getRootCause(failure)) {
      case TimeoutException _ -> "no answer in " + PROBE_TIMEOUT.toSeconds() + " seconds";
      case UnknownHostException _ -> "there is no such host";
      case IOException io -> Storage.reason(io);
      case Throwable other -> String.valueOf(other.getMessage());
    };
  }

  private static InterruptedIOException restoreInterrupt() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("interrupted while waiting for the Flink master");
  }
}
