package dev.contrail.io;

import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which files and rows to read, and in what pieces. Only the program that builds the pipeline needs
 * it.
 *
 * @param splitSize 0 to derive it from the input and the parallelism
 */
record Selection(
    @Nullable String input,
    Set<String> excluded,
    boolean dropDuplicates,
    int parallelism,
    long splitSize)
    implements Serializable {

  static final Selection NOTHING =
      new Selection(null, Set.of(), false, Runtime.getRuntime().availableProcessors(), 0);

  /** Below this, a piece costs more to hand out and merge than to read. */
  private static final long LEAST_SPLIT = 16 << 20;

  /** A worker's share is cut into pieces of about this size, which evens out the load. */
  private static final long USUAL_SPLIT = 256 << 20;

  /** Each piece has an accumulator, so this keeps memory from growing with the input. */
  private static final int MOST_SPLITS_PER_WORKER = 4;

  Selection from(String files) {
    return new Selection(files, excluded, dropDuplicates, parallelism, splitSize);
  }

  Selection excluding(Set<String> paths) {
    return new Selection(input, Set.copyOf(paths), dropDuplicates, parallelism, splitSize);
  }

  Selection withoutDuplicates() {
    return new Selection(input, excluded, true, parallelism, splitSize);
  }

  Selection withParallelism(int workers) {
    requirePositive("parallelism", workers);
    return new Selection(input, excluded, dropDuplicates, workers, splitSize);
  }

  Selection withSplitSize(long bytes) {
    requirePositive("split size", bytes);
    return new Selection(input, excluded, dropDuplicates, parallelism, bytes);
  }

  /** How many bundles to make of the tasks. */
  int mostBundles() {
    return 2 * MOST_SPLITS_PER_WORKER * parallelism;
  }

  /** The bytes of text for one task, in an input of this size. */
  long splitSizeFor(long inputBytes) {
    long perWorker = Math.min(MOST_SPLITS_PER_WORKER, inputBytes / parallelism / USUAL_SPLIT + 1);
    return splitSize > 0
        ? splitSize
        : Math.max(LEAST_SPLIT, inputBytes / parallelism / perWorker + 1);
  }

  private static void requirePositive(String name, long value) {
    if (value <= 0) {
      throw new IllegalArgumentException("the " + name + " must be above 0, but is " + value);
    }
  }
}
