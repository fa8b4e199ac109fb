package dev.contrail.flights;

import dev.contrail.airports.Route;
import dev.contrail.beam.RecordSchema;
import java.io.Serializable;
import java.time.LocalDate;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.apache.beam.sdk.schemas.annotations.SchemaIgnore;
import org.jspecify.annotations.Nullable;

/**
 * One scheduled flight. Any field is null where it is unknown. Delays and times are in minutes.
 *
 * @param scheduledHour the local hour of the scheduled departure, from 0 to 23
 * @param depDelay negative for a flight that left early
 * @param cancellationCode A for the carrier, B for weather, C for the air system, D for security
 * @param distance in miles, above 0
 * @param occupancy the share of the seats that were taken, from 0 to 1
 * @param reportedDelays for a cancelled or diverted flight, the delays that its file has; {@code
 *     BOTH} for any other. It is not a field of the schema.
 */
@DefaultSchema(RecordSchema.class)
public record Flight(
    @Nullable LocalDate flightDate,
    @Nullable String carrier,
    @Nullable String flightNumber,
    @Nullable String tailNumber,
    @Nullable String origin,
    @Nullable String originState,
    @Nullable String destination,
    @Nullable Integer scheduledHour,
    @Nullable Double depDelay,
    @Nullable Double arrDelay,
    @Nullable Boolean cancelled,
    @Nullable String cancellationCode,
    @Nullable Boolean diverted,
    @Nullable Double airTime,
    @Nullable Double distance,
    @Nullable Double taxiOut,
    @Nullable Double taxiIn,
    @Nullable Double occupancy,
    @Nullable Double carrierDelay,
    @Nullable Double weatherDelay,
    @Nullable Double nasDelay,
    @Nullable Double securityDelay,
    @Nullable Double lateAircraftDelay,
    @SchemaIgnore ReportedDelays reportedDelays)
    implements Serializable {

  /** A flight with the fields of the schema, from a source that reports both delays. */
  public Flight(
      @Nullable LocalDate flightDate,
      @Nullable String carrier,
      @Nullable String flightNumber,
      @Nullable String tailNumber,
      @Nullable String origin,
      @Nullable String originState,
      @Nullable String destination,
      @Nullable Integer scheduledHour,
      @Nullable Double depDelay,
      @Nullable Double arrDelay,
      @Nullable Boolean cancelled,
      @Nullable String cancellationCode,
      @Nullable Boolean diverted,
      @Nullable Double airTime,
      @Nullable Double distance,
      @Nullable Double taxiOut,
      @Nullable Double taxiIn,
      @Nullable Double occupancy,
      @Nullable Double carrierDelay,
      @Nullable Double weatherDelay,
      @Nullable Double nasDelay,
      @Nullable Double securityDelay,
      @Nullable Double lateAircraftDelay) {
    this(
        flightDate,
        carrier,
        flightNumber,
        tailNumber,
        origin,
        originState,
        destination,
        scheduledHour,
        depDelay,
        arrDelay,
        cancelled,
        cancellationCode,
        diverted,
        airTime,
        distance,
        taxiOut,
        taxiIn,
        occupancy,
        carrierDelay,
        weatherDelay,
        nasDelay,
        securityDelay,
        lateAircraftDelay,
        ReportedDelays.BOTH);
  }

  Flight withReportedDelays(ReportedDelays delays) {
    return delays == reportedDelays
        ? this
        : new Flight(
            flightDate,
            carrier,
            flightNumber,
            tailNumber,
            origin,
            originState,
            destination,
            scheduledHour,
            depDelay,
            arrDelay,
            cancelled,
            cancellationCode,
            diverted,
            airTime,
            distance,
            taxiOut,
            taxiIn,
            occupancy,
            carrierDelay,
            weatherDelay,
            nasDelay,
            securityDelay,
            lateAircraftDelay,
            delays);
  }

  /** Whether the flight is known to have been cancelled. */
  public boolean wasCancelled() {
    return cancelled != null && cancelled;
  }

  /** Whether the flight is known to have been diverted. */
  public boolean wasDiverted() {
    return diverted != null && diverted;
  }

  public Route route() {
    return new Route(origin, destination);
  }
}
