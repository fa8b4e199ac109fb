package dev.contrail.pipelines;

import dev.contrail.airports.AirportIO;
import dev.contrail.flights.FlightIO;
import dev.contrail.io.ReadRecords;
import dev.contrail.options.ConvertOptions;
import dev.contrail.options.FlagValues;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.run.Conversion;
import dev.contrail.pipelines.run.Readers;
import dev.contrail.tables.read.TableScan;
import dev.contrail.tickets.TicketIO;
import java.io.IOException;
import java.util.List;

/** {@code contrail convert}: the rows of any table, in another format. */
final class ConvertCommand implements Command<ConvertOptions> {
  private enum Records {
    FLIGHTS,
    TICKETS,
    AIRPORTS,
    READINGS
  }

  @Override
  public String name() {
    return "convert";
  }

  @Override
  public String summary() {
    return "Copies any table to CSV, JSON Lines, Parquet, ORC or Arrow, or shows its schema.";
  }

  @Override
  public Class<ConvertOptions> options() {
    return ConvertOptions.class;
  }

  @Override
  public void run(ConvertOptions options, Console console) throws IOException {
    Records records = FlagValues.choice("as", options.getRecords(), Records.class);
    Boolean header = FlagValues.truth("header", options.getHeader());
    if (records != null && header != null) {
      throw new UsageException("--header does not go with --as, which finds its own");
    }
    if (records == null && options.getColumns() != null) {
      throw new UsageException("--columns needs --as; without it, every column keeps its name");
    }
    Conversion conversion = new Conversion(options, console);
    conversion.run(
        records == null
            ? TableScan.ofAnyTable(conversion::configure, header, List.of(FlightIO.read().layout()))
            : TableScan.ofRecords(conversion.configure(reader(records, options))));
  }

  private static ReadRecords<?> reader(Records records, ConvertOptions options) {
    return switch (records) {
      case FLIGHTS -> FlightIO.read();
      case TICKETS -> TicketIO.read();
      case AIRPORTS -> AirportIO.read();
      case READINGS -> Readers.createReadingReader(options);
    };
  }
}
