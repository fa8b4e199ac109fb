package dev.contrail.sensors;

import dev.contrail.io.ParseLines;
import dev.contrail.io.ReadRecords;

/**
 * Reads sensor readings in the layouts of the Heterogeneity Activity Recognition data, Sensor
 * Logger and phyphox.
 */
public final class ReadingIO {
  private ReadingIO() {}

  /** Reads files; name them with {@link ReadRecords#from}. */
  public static ReadRecords<Reading> read() {
    return read(ReadingOptions.DEFAULT);
  }

  public static ReadRecords<Reading> read(ReadingOptions options) {
    return new ReadRecords<>(new ReadingLayout(options));
  }

  /** Parses lines that have the columns of this header line. */
  public static ParseLines<Reading> parse(String header) {
    return parse(header, ReadingOptions.DEFAULT);
  }

  public static ParseLines<Reading> parse(String header, ReadingOptions options) {
    return ParseLines.csv(new ReadingLayout(options), header);
  }

  /** Parses texts that are one JSON object each. */
  public static ParseLines<Reading> parseJson() {
    return parseJson(ReadingOptions.DEFAULT);
  }

  public static ParseLines<Reading> parseJson(ReadingOptions options) {
    return ParseLines.json(new ReadingLayout(options));
  }
}
