package dev.contrail.stream;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.Destination;
import dev.contrail.io.Follower;
import dev.contrail.io.Rejected;
import dev.contrail.io.output.Table;
import dev.contrail.io.types.Column;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stream.feed.Feed;
import dev.contrail.stream.feed.Ledger;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An input of a stream: where its rows come from, and what they are folded into.
 *
 * @param bound null if no record is ever too late
 * @param appender null unless the records make rows that are only ever added to
 */
public record LiveInput<T, A extends Accumulator<T, A>, O>(
    Follower<T> reader,
    Feed feed,
    AccumulatorFn<T, A, O> fn,
    @Nullable Bound<T, A> bound,
    @Nullable Appender<T> appender)
    implements Serializable {

  /** Makes the rows of the journal {@link #APPENDED}. */
  public interface Appender<T> extends Serializable {
    List<Column> columns();

    Consumer<T> open(Consumer<@Nullable Object[]> rows);
  }

  public static final String APPENDED = "appended";

  public static final String REJECTED = "rejected";

  /** The folder of the tables of closed windows. */
  public static final String CLOSED = "closed/";

  private static final Journal NO_REJECTED = Journal.empty(REJECTED, Column.of(Rejected.class));

  public String name() {
    return reader.layout().input();
  }

  /** Its state before anything is read. */
  public InputState start(Ledger ledger) {
    return new InputState(name(), ledger, null, Watermark.NONE, noJournals());
  }

  /**
   * Its journals while they are empty: that of the rejected rows, and then any of the late or the
   * appended ones.
   */
  List<Journal> noJournals() {
    if (bound != null) {
      return List.of(NO_REJECTED, Journal.empty("late", Column.of(reader.layout().type())));
    }
    return appender == null
        ? List.of(NO_REJECTED)
        : List.of(NO_REJECTED, Journal.empty(APPENDED, appender.columns()));
  }

  /** Reads a worker's pieces. */
  InputState read(List<Feed.Piece> pieces, CheckpointFolder folder, Trigger trigger, long watermark)
      throws IOException {
    Supplier<Fold<T, A>> empty = () -> new Fold<>(this, folder, trigger, watermark);
    Fold<T, A> all = empty.get();
    Feed.Intake<T> intake =
        new Feed.Intake<>() {
          private @Nullable Fold<T, A> attempt;

          @Override
          public Destination<T> attempt() {
            attempt = empty.get();
            return attempt;
          }

          @Override
          public void accept() {
            all.merge(requireNonNull(attempt));
          }
        };
    List<Ledger> changes = new ArrayList<>();
    try {
      for (Feed.Piece piece : pieces) {
        changes.add(piece.read(reader, intake));
      }
    } finally {
      for (Feed.Piece piece : pieces) {
        piece.release();
      }
    }
    return all.state(Ledger.EMPTY.after(changes));
  }

  /** Adds the workers' shares to a state, moves its watermark, and closes what that has passed. */
  InputState merge(
      InputState before,
      Ledger changes,
      List<InputState> shares,
      CheckpointFolder folder,
      Trigger trigger)
      throws IOException {
    Map<String, Journal> journals = new LinkedHashMap<>();
    for (Journal start : before.journals()) {
      Journal.Writer writer = new Journal.Writer(folder, trigger.number(), start);
      shares.stream()
          .flatMap(share -> share.journals().stream())
          .filter(delta -> delta.table().equals(start.table()))
          .forEach(writer::addAll);
      journals.put(start.table(), writer.journal());
    }
    Watermark watermark = before.watermark();
    if (bound != null && !trigger.last()) {
      List<Watermark.Clock> heard =
          shares.stream().flatMap(share -> share.watermark().clocks().stream()).toList();
      watermark =
          trigger.trouble() == null
              ? watermark.after(heard, bound, trigger.time())
              : watermark.resumedAt(trigger.time());
    }
    boolean moved = watermark.millis() > before.watermark().millis();
    byte[] packed = before.accumulator();
    if (moved || shares.stream().anyMatch(share -> share.accumulator() != null)) {
      A accumulator = fn.unpack(packed);
      for (InputState share : shares) {
        accumulator.merge(fn.unpack(share.accumulator()));
      }
      if (bound != null && moved) {
        List<Table<?>> closed = bound.closer().close(accumulator, watermark.millis());
        ClosedWindows.appendTables(closed, journals, folder, trigger.number());
      }
      packed = fn.pack(accumulator);
    }
    Ledger ledger =
        before
            .ledger()
            .after(
                Stream.concat(Stream.of(changes), shares.stream().map(InputState::ledger))
                    .toList());
    return new InputState(name(), ledger, packed, watermark, List.copyOf(journals.values()));
  }
}
