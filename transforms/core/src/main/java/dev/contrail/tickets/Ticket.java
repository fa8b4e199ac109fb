package dev.contrail.tickets;

import dev.contrail.airports.Route;
import dev.contrail.beam.RecordSchema;
import java.io.Serializable;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * One itinerary, or one direction of it, as sold. Any field is null where it is unknown.
 *
 * @param fare in dollars for each passenger, for the whole itinerary
 * @param connecting whether a direction has more than one flight
 */
@DefaultSchema(RecordSchema.class)
public record Ticket(
    @Nullable String itineraryId,
    @Nullable Integer year,
    @Nullable Integer quarter,
    @Nullable String carrier,
    @Nullable String origin,
    @Nullable String originCountry,
    @Nullable String originState,
    @Nullable String originStateName,
    @Nullable String destination,
    @Nullable Boolean roundTrip,
    @Nullable Double passengers,
    @Nullable Double fare,
    @Nullable Boolean connecting)
    implements Serializable {

  public Route route() {
    return new Route(origin, destination);
  }
}
