package dev.contrail.rows;

import dev.contrail.RefusedException;

/**
 * Watches the heap for work that must hold its rows, and refuses that work while there is still
 * room to say why. A full heap would first be collected for minutes, and then fail any thread.
 */
public final class Room {
  private static final int BYTES_PER_LOOK = 2 << 20;
  private static final int LEAST_ROW_BYTES = 100;

  private final String held;
  private long unseen;

  /** {@code held} says what must fit in memory. */
  public Room(String held) {
    this.held = held;
  }

  /** Whether whoever can let go of rows should. */
  public static boolean isTight() {
    return usedShare() > 0.5;
  }

  /** Notes one more row that is held. */
  public void take() {
    take(0);
  }

  /** The same for a row that has this many bytes beside its values. */
  public void take(int bytes) {
    unseen += LEAST_ROW_BYTES + bytes;
    if (unseen >= BYTES_PER_LOOK) {
      unseen = 0;
      if (usedShare() > 0.8) {
        // Only a collection tells what is held from what is garbage.
        System.gc();
        if (usedShare() > 0.7) {
          throw refusal();
        }
      }
    }
  }

  /** Does the work. One large array can still be too much between two looks. */
  public void during(Runnable work) {
    try {
      work.run();
    } catch (OutOfMemoryError _) {
      throw refusal();
    }
  }

  private RefusedException refusal() {
    return new RefusedException(
        held
            + " do not fit in Java's "
            + (Runtime.getRuntime().maxMemory() >> 20)
            + " MB of memory; check the columns, or give more, as with CONTRAIL_JAVA_OPTS=-Xmx16g");
  }

  /** The bytes of the heap in use, including garbage. */
  public static long getUsedHeapBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static double usedShare() {
    return (double) getUsedHeapBytes() / Runtime.getRuntime().maxMemory();
  }
}
