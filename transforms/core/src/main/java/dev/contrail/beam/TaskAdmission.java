package dev.contrail.beam;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.function.IORunnable;

/**
 * Lets one task of a process at a time exceed its share of the heap, while others that would do so
 * wait. A task is the work of a {@link Step} on one element, up to its next output.
 */
public final class TaskAdmission {
  private static final Semaphore LARGE_TASK_PERMIT = new Semaphore(1, true);
  private static final ScopedValue<TaskAdmission> CURRENT = ScopedValue.newInstance();

  private boolean holdsPermit;

  /** Blocks until no other task is large. Outside a task it returns at once. */
  public static void acquireLargeTaskPermit() {
    if (CURRENT.isBound() && !CURRENT.get().holdsPermit) {
      try {
        LARGE_TASK_PERMIT.acquire();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new UncheckedIOException(
            new InterruptedIOException("interrupted while waiting for memory"));
      }
      CURRENT.get().holdsPermit = true;
    }
  }

  void runTask(IORunnable task) throws IOException {
    try {
      ScopedValue.where(CURRENT, this)
          .call(() -> {
            task.run();
            return this;
          });
    } finally {
      releasePermit();
    }
  }

  /** Call it before an output, which may block on a downstream task that needs the permit. */
  void releasePermit() {
    if (holdsPermit) {
      holdsPermit = false;
      LARGE_TASK_PERMIT.release();
    }
  }
}
