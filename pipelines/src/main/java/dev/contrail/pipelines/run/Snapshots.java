package dev.contrail.pipelines.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.contrail.RefusedException;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.files.Storage;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.output.Table;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.Figure;
import dev.contrail.pipelines.console.LiveView;
import dev.contrail.stream.Checkpoint;
import dev.contrail.stream.CheckpointFolder;
import dev.contrail.stream.LiveInput;
import dev.contrail.stream.feed.Feed;
import dev.contrail.stream.feed.FileMark;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes the output folder, and what the user is told, from one checkpoint after another. */
final class Snapshots {

  private final Analysis analysis;
  private final List<LiveInput<?, ?, ?>> inputs;
  private final CheckpointFolder folder;
  private final OutputFolder output;
  private final Publication publication;
  private final Console console;
  private final LiveView view;
  private Set<String> told = Set.of();

  /** That of the tables from before the run, until they are replaced. */
  private @Nullable Provenance old;

  private List<Figure> headline = List.of();
  private List<String> complaints = List.of();

  Snapshots(
      Analysis analysis,
      List<LiveInput<?, ?, ?>> inputs,
      CheckpointFolder folder,
      OutputFolder output,
      @Nullable Provenance old,
      Publication publication,
      Console console) {
    this.publication = publication;
    this.analysis = analysis;
    this.inputs = inputs;
    this.folder = folder;
    this.output = output;
    this.old = old;
    this.console = console;
    this.view = new LiveView(console);
  }

  /** Replaces the tables, unless the run has yet to catch up with them. */
  void publish(Checkpoint state) throws IOException {
    Standing standing = Standing.of(state, inputs, analysis);
    Checkpoint committed =
        state.last() ? folder.resume(System.currentTimeMillis()).orElse(state) : state;
    Provenance provenance = Provenance.of(state, committed);
    Set<String> notes = new LinkedHashSet<>(standing.notes());
    complaints = standing.faults();
    List<Table<?>> shown = List.of();
    // The old tables may have a last line that this run holds back: for a while, or to its end.
    boolean behind =
        old != null && provenance.rows() + count(state, FileMark.State.CUT) < old.rows();
    long oldRows = old == null ? 0 : old.rows();
    if (behind
        && (state.backlog() != Feed.Backlog.NONE
            || state.inputs().stream().anyMatch(input -> input.ledger().hasPendingRows()))) {
      headline =
          List.of(
              new Figure(
                  "Catching up",
                  Figure.whole(provenance.rows()) + " of " + Figure.whole(oldRows) + " rows"));
    } else {
      if (behind) {
        String shortfall =
            "the source now has " + provenance.rows() + " rows, and the old tables had " + oldRows;
        if (provenance.rows() < requireNonNull(old).committedRows()
            && publication.mode() != SaveMode.OVERWRITE) {
          throw createLossError(shortfall, complaints);
        }
        notes.add(shortfall);
      }
      old = null;
      shown = write(state, provenance, standing);
    }
    view.clear();
    notes.stream().filter(note -> !told.contains(note)).forEach(console::tell);
    told = notes;
    view.draw(headline, shown);
  }

  /** The error of a run that would replace its old tables by ones that lack some of their rows. */
  static RefusedException createLossError(String cause, List<String> details) {
    return new RefusedException(
        cause
            + "; the tables are left as they are. To replace them with the rows that remain, give"
            + " --mode=overwrite"
            + formatDetails(details));
  }

  private static String formatDetails(List<String> details) {
    return details.stream().limit(10).map(detail -> "\n  " + detail).collect(joining());
  }

  private static long count(Checkpoint state, FileMark.State files) {
    return state.inputs().stream().mapToLong(input -> input.ledger().count(files)).sum();
  }

  /** Gives the tables that a terminal shows. */
  private List<Table<?>> write(Checkpoint state, Provenance provenance, Standing standing)
      throws IOException {
    Set<String> files = new TreeSet<>(Set.of(Provenance.FILE));
    Storage.writeLines(output.staging() + "/" + Provenance.FILE, provenance.lines());
    Publication.Summary summary = publication.stage(state, standing, folder, output, files);
    output.publish(List.copyOf(files));
    headline = summary.figures();
    return summary.shown();
  }

  void clearView() {
    view.clear();
  }

  /**
   * Prints the figures of the last snapshot.
   *
   * @throws RefusedException if it lacks what a batch would have been refused for
   */
  void finish() throws IOException {
    if (old != null) {
      console.tell("stopped before it had caught up, so the output keeps its old tables");
      return;
    }
    publication.finish(headline);
    if (!complaints.isEmpty()) {
      throw new RefusedException(
          "the last snapshot is written, but not from all the input:" + formatDetails(complaints));
    }
  }
}
