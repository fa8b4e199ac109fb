package dev.contrail.sensors;

import dev.contrail.beam.RecordSchema;
import dev.contrail.stats.DistinctCount;
import java.io.Serializable;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * The measures of a group of readings. One that no reading gives is null.
 *
 * @param devices distinct ones, as a {@link DistinctCount} estimates them; so are the models
 * @param magnitudeStddev that of the population
 */
@DefaultSchema(RecordSchema.class)
public record ReadingSummary(
    long events,
    @Nullable Long devices,
    @Nullable Long models,
    @Nullable Double magnitudeAvg,
    @Nullable Double magnitudeStddev,
    @Nullable Double magnitudeMax)
    implements Serializable {}
