package dev.contrail.airports;

import dev.contrail.io.ParseLines;
import dev.contrail.io.ReadRecords;

/** Reads airports in the layouts of OurAirports, the Data Expo and the airline challenge. */
public final class AirportIO {
  private AirportIO() {}

  /**
   * Reads files; name them with {@link ReadRecords#from}. Every airport keeps its record, but a
   * code stays only with the one that {@link AirportDirectory} picks, so that no join multiplies
   * rows. That shuffles the airports that have a code.
   */
  public static ReadRecords<Airport> read() {
    return new ReadRecords<>(AirportLayout.INSTANCE);
  }

  /** Parses lines that have the columns of this header line. Each airport keeps its code. */
  public static ParseLines<Airport> parse(String header) {
    return ParseLines.csv(AirportLayout.INSTANCE, header);
  }

  /** Parses texts that are one JSON object each. */
  public static ParseLines<Airport> parseJson() {
    return ParseLines.json(AirportLayout.INSTANCE);
  }
}
