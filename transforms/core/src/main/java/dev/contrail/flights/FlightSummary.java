package dev.contrail.flights;

import dev.contrail.beam.RecordSchema;
import java.io.Serializable;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * The measures of a group of flights. One that has no known value in the group is null, never 0.
 * Cancelled flights add nothing to taxi times, distances and passengers.
 *
 * @param delayed those that left later than the {@link FlightRules#delayThreshold}
 * @param delayedPct of the flights that have a departure delay or were cancelled
 * @param onTime those that arrived less than 15 minutes late, neither cancelled nor diverted
 * @param onTimePct of the flights that have an arrival delay or were cancelled or diverted
 */
@DefaultSchema(RecordSchema.class)
public record FlightSummary(
    long flights,
    @Nullable Long cancelled,
    @Nullable Long diverted,
    @Nullable Long delayed,
    @Nullable Double delayedPct,
    @Nullable Long onTime,
    @Nullable Double onTimePct,
    @Nullable Double depDelayTotal,
    @Nullable Double depDelayAvg,
    @Nullable Double depDelayMax,
    @Nullable Double arrDelayTotal,
    @Nullable Double arrDelayAvg,
    @Nullable Double taxiOutAvg,
    @Nullable Double taxiInAvg,
    @Nullable Double distanceTotal,
    @Nullable Double distanceAvg,
    @Nullable Double passengers)
    implements Serializable {}
