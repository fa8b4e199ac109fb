package dev.contrail.options;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code contrail sql}. */
public interface SqlOptions extends StreamOptions, ReadingFlags, CsvOutputOptions {
  @Flag(rank = 1, value = "SQL", role = Flag.Role.RUN)
  @Description(
      "One statement or several. Without it, they are read from standard input, or on a terminal in a shell.")
  @Nullable String getQuery();

  void setQuery(String value);

  @Flag(rank = 2, value = "FILE", role = Flag.Role.RUN)
  @Description("A file of statements, in UTF-8.")
  @Nullable String getQueryFile();

  void setQueryFile(String value);

  @Flag(rank = 3, value = "INPUT", list = true, role = Flag.Role.RUN)
  @Description("Flight records, as the table flights: a file, a folder, a glob, or a list of them.")
  @Nullable String getFlights();

  void setFlights(String value);

  @Flag(rank = 4, value = "INPUT", list = true, role = Flag.Role.RUN)
  @Description("The table tickets.")
  @Nullable String getTickets();

  void setTickets(String value);

  @Flag(rank = 5, value = "INPUT", list = true)
  @Description("The table airports.")
  @Nullable String getAirports();

  void setAirports(String value);

  @Flag(rank = 6, value = "INPUT", list = true, role = Flag.Role.RUN)
  @Description("The table readings.")
  @Nullable String getReadings();

  void setReadings(String value);

  @Flag(rank = 7, value = "NAME=PATH", list = true)
  @Description("Any other files, with their own columns. It may be given more than once.")
  @Nullable String getTable();

  void setTable(String value);

  @Flag(rank = 8, value = "DIR")
  @Description("The folder of saved tables and views.")
  @Nullable String getWarehouse();

  void setWarehouse(String value);

  @Flag(rank = 10, value = "PATH", role = Flag.Role.RUN)
  @Description(
      "For the last query's rows: a file, whose extension picks the format, a folder of parts, or NAME.html for a page with a chart. Without it, they are printed.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Flag(rank = 11, value = "error|overwrite|append|ignore", role = Flag.Role.RUN)
  @Description("What to do if the output exists.")
  @Default.String("error")
  String getMode();

  void setMode(String value);

  @Flag(rank = 12, value = "csv|jsonl|parquet|orc|arrow")
  @Description("The format of --output where no extension gives it. By default, csv.")
  @Nullable String getFormat();

  void setFormat(String value);

  @Flag(rank = 13, value = "PATH", role = Flag.Role.RUN)
  @Description("Write the rows that cannot be used here, and go on.")
  @Nullable String getRejected();

  void setRejected(String value);

  @Flag(rank = 20, value = "MINUTES")
  @Description("is_delayed is true above this.")
  @Default.Integer(15)
  int getDelayThreshold();

  void setDelayThreshold(int value);

  @Flag(rank = 44, value = "true|false")
  @Description(
      "Whether the first row of a --table in CSV names its columns. By default its look decides.")
  @Nullable String getHeader();

  void setHeader(String value);
}
