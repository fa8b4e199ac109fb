package dev.contrail.flights;

import java.io.Serializable;

/**
 * The constants behind {@link FlightSummary}.
 *
 * @param delayThreshold a flight is delayed if it leaves more than this many minutes late
 * @param seats the seats of every aircraft, from which occupancy gives the passengers
 */
public record FlightRules(double delayThreshold, int seats) implements Serializable {
  public static final FlightRules DEFAULT = new FlightRules(15, 200);

  public FlightRules {
    if (!(delayThreshold >= 0) || seats <= 0) {
      throw new IllegalArgumentException(
          "the delay threshold may not be negative, and the seats must be above 0");
    }
  }
}
