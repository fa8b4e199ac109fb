package dev.contrail.stream.feed;

import dev.contrail.io.FileReport;
import dev.contrail.io.Follower;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The offsets {@code [first, next)} of a partition that have been read, and what came of them.
 *
 * @param logId from {@link MessageLog#fetchId}; null in a delta, and if an earlier release stored
 *     the mark
 */
public record PartitionMark(long first, long next, @Nullable String logId, FileReport report)
    implements Serializable {
  /** The mark of a partition that is to be read from offset {@code first}. */
  public static PartitionMark start(String name, long first, @Nullable String logId) {
    return new PartitionMark(first, first, logId, FileReport.start(name, Follower.MESSAGES, 0));
  }

  public String name() {
    return report.file();
  }

  PartitionMark plus(PartitionMark other) {
    return new PartitionMark(
        Math.min(first, other.first),
        Math.max(next, other.next),
        logId == null ? other.logId : logId,
        report.plus(other.report));
  }
}
