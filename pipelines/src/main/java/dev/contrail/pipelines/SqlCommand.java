package dev.contrail.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.contrail.RefusedException;
import dev.contrail.flights.FlightIO;
import dev.contrail.io.files.Storage;
import dev.contrail.options.FlagValues;
import dev.contrail.options.SqlOptions;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.query.QueryRun;
import dev.contrail.pipelines.run.Readers;
import dev.contrail.sql.Session;
import dev.contrail.sql.catalog.Catalog;
import dev.contrail.sql.catalog.FileTable;
import dev.contrail.sql.catalog.Relation;
import dev.contrail.sql.catalog.Warehouse;
import dev.contrail.sql.function.Functions;
import dev.contrail.tickets.TicketIO;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code contrail sql}: a script, or a shell, over the cleaned records and any other files. */
final class SqlCommand implements Command<SqlOptions> {
  /**
   * A comma starts another table only before a name and an equals sign, outside a glob's braces.
   */
  private static final Pattern NEXT_TABLE = Pattern.compile(",(?=[^,/=]+=)(?![^{]*})");

  @Override
  public String name() {
    return "sql";
  }

  @Override
  public String summary() {
    return "Answers SQL over the cleaned records, any other files, and saved tables.";
  }

  @Override
  public Class<SqlOptions> options() {
    return SqlOptions.class;
  }

  @Override
  public void run(SqlOptions options, Console console) throws IOException {
    QueryRun run = new QueryRun(options, console);
    String script = script(options, console);
    Session session =
        new Session(catalog(options, run), new Functions(options.getDelayThreshold()), run);
    if (script != null) {
      run.script(session, script);
    } else if (options.getOutput() != null || options.isStreaming()) {
      throw new UsageException("--output and --streaming need --query or --queryFile");
    } else {
      SqlShell.run(session, console);
    }
  }

  /** Null if a person will type it. */
  private static @Nullable String script(SqlOptions options, Console console) {
    String file = options.getQueryFile();
    if (file != null && options.getQuery() != null) {
      throw new UsageException("give --query or --queryFile, and not both");
    }
    if (file == null && (options.getQuery() != null || console.interactive())) {
      return options.getQuery();
    }
    try (InputStream in =
        file == null ? System.in : Channels.newInputStream(Storage.open(Storage.absolute(file)))) {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (IOException e) {
      throw new RefusedException(
          requireNonNullElse(file, "standard input")
              + " cannot be read: "
              + (e instanceof CharacterCodingException ? "it is not UTF-8" : Storage.reason(e)),
          e);
    }
  }

  private static Catalog catalog(SqlOptions options, QueryRun run) throws IOException {
    Catalog catalog =
        options.getWarehouse() == null
            ? new Catalog()
            : new Catalog(new Warehouse(options.getWarehouse()), run);
    add(catalog, "flights", options.getFlights(), input -> run.records(FlightIO.read(), input));
    add(catalog, "tickets", options.getTickets(), input -> run.records(TicketIO.read(), input));
    add(
        catalog,
        "readings",
        options.getReadings(),
        input -> run.records(Readers.createReadingReader(options), input));
    add(catalog, "airports", options.getAirports(), input -> run.airports(input));
    Boolean header = FlagValues.truth("header", options.getHeader());
    for (String table :
        options.getTable() == null
            ? List.<String>of()
            : NEXT_TABLE.splitAsStream(options.getTable()).toList()) {
      String[] parts = table.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
        throw new UsageException(
            "--table takes a name and a path, such as planes=planes.csv, but not " + table);
      }
      if (catalog.own().containsKey(parts[0].strip())) {
        throw new UsageException("two tables are named " + parts[0].strip());
      }
      catalog.put(parts[0].strip(), () -> new FileTable(parts[1], header, run));
    }
    return catalog;
  }

  private static void add(
      Catalog catalog,
      String name,
      @Nullable String input,
      Function<String, Supplier<Relation>> table) {
    if (input == null) {
      catalog.explainAbsence(name, "give --" + name + "=INPUT");
    } else {
      catalog.put(name, table.apply(input));
    }
  }
}
