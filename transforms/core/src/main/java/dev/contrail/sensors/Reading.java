package dev.contrail.sensors;

import dev.contrail.beam.RecordSchema;
import java.io.Serializable;
import java.time.Instant;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * One sample of an accelerometer. Any field is null where it is unknown, but the readers reject a
 * row that gives no event time.
 *
 * @param eventTime when it was taken, to the millisecond
 * @param activity what the wearer was doing
 */
@DefaultSchema(RecordSchema.class)
public record Reading(
    @Nullable Instant eventTime,
    @Nullable Instant arrivalTime,
    @Nullable String device,
    @Nullable String model,
    @Nullable String user,
    @Nullable String activity,
    @Nullable Double x,
    @Nullable Double y,
    @Nullable Double z)
    implements Serializable {

  /** The length of the acceleration; unknown unless all three axes are known. */
  public @Nullable Double magnitude() {
    return x == null || y == null || z == null ? null : Math.sqrt(x * x + y * y + z * z);
  }
}
