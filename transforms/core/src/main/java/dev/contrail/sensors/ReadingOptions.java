package dev.contrail.sensors;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a caller says about readings, beyond what their files show.
 *
 * @param timeUnit that of an {@code event_time} that is a count, unless its header names one; null
 *     to infer it from the count's size
 * @param timeOrigin the instant from which elapsed times count; null for 1970
 * @param sensor the one to read of an input with several; null for the accelerometer
 */
public record ReadingOptions(
    @Nullable ClockUnit timeUnit, @Nullable Instant timeOrigin, @Nullable Sensor sensor)
    implements Serializable {
  public static final ReadingOptions DEFAULT = new ReadingOptions(null, null, null);

  public ReadingOptions withTimeUnit(@Nullable ClockUnit unit) {
    return new ReadingOptions(unit, timeOrigin, sensor);
  }

  public ReadingOptions withTimeOrigin(@Nullable Instant origin) {
    return new ReadingOptions(timeUnit, origin, sensor);
  }

  public ReadingOptions withSensor(@Nullable Sensor selected) {
    return new ReadingOptions(timeUnit, timeOrigin, selected);
  }
}
