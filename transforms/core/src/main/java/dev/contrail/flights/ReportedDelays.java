package dev.contrail.flights;

/**
 * The delays that a flight's file has columns for. A cancellation counts against a share of
 * punctual flights only if the other flights of its file can count for that share.
 */
public enum ReportedDelays {
  BOTH,
  DEPARTURE,
  ARRIVAL,
  NEITHER;

  static ReportedDelays of(boolean departure, boolean arrival) {
    return departure ? (arrival ? BOTH : DEPARTURE) : (arrival ? ARRIVAL : NEITHER);
  }

  public boolean hasDeparture() {
    return this == BOTH || this == DEPARTURE;
  }

  public boolean hasArrival() {
    return this == BOTH || this == ARRIVAL;
  }
}
