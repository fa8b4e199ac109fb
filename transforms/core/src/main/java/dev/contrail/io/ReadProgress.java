package dev.contrail.io;

import java.util.concurrent.atomic.LongAdder;

/**
 * How much the readers in this process have read so far. Beam's own metrics move only when an
 * element is done, and here an element may be half a gigabyte.
 */
public final class ReadProgress {
  private static final LongAdder BYTES = new LongAdder();
  private static final LongAdder ROWS = new LongAdder();

  private ReadProgress() {}

  public static long bytes() {
    return BYTES.sum();
  }

  public static long rows() {
    return ROWS.sum();
  }

  static void addBytes(long count) {
    BYTES.add(count);
  }

  static void addRows(long count) {
    ROWS.add(count);
  }
}
