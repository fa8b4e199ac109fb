package dev.contrail.tickets;

import dev.contrail.beam.RecordSchema;
import java.io.Serializable;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * The measures of a group of tickets. One that has no known value in the group is null, never 0.
 *
 * @param revenue of the tickets given, not scaled up from the survey's sample
 * @param fareAvg weighted by passengers
 */
@DefaultSchema(RecordSchema.class)
public record TicketSummary(
    long tickets,
    @Nullable Long roundTrips,
    @Nullable Double passengers,
    @Nullable Double revenue,
    @Nullable Double fareAvg)
    implements Serializable {}
