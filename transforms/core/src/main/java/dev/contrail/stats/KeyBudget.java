package dev.contrail.stats;

import dev.contrail.RefusedException;
import dev.contrail.beam.TaskAdmission;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Keeps the keys of one accumulator within the heap. A wrong column can bring a new key with every
 * row, and that must end in a refusal that names it, not in an {@code OutOfMemoryError}.
 *
 * <p>The limit depends only on the heap. The number of processors sets a share of the heap, beyond
 * which tasks run one at a time.
 */
public final class KeyBudget {
  /** A task has several accumulators at a time, and the runner has copies of them. */
  private static final int COPIES_PER_TASK = 8;

  private static final long MAX_BYTES =
      Math.max(24 << 20, Runtime.getRuntime().maxMemory() / COPIES_PER_TASK);

  /** Only the merging tasks have all the copies, so one that reads may take twice their share. */
  private static final long MAX_CONCURRENT_BYTES =
      2
          * Runtime.getRuntime().maxMemory()
          / COPIES_PER_TASK
          / Runtime.getRuntime().availableProcessors();

  private final List<Kind> kinds = new ArrayList<>();
  private long bytes;

  /**
   * Counts one kind of keys, which a refusal calls by this plural. Each holds about so many bytes.
   */
  public Kind of(String name, int bytesEach) {
    Kind kind = new Kind(name, bytesEach);
    kinds.add(kind);
    return kind;
  }

  /** The keys of one kind. */
  public final class Kind {
    private final String name;
    private final int bytesEach;
    private long count;

    private Kind(String name, int bytesEach) {
      this.name = name;
      this.bytesEach = bytesEach;
    }

    /**
     * Counts a new key.
     *
     * @throws RefusedException if there is no room for it
     */
    public void add() {
      count++;
      bytes += bytesEach;
      if (bytes > MAX_BYTES) {
        throw Collections.max(kinds, Comparator.comparingLong(kind -> kind.count * kind.bytesEach))
            .refusal();
      }
      if (bytes > MAX_CONCURRENT_BYTES) {
        TaskAdmission.acquireLargeTaskPermit();
      }
    }

    public void remove(int keys) {
      count -= keys;
      bytes -= (long) keys * bytesEach;
    }

    private RefusedException refusal() {
      return new RefusedException(
          String.format(
              Locale.ROOT,
              "aggregation memory limit exceeded: over %,d distinct %s need more than %,d MB, the limit for a heap of %,d MB; check --columns and the other flags, or raise -Xmx, as with CONTRAIL_JAVA_OPTS=-Xmx16g",
              count - 1,
              name,
              MAX_BYTES >> 20,
              Runtime.getRuntime().maxMemory() >> 20));
    }
  }
}
