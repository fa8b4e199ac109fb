package dev.contrail.routes;

import dev.contrail.airports.Airport;
import dev.contrail.airports.AirportDirectory;
import dev.contrail.airports.Route;
import org.jspecify.annotations.Nullable;

/** Why a flight or a ticket is in no route. The first that applies counts. */
enum Reason {
  AIRPORT_UNKNOWN("airport unknown"),
  AIRPORT_ABROAD("airport abroad"),
  AIRPORT_SMALL("airport small"),
  SAME_AIRPORT("same airport at both ends"),
  CANCELLED("flight cancelled"),
  CONNECTING("connecting itinerary"),
  ONE_WAY("one-way ticket"),
  TRIP_UNKNOWN("round trip or one way unknown"),
  FARE_UNKNOWN("fare or passengers unknown"),
  FARE_TOO_LOW("fare too low"),
  NOT_FLOWN("route not flown");

  final String label;

  Reason(String label) {
    this.label = label;
  }

  /** Why the airports of a route rule it out; null if they do not. */
  static @Nullable Reason against(Route route, AirportDirectory airports) {
    Airport from = airports.get(route.origin());
    Airport to = airports.get(route.destination());
    if (from == null || to == null || from.country() == null || to.country() == null) {
      return AIRPORT_UNKNOWN;
    }
    if (!from.inUs() || !to.inUs()) {
      return AIRPORT_ABROAD;
    }
    if (from.type() == null || to.type() == null) {
      return AIRPORT_UNKNOWN;
    }
    if (!(from.isLarge() || from.isMedium()) || !(to.isLarge() || to.isMedium())) {
      return AIRPORT_SMALL;
    }
    return from.equals(to) ? SAME_AIRPORT : null;
  }
}
