package dev.contrail.pipelines;

import dev.contrail.rows.Room;
import java.util.Timer;
import java.util.TimerTask;

/**
 * Keeps the heap in proportion to what is alive. Java's parallel collector grows the old generation
 * to its maximum before it collects it, so without this, memory would grow with the rows.
 */
final class HeapKeeper extends TimerTask {
  private static final long PERIOD_MILLIS = 200;

  /** The initial heap is committed anyway, and has room for the young generation. */
  private final long initialHeapBytes = Runtime.getRuntime().totalMemory();

  private long thresholdBytes = initialHeapBytes;

  private HeapKeeper() {}

  static void start() {
    new Timer("contrail-heap", true).schedule(new HeapKeeper(), PERIOD_MILLIS, PERIOD_MILLIS);
  }

  @Override
  public void run() {
    if (Room.getUsedHeapBytes() > thresholdBytes) {
      System.gc();
      // Doubling makes the collections of a growing heap cost no more than twice the last one.
      thresholdBytes = initialHeapBytes + 2 * Room.getUsedHeapBytes();
    }
  }
}
