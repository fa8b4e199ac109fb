package dev.contrail.stream;

import dev.contrail.RefusedException;
import dev.contrail.beam.FinalFailure;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.util.SerializableUtils;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Emits the shares that a {@link Planner} deals, and ends after the last trigger. */
final class TriggerSource extends UnboundedSource<Share, TriggerSource.Mark> {
  private static final long serialVersionUID = 1;

  /** A reader's whole state, as a runner may replace the reader at any time. */
  record Mark(Planner planner, List<Share> pending) implements CheckpointMark, Serializable {
    @Override
    public void finalizeCheckpoint() {}
  }

  private final Planner planner;

  private final boolean rests;

  /**
   * The Direct runner spins on any thread that has no work, so there an idle source {@code rests}
   * them all.
   */
  TriggerSource(Planner planner, boolean rests) {
    this.planner = planner;
    this.rests = rests;
  }

  @Override
  public List<TriggerSource> split(int desired, PipelineOptions options) {
    return List.of(this);
  }

  @Override
  public UnboundedReader<Share> createReader(PipelineOptions options, @Nullable Mark mark) {
    return new Reader(SerializableUtils.clone(mark == null ? new Mark(planner, List.of()) : mark));
  }

  @Override
  public Coder<Share> getOutputCoder() {
    return SerializableCoder.of(Share.class);
  }

  @Override
  public Coder<Mark> getCheckpointMarkCoder() {
    return SerializableCoder.of(Mark.class);
  }

  private final class Reader extends UnboundedReader<Share> {
    private final Planner own;
    private final Deque<Share> pending;
    private @Nullable Share current;

    Reader(Mark mark) {
      own = mark.planner();
      pending = new ArrayDeque<>(mark.pending());
    }

    @Override
    public boolean start() throws IOException {
      return advance();
    }

    @Override
    public boolean advance() throws IOException {
      try {
        if (pending.isEmpty()) {
          pending.addAll(own.poll(System.currentTimeMillis()));
        }
      } catch (RefusedException refusal) {
        throw FinalFailure.of(refusal);
      }
      if (rests && pending.isEmpty()) {
        pending.addAll(own.rest(System.currentTimeMillis()));
      }
      current = pending.poll();
      return current != null;
    }

    @Override
    public Share getCurrent() {
      if (current == null) {
        throw new NoSuchElementException();
      }
      return current;
    }

    @Override
    public Instant getCurrentTimestamp() {
      return Instant.EPOCH;
    }

    /** Event time is the rows' own affair, so this says only whether the stream has ended. */
    @Override
    public Instant getWatermark() {
      return own.isOver() ? BoundedWindow.TIMESTAMP_MAX_VALUE : Instant.EPOCH;
    }

    @Override
    public CheckpointMark getCheckpointMark() {
      return new Mark(SerializableUtils.clone(own), List.copyOf(pending));
    }

    @Override
    public TriggerSource getCurrentSource() {
      return TriggerSource.this;
    }

    @Override
    public void close() throws IOException {
      own.close();
    }
  }
}
