package dev.contrail.io;

import dev.contrail.io.layout.CellCaches;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Quality;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Evidence;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes records of a stretch of rows, and counts each row as one of a {@link FileReport}'s kinds.
 */
final class RowCounter<T> implements RowSink {
  private static final int ROWS_PER_REPORT = 1 << 14;

  private final Layout<T> layout;
  private final @Nullable SerializableFunction<T, Boolean> filter;
  private final Destination<T> destination;
  private final BitSet duplicates;
  private final long lastDuplicate;
  private final Quality quality;
  private final CellCaches caches;
  private final Evidence evidence = new Evidence();
  private long usable;
  private long kept;
  private long rejected;
  private long filtered;
  private long duplicate;
  private @Nullable Rejected firstRejected;

  /** {@code duplicates} has the usable rows, counted from 0, that repeat an earlier one. */
  RowCounter(Recipe<T> recipe, Destination<T> destination, BitSet duplicates, CellCaches caches) {
    this.caches = caches;
    this.layout = recipe.layout();
    this.filter = recipe.filter();
    this.destination = destination;
    this.duplicates = duplicates;
    this.lastDuplicate = duplicates.length() - 1L;
    this.quality = new Quality(layout);
  }

  @Override
  public CellCaches caches() {
    return caches;
  }

  @Override
  public void accept(long line, CleanRow row) {
    long ordinal = usable++;
    if (usable % ROWS_PER_REPORT == 0) {
      ReadProgress.addRows(ROWS_PER_REPORT);
    }
    if (ordinal <= lastDuplicate && duplicates.get((int) ordinal)) {
      duplicate++;
      row.account(line, null, evidence);
      return;
    }
    if (layout.isSuperseded(row)) {
      filtered++;
      row.account(line, quality, evidence);
      return;
    }
    T record = layout.build(row);
    row.account(line, quality, evidence);
    if ((filter == null || filter.apply(record)) && destination.keep(record)) {
      kept++;
    } else {
      filtered++;
    }
  }

  @Override
  public void reject(long line, String reason, String text) {
    if (reason.equals(CleanRow.NO_VALUE)) {
      evidence.add(Clue.NO_KEY, line, "");
    }
    if (rejected++ == 0) {
      firstRejected = new Rejected(null, line, reason, "");
    }
    destination.reject(new Rejected(null, line, reason, text));
  }

  /** Ends the stretch, which had this many lines, and columns for these fields. */
  FileReport finish(String file, String label, Set<String> found, long lines) {
    ReadProgress.addRows(usable % ROWS_PER_REPORT);
    List<String> fields = List.copyOf(found);
    return new FileReport(
        file,
        label,
        kept,
        rejected,
        filtered,
        duplicate,
        new FileReport.Seen(lines, fields, quality.counts(), evidence.sightings(), firstRejected));
  }
}
