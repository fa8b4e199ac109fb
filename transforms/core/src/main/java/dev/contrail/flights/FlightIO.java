package dev.contrail.flights;

import dev.contrail.io.ParseLines;
import dev.contrail.io.ReadRecords;

/**
 * Reads flights in the layouts of the BTS, the Data Expo, Kaggle, nycflights13 and the airline
 * challenge.
 */
public final class FlightIO {
  private FlightIO() {}

  /** Reads files; name them with {@link ReadRecords#from}. */
  public static ReadRecords<Flight> read() {
    return new ReadRecords<>(FlightLayout.INSTANCE);
  }

  /** Parses lines that have the columns of this header line. */
  public static ParseLines<Flight> parse(String header) {
    return ParseLines.csv(FlightLayout.INSTANCE, header);
  }

  /** Parses texts that are one JSON object each. */
  public static ParseLines<Flight> parseJson() {
    return ParseLines.json(FlightLayout.INSTANCE);
  }
}
