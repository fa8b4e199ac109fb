package dev.contrail.io;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.layout.Finding;
import dev.contrail.io.layout.Quality;
import dev.contrail.io.values.Evidence;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of the rows of one file, or of a stretch of one: a row of the {@code inputs} table.
 *
 * @param layout how the file is written, such as {@code csv with semicolons}
 * @param seen what its rows have shown
 */
public record FileReport(
    String file,
    String layout,
    long rowsKept,
    long rowsRejected,
    long rowsFiltered,
    long rowsDuplicate,
    Seen seen)
    implements Serializable {

  /**
   * What a file is judged by.
   *
   * @param lines those that were passed, rows or not
   * @param fields those of the record that it has columns for
   * @param counts as {@link Quality#counts} gives them
   */
  public record Seen(
      long lines,
      List<String> fields,
      List<Finding> counts,
      List<Evidence.Sighting> clues,
      @Nullable Rejected firstRejected)
      implements Serializable {}

  /** The report of a file's first lines, which hold no row. */
  public static FileReport start(String file, String layout, long lines) {
    return new FileReport(
        file, layout, 0, 0, 0, 0, new Seen(lines, List.of(), List.of(), List.of(), null));
  }

  FileReport withClues(List<Evidence.Sighting> clues) {
    return new FileReport(
        file,
        layout,
        rowsKept,
        rowsRejected,
        rowsFiltered,
        rowsDuplicate,
        new Seen(seen.lines, seen.fields, seen.counts, clues, seen.firstRejected));
  }

  /** The rows kept, rejected, filtered and duplicate, together. */
  public long rowsRead() {
    return rowsKept + rowsRejected + rowsFiltered + rowsDuplicate;
  }

  /** The report of this stretch and the next, whose lines count from its own first. */
  public FileReport plus(FileReport next) {
    Rejected first = next.seen.firstRejected;
    return new FileReport(
        file,
        layout,
        rowsKept + next.rowsKept,
        rowsRejected + next.rowsRejected,
        rowsFiltered + next.rowsFiltered,
        rowsDuplicate + next.rowsDuplicate,
        new Seen(
            seen.lines + next.seen.lines,
            Stream.concat(seen.fields.stream(), next.seen.fields.stream()).distinct().toList(),
            Finding.sum(Stream.concat(seen.counts.stream(), next.seen.counts.stream())),
            evidence().append(next.seen.clues, seen.lines).sightings(),
            seen.firstRejected != null || first == null ? seen.firstRejected : locate(first)));
  }

  /** The same rows under another name. */
  public FileReport renamed(String name) {
    return new FileReport(name, layout, rowsKept, rowsRejected, rowsFiltered, rowsDuplicate, seen);
  }

  long rowsUsable() {
    return rowsKept + rowsFiltered;
  }

  /** The same rows, for when the next stretch starts inside their last line. */
  FileReport withoutLastLine() {
    return plus(start(file, layout, -1));
  }

  /** Gives a row of the next stretch its file, and its line in that. */
  Rejected locate(Rejected next) {
    return new Rejected(file, seen.lines + requireNonNull(next.line()), next.reason(), next.text());
  }

  Evidence evidence() {
    return new Evidence().append(seen.clues, 0);
  }
}
