package dev.contrail.sensors;

import dev.contrail.io.values.Clue;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A parsed value of {@code event_time}.
 *
 * @param time if it {@link #isElapsed}, the elapsed time added to 1970
 * @param assumption what was assumed to read it; null if nothing was
 */
record EventTime(Instant time, @Nullable Clue assumption) {
  boolean isElapsed() {
    return assumption == Clue.ELAPSED_TIME || assumption == Clue.BOOT_NANOS;
  }
}
