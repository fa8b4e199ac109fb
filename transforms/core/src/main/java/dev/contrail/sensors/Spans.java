package dev.contrail.sensors;

import java.io.Serializable;
import java.math.BigInteger;

/**
 * The sizes of the windows, in milliseconds.
 *
 * @param window that of the tumbling and the sliding ones
 * @param slide from the start of one sliding window to that of the next
 * @param gap the silence that ends a session
 */
public record Spans(long window, long slide, long gap) implements Serializable {
  public Spans {
    if (window <= 0 || slide <= 0 || gap <= 0) {
      throw new IllegalArgumentException("the window, the slide and the gap must be above 0");
    }
  }

  /** The longest stretch that no sliding window starts or ends inside. */
  long pane() {
    return BigInteger.valueOf(window).gcd(BigInteger.valueOf(slide)).longValue();
  }

  /** The start of the stretch of this length, counted from 1970, that holds a time. */
  static long floor(long time, long length) {
    return time - Math.floorMod(time, length);
  }
}
