package dev.contrail.stream.feed;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When a stream reads, and how much at a time.
 *
 * @param refresh the time between triggers, unless a backlog is ready
 * @param settle how long a file's size must stand before the file is read
 * @param stopAfterIdle how long nothing may arrive before the run ends; null for ever
 */
public record Pace(
    int workers,
    Duration refresh,
    Duration settle,
    long maxFilesPerTrigger,
    @Nullable Duration stopAfterIdle)
    implements Serializable {

  /** About a second's reading, so that a backlog still has its snapshots and checkpoints. */
  static final long BYTES_PER_WORKER = 256 << 20;
}
