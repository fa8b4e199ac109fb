package dev.contrail.pipelines.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.contrail.RefusedException;
import dev.contrail.io.files.FolderLock;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.files.Storage;
import dev.contrail.io.output.SaveMode;
import dev.contrail.options.FlagValues;
import dev.contrail.options.StreamOptions;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.StopSignals;
import dev.contrail.stream.Checkpoint;
import dev.contrail.stream.CheckpointFolder;
import dev.contrail.stream.InputState;
import dev.contrail.stream.LiveInput;
import dev.contrail.stream.LiveScan;
import dev.contrail.stream.feed.CountedTable;
import dev.contrail.stream.feed.Feed;
import dev.contrail.stream.feed.Ledger;
import dev.contrail.stream.feed.Pace;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out an {@link Analysis} as a stream. The job makes checkpoints, and this publishes them.
 */
public final class StreamRun {
  private static final long POLL_MILLIS = 20;
  private static final long SHUTDOWN_SECONDS = 30;

  private final Analysis analysis;
  private final StreamOptions options;
  private final Console console;
  private final List<LiveInput<?, ?, ?>> inputs;
  private final List<String> settings;
  private final Publication publication;

  public StreamRun(
      Analysis analysis,
      List<LiveInput<?, ?, ?>> inputs,
      StreamOptions options,
      List<String> decisiveFlags,
      Publication publication,
      Console console) {
    this.analysis = analysis;
    this.inputs = inputs;
    this.options = options;
    this.publication = publication;
    this.console = console;
    this.settings =
        Stream.concat(
                inputs.stream().map(input -> "--" + input.name() + "=" + input.feed().address()),
                decisiveFlags.stream())
            .toList();
  }

  /** The feed of an input, which passes over the run's state and these paths that it writes. */
  public static Feed feed(String address, StreamOptions options, List<String> written) {
    return Feed.of(
        address,
        Stream.concat(written.stream(), Stream.ofNullable(options.getStateFolder()))
            .collect(toSet()));
  }

  public void run() throws IOException {
    Job job = new Job(options);
    Pace pace = pace(job.workers());
    try (OutputFolder output = OutputFolder.open(publication.folder())) {
      Provenance old =
          Provenance.of(output).filter(found -> found.settings().equals(settings)).orElse(null);
      String state = stateFolder(output);
      SaveMode mode = publication.mode();
      if ((old == null || mode == SaveMode.IGNORE) && !publication.mayReplace(output, state)) {
        return;
      }
      if (options.getTempLocation() == null) {
        options.setTempLocation(output.scratch());
      }

      try (Closeable _ = FolderLock.acquire(state)) {
        CheckpointFolder folder = CheckpointFolder.claim(state, publication.format());
        Checkpoint first = first(folder, mode == SaveMode.OVERWRITE ? null : old);
        folder.start(first);
        job.pipeline().apply("Follow", new LiveScan(inputs, pace, folder));
        Snapshots snapshots =
            new Snapshots(analysis, inputs, folder, output, old, publication, console);
        follow(job, folder, first, pace, snapshots);
        snapshots.finish();
      }
    }
  }

  public static Duration refresh(StreamOptions options) {
    return FlagValues.positiveDuration("refresh", options.getRefresh());
  }

  private Pace pace(int workers) {
    String idle = options.getStopAfterIdle();
    long files =
        FlagValues.positive(
            "maxFilesPerTrigger",
            requireNonNullElse(options.getMaxFilesPerTrigger(), Long.MAX_VALUE));
    return new Pace(
        workers,
        refresh(options),
        FlagValues.duration("settle", options.getSettle()),
        files,
        idle == null ? null : FlagValues.duration("stopAfterIdle", idle));
  }

  private String stateFolder(OutputFolder output) {
    String given = options.getStateFolder();
    return given == null ? output.scratch() : getStateDirectory(given);
  }

  /** Where the checkpoints of {@code --checkpointDir} are. */
  public static String getStateDirectory(String checkpointDirectory) {
    return Storage.absolute(checkpointDirectory) + "/contrail";
  }

  /**
   * The state to start from: the last checkpoint, or the start of what the old tables were read
   * from.
   */
  private Checkpoint first(CheckpointFolder folder, @Nullable Provenance old) throws IOException {
    List<InputState> fresh =
        inputs.stream()
            .map(input -> input.start(old == null ? Ledger.EMPTY : old.start(input.name())))
            .toList();
    Checkpoint first =
        folder
            .resume(System.currentTimeMillis())
            .orElse(new Checkpoint(0, settings, false, Feed.Backlog.WAITING, null, fresh));
    if (!first.settings().equals(settings)) {
      throw new RefusedException(
          "the checkpoint in "
              + options.getStateFolder()
              + " is of a run with "
              + String.join(" ", first.settings())
              + "; give those flags, or another --checkpointDir");
    }
    for (LiveInput<?, ?, ?> input : inputs) {
      try (Feed feed = input.feed()) {
        feed.check(first.input(input.name()).ledger());
        if (old != null && first.number() == 0) {
          requireNoneMissing(
              feed.findMissingTables(old.getCountedTables(input.name()), input.reader()));
        }
      }
    }
    if (first.number() > 0) {
      console.tell("going on from the checkpoint in " + options.getStateFolder());
    }
    return first;
  }

  private static void requireNoneMissing(List<CountedTable> missing) {
    if (!missing.isEmpty()) {
      throw Snapshots.createLossError(
          "the existing tables have rows of "
              + missing.size()
              + " file(s) that were since deleted or overwritten, and no checkpoint has them",
          missing.stream().map(table -> table.path() + table.entry()).toList());
    }
  }

  /** Publishes checkpoints as the job makes them, up to the last. */
  private void follow(
      Job job, CheckpointFolder folder, Checkpoint first, Pace pace, Snapshots snapshots)
      throws IOException {
    CompletableFuture<Void> over = new CompletableFuture<>();
    Future<?> running = job.start(over);
    try (StopSignals signals = new StopSignals(console)) {
      Checkpoint state = first;
      long due = System.nanoTime();
      while (!state.last()) {
        boolean ended = hasEnded(running, POLL_MILLIS);
        if (signals.takeRequest()) {
          folder.requestStop();
        }
        Checkpoint next = folder.after(state.number()).orElse(null);
        if (next == null && ended) {
          throw new IOException("the job ended before its last snapshot");
        }
        if (next != null) {
          state = next;
          // While a backlog is read, checkpoints come faster than anyone wants the tables.
          if (state.backlog() != Feed.Backlog.READY
              || state.last()
              || System.nanoTime() - due >= 0) {
            due = System.nanoTime() + pace.refresh().toNanos();
            snapshots.publish(state);
          }
        }
      }
    } finally {
      snapshots.clearView();
      folder.release();
      over.complete(null);
      awaitEnd(running);
    }
  }

  /** Nothing may write to the folder once it is given up. How the job ends no longer matters. */
  private static void awaitEnd(Future<?> running) {
    try {
      hasEnded(running, TimeUnit.SECONDS.toMillis(SHUTDOWN_SECONDS));
    } catch (IOException _) {
      running.cancel(true);
    }
  }

  private static boolean hasEnded(Future<?> running, long waitMillis) throws IOException {
    try {
      running.get(waitMillis, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException _) {
      return false;
    } catch (ExecutionException e) {
      throw new IOException(e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while following the stream");
    }
  }
}
