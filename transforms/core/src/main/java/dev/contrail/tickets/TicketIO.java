package dev.contrail.tickets;

import dev.contrail.io.ParseLines;
import dev.contrail.io.ReadRecords;

/** Reads tickets in the layouts of the airline challenge and of both files of the DB1B survey. */
public final class TicketIO {
  private TicketIO() {}

  /** Reads files; name them with {@link ReadRecords#from}. */
  public static ReadRecords<Ticket> read() {
    return new ReadRecords<>(TicketLayout.INSTANCE);
  }

  /**
   * The same, but of an input with several tables of a DOT survey it reads the market files, which
   * have both ends of a route, where {@link #read} refuses it.
   */
  public static ReadRecords<Ticket> readPreferringMarkets() {
    return new ReadRecords<>(TicketLayout.PREFERRING_MARKETS);
  }

  /** Parses lines that have the columns of this header line. */
  public static ParseLines<Ticket> parse(String header) {
    return ParseLines.csv(TicketLayout.INSTANCE, header);
  }

  /** Parses texts that are one JSON object each. */
  public static ParseLines<Ticket> parseJson() {
    return ParseLines.json(TicketLayout.INSTANCE);
  }
}
