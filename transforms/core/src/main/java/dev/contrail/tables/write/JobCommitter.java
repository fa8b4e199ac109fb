package dev.contrail.tables.write;

import static java.util.stream.Collectors.toMap;

import dev.contrail.RefusedException;
import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.files.Storage;
import dev.contrail.io.output.SaveMode;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Commits a write from a step of its own job. No client holds the target's lock while such a job
 * stages its files, so other writers may change the target meanwhile, and the runner may run any
 * step again.
 *
 * <p>A retry recognizes a committed directory by the run id in the names of its parts. A single
 * file has a commit marker, written just before its rename: it is committed if the marker exists
 * and the joined file no longer does.
 */
public record JobCommitter(Save save) implements Serializable {
  private static final String JOBS = "/jobs";
  private static final String MARKER_EXTENSION = ".commit";
  private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(30);

  /**
   * Only its age distinguishes the staging directory of a failed job from that of a running one.
   */
  private static final Duration RETENTION = Duration.ofDays(7);

  /** Stages the files of {@code prepared} where no other writer deletes them. */
  public static JobCommitter of(Save prepared) {
    Target target = prepared.target();
    return new JobCommitter(
        new Save(
            target,
            prepared.run(),
            prepared.old(),
            prepared.adopted(),
            getJobsDirectory(target) + "/" + prepared.run()));
  }

  /**
   * Publishes {@code files} unless an earlier attempt did, and returns the published paths.
   *
   * @throws RefusedException if the target, as it is now, does not allow the write
   */
  public List<String> commit(Arrangement layout, Collection<Staged> files) throws IOException {
    Target target = save.target();
    try (Closeable _ = Save.reserve(target, LOCK_TIMEOUT)) {
      List<String> committedPaths = findCommittedPaths();
      if (!committedPaths.isEmpty()) {
        return committedPaths;
      }
      // The marker of an attempt that failed before its rename must not outlive its joined file.
      deleteMarker(save.scratch());
      Save current = Save.prepare(target, Set.of()).orElse(null);
      if (current == null) {
        return List.of();
      }
      if (!current.arrange(layout.given()).stored().equals(layout.stored())) {
        throw new RefusedException(
            "cannot append to " + target.path() + ": another writer changed its schema");
      }
      return new Save(target, save.run(), current.old(), current.adopted(), save.scratch())
          .publish(layout, files, this::writeMarker);
    }
  }

  /**
   * Deletes this job's staged files. Call it once the runner has stored the result of {@link
   * #commit}.
   */
  public void cleanUp() throws IOException {
    Storage.deleteFolder(save.scratch());
    // A runner that restarts the whole job stages the rows again, and must not append them twice.
    if (save.target().mode() != SaveMode.APPEND) {
      deleteMarker(save.scratch());
    }
    Storage.deleteIfEmpty(getJobsDirectory(save.target()));
    Storage.deleteIfEmpty(save.target().work());
  }

  /** Deletes the staging directories and commit markers that are older than {@code RETENTION}. */
  static void deleteExpiredJobs(Target target) throws IOException {
    long expiryMillis = Instant.now().minus(RETENTION).toEpochMilli();
    String jobsDirectory = getJobsDirectory(target);
    // The paths of a job's directory and of its marker differ only by the marker's extension.
    Map<String, Long> modifiedMillisByJob =
        Storage.below(jobsDirectory).stream()
            .collect(
                toMap(
                    file -> file.path().replaceFirst("(\\.commit|/[^/]*)$", ""),
                    Storage.Listed::modified,
                    Math::max));
    for (Map.Entry<String, Long> job : modifiedMillisByJob.entrySet()) {
      if (job.getValue() < expiryMillis && !job.getKey().endsWith(JOBS)) {
        deleteMarker(job.getKey());
        Storage.deleteFolder(job.getKey());
      }
    }
    Storage.deleteIfEmpty(jobsDirectory);
  }

  private List<String> findCommittedPaths() throws IOException {
    String path = save.target().path();
    if (!save.target().folder()) {
      boolean isCommitted =
          Storage.isFile(getMarkerPath()) && !Storage.isFile(save.getJoinedPath());
      return isCommitted ? List.of(path) : List.of();
    }
    OutputFolder.finishSwap(path);
    return OutputFolder.filesOf(path).stream()
        .filter(file -> file.indexOf("-" + save.run() + ".", file.lastIndexOf('/')) >= 0)
        .sorted()
        .toList();
  }

  private void writeMarker() throws IOException {
    DurableCommit.syncFiles(List.of(save.getJoinedPath()));
    Storage.writeLines(getMarkerPath(), List.of());
    DurableCommit.syncFiles(List.of(getMarkerPath()));
  }

  private static void deleteMarker(String jobDirectory) throws IOException {
    if (Storage.isFile(jobDirectory + MARKER_EXTENSION)) {
      DurableCommit.deleteFile(jobDirectory + MARKER_EXTENSION);
    }
  }

  private String getMarkerPath() {
    return save.scratch() + MARKER_EXTENSION;
  }

  private static String getJobsDirectory(Target target) {
    return target.work() + JOBS;
  }
}
