package dev.contrail.stream;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The event time before which records are late: that of the slowest active device, less a delay. It
 * never goes back, and it stands still while no device is active.
 *
 * @param millis since 1970
 * @param clocks of the active devices only, so that they too are bounded
 */
public record Watermark(long millis, List<Clock> clocks) implements Serializable {
  static final Watermark NONE = new Watermark(Long.MIN_VALUE, List.of());

  /** A device's latest event time, and the wall-clock time at which it was last heard. */
  public record Clock(@Nullable String device, long latest, long heard) implements Serializable {}

  /**
   * Whether an event time says how far its device has got. One that would put the watermark past
   * the wall clock does not, so a clock in the future decides nothing even when all others are
   * idle.
   */
  static boolean isCredible(long eventTime, Bound<?, ?> bound, long now) {
    return eventTime - bound.delay().toMillis() <= now;
  }

  /** The watermark once these clocks have been heard. */
  Watermark after(List<Clock> news, Bound<?, ?> bound, long now) {
    Map<@Nullable String, Clock> byDevice = new HashMap<>();
    for (Clock clock : Stream.concat(clocks.stream(), news.stream()).toList()) {
      byDevice.merge(
          clock.device,
          clock,
          (old, next) -> new Clock(old.device, Math.max(old.latest, next.latest), next.heard));
    }
    List<Clock> active =
        byDevice.values().stream()
            .filter(clock -> now - clock.heard < bound.idleTimeout().toMillis())
            .toList();
    long slowest =
        active.stream()
            .mapToLong(clock -> clock.latest - bound.delay().toMillis())
            .min()
            .orElse(millis);
    return new Watermark(Math.max(millis, slowest), active);
  }

  /** The watermark at the start of a later run. No device was idle while nothing was listening. */
  Watermark resumedAt(long now) {
    return new Watermark(
        millis, clocks.stream().map(clock -> new Clock(clock.device, clock.latest, now)).toList());
  }
}
