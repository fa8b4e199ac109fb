package dev.contrail.stream;

import static java.util.Comparator.naturalOrder;

import dev.contrail.io.files.Storage;
import dev.contrail.stream.feed.Feed;
import dev.contrail.stream.feed.Ledger;
import dev.contrail.stream.feed.Pace;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the next trigger is due and what it reads. It plans from the last checkpoint, and so
 * only once the trigger before is done: nothing queues up, and a job that restarts needs no more.
 */
final class Planner implements Serializable, Closeable {
  private static final long serialVersionUID = 1;

  /** The least time between two looks at the sources. */
  static final long POLL_MILLIS = 100;

  private final List<LiveInput<?, ?, ?>> inputs;
  private final Pace pace;
  private final CheckpointFolder folder;
  private long issued = -1;
  private boolean working;
  private boolean reading;
  private boolean over;
  private boolean drained;
  private long nextLook;
  private long restedUntil;
  private long nextRead;
  private long nextTick;
  private long lastArrival;
  private transient @Nullable Checkpoint state;

  Planner(List<LiveInput<?, ?, ?>> inputs, Pace pace, CheckpointFolder folder) {
    this.inputs = inputs;
    this.pace = pace;
    this.folder = folder;
  }

  /** Whether no trigger will follow. */
  boolean isOver() {
    return over;
  }

  /** Rests for all workers, if nothing is under way and the last rest is over. */
  List<Share> rest(long now) {
    if (working || over || now < restedUntil) {
      return List.of();
    }
    restedUntil = now + POLL_MILLIS;
    return Share.rests(pace.workers());
  }

  /** The shares of the next trigger, or none if it is not due. */
  List<Share> poll(long now) throws IOException {
    if (over || (!working && now < nextLook)) {
      return List.of();
    }
    long latest = folder.latest();
    if (!folder.isOurs()) {
      over = true;
    }
    if (over || latest < issued) {
      return List.of();
    }
    if (state == null || state.number() != latest) {
      state = folder.read(latest);
    }
    // The time that a trigger took to read was not idle.
    lastArrival = issued < 0 || reading ? now : lastArrival;
    working = false;
    reading = false;
    over = state.last();
    return over ? List.of() : look(state, now);
  }

  private List<Share> look(Checkpoint from, long now) throws IOException {
    long began = System.nanoTime();
    boolean stop = folder.isStopRequested();
    Draft draft = draft(from, now, stop && drained);
    // Listing a large folder must not take all the time.
    nextLook =
        now + Math.max(POLL_MILLIS, 4 * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
    Duration idleTimeout = pace.stopAfterIdle();
    boolean active = draft.hasNewData() || draft.trigger().backlog() != Feed.Backlog.NONE;
    lastArrival = active ? now : lastArrival;
    boolean stopping =
        stop || (!active && idleTimeout != null && now - lastArrival >= idleTimeout.toMillis());
    // No run resumes from the last checkpoint, so pending work gets a micro-batch before that one.
    if (stopping && !draft.trigger().last() && (drained || !draft.hasWork())) {
      draft = draft(from, now, true);
    }
    drained = stopping;
    if (!stopping && !isDue(draft, from, now)) {
      return List.of();
    }
    nextTick = now + pace.refresh().toMillis();
    nextRead = draft.hasPieces() ? nextTick : nextRead;
    issued = draft.trigger().number();
    working = true;
    reading = draft.hasNewData();
    return Share.deal(draft.trigger(), draft.pieces(), pace.workers());
  }

  private boolean isDue(Draft draft, Checkpoint from, long now) {
    Trigger trigger = draft.trigger();
    if (issued < 0 || from.backlog() == Feed.Backlog.READY) {
      return true;
    }
    if (draft.hasPieces()) {
      return now >= nextRead;
    }
    // Time alone can move a watermark, as a slow device goes idle.
    boolean timed = from.inputs().stream().anyMatch(input -> input.watermark().clocks().size() > 1);
    boolean changed =
        !Objects.equals(trigger.trouble(), from.trouble())
            || (trigger.backlog() == Feed.Backlog.NONE && from.backlog() != Feed.Backlog.NONE)
            || draft.hasWork();
    return (timed || changed) && now >= nextTick;
  }

  private record Draft(Trigger trigger, List<List<Feed.Piece>> pieces) {
    boolean hasPieces() {
      return pieces.stream().anyMatch(ofInput -> !ofInput.isEmpty());
    }

    boolean hasNewData() {
      return pieces.stream().flatMap(List::stream).anyMatch(piece -> !piece.isRetry());
    }

    boolean hasWork() {
      return hasPieces()
          || trigger.changes().stream().anyMatch(changes -> !changes.equals(Ledger.EMPTY));
    }
  }

  private Draft draft(Checkpoint from, long now, boolean last) {
    List<Feed.Plan> plans = new ArrayList<>();
    List<Long> watermarks = new ArrayList<>();
    String trouble = null;
    for (LiveInput<?, ?, ?> input : inputs) {
      InputState read = from.input(input.name());
      watermarks.add(read.watermark().millis());
      try {
        plans.add(input.feed().plan(read.ledger(), input.reader(), pace, now, last));
      } catch (IOException e) {
        trouble = Storage.reason(e);
        plans.add(new Feed.Plan(List.of(), Ledger.EMPTY, Feed.Backlog.WAITING));
      }
    }
    Feed.Backlog backlog = plans.stream().map(Feed.Plan::backlog).max(naturalOrder()).orElseThrow();
    List<Ledger> changes = plans.stream().map(Feed.Plan::changes).toList();
    return new Draft(
        new Trigger(from.number() + 1, now, last, backlog, trouble, changes, watermarks),
        plans.stream().map(Feed.Plan::pieces).toList());
  }

  @Override
  public void close() throws IOException {
    for (LiveInput<?, ?, ?> input : inputs) {
      input.feed().close();
    }
  }
}
