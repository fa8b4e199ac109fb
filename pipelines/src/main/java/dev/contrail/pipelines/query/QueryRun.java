package dev.contrail.pipelines.query;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.airports.Airport;
import dev.contrail.airports.AirportIO;
import dev.contrail.io.Audit;
import dev.contrail.io.FileReport;
import dev.contrail.io.Input;
import dev.contrail.io.ReadRecords;
import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.output.SaveMode;
import dev.contrail.options.CommandLine;
import dev.contrail.options.FlagValues;
import dev.contrail.options.SqlOptions;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.EscapeNotice;
import dev.contrail.pipelines.console.Figure;
import dev.contrail.pipelines.console.Printer;
import dev.contrail.pipelines.run.Accounts;
import dev.contrail.pipelines.run.Analysis;
import dev.contrail.pipelines.run.Collected;
import dev.contrail.pipelines.run.Engine;
import dev.contrail.pipelines.run.Job;
import dev.contrail.pipelines.run.ProgressLine;
import dev.contrail.pipelines.run.Readers;
import dev.contrail.pipelines.run.Scratch;
import dev.contrail.pipelines.run.StreamRun;
import dev.contrail.rows.Block;
import dev.contrail.rows.Outlet;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Stages;
import dev.contrail.sql.LiveQuery;
import dev.contrail.sql.Session;
import dev.contrail.sql.catalog.AirportTable;
import dev.contrail.sql.catalog.RecordTable;
import dev.contrail.sql.catalog.Relation;
import dev.contrail.sql.syntax.Script;
import dev.contrail.sql.syntax.SqlVersion;
import dev.contrail.sql.syntax.Statement;
import dev.contrail.sql.syntax.StoredSql;
import dev.contrail.stream.LiveInput;
import dev.contrail.tables.read.Contents;
import dev.contrail.tables.write.Arrangement;
import dev.contrail.tables.write.Save;
import dev.contrail.tables.write.Staged;
import dev.contrail.tables.write.Target;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Runs the statements of {@code contrail sql}: a job for each that reads rows. */
public final class QueryRun implements Session.Jobs {
  private final SqlOptions options;
  private final Console console;
  private final Readers readers;
  private final Engine engine = Engine.load();
  private final int workers;
  private final boolean escapeFormulas;
  private final @Nullable Target output;
  private final @Nullable Target rejected;
  private final ScriptAccounts accounts;

  /** What the flags name, by their tables. */
  private final Map<String, String> addresses = new HashMap<>();

  private long bytesToRead;

  public QueryRun(SqlOptions options, Console console) throws IOException {
    this.options = options;
    this.console = console;
    this.readers = new Readers(options);
    SaveMode mode = requireNonNull(FlagValues.choice("mode", options.getMode(), SaveMode.class));
    Format format = FlagValues.choice("format", options.getFormat(), Format.class);
    String path = options.getOutput();
    if (path == null && format != null && format != Format.CSV) {
      throw new UsageException("--format needs --output");
    }
    this.workers = engine.prepare(options);
    FileSystems.setDefaultPipelineOptions(options);
    this.escapeFormulas = Accounts.shouldEscapeFormulas(options);
    this.output =
        path == null
            ? null
            : QueryPage.isNamedBy(path)
                ? QueryPage.target(path, format, mode)
                : Target.of(path, format, Format.CSV, null, List.of(), mode)
                    .withEscapeFormulas(escapeFormulas);
    this.rejected = Accounts.rejectedTarget(options.getRejected(), output, mode, escapeFormulas);
    this.accounts = new ScriptAccounts(rejected, options.isStreaming(), console);
  }

  /** The canonical table of a reader, which with {@code --streaming} follows its input. */
  public <T> Supplier<Relation> records(ReadRecords<T> reader, String address) {
    if (!options.isStreaming()) {
      Readers.requireEnd(address);
    }
    addresses.put(reader.input(), address);
    ReadRecords<T> read = configure(reader).from(address);
    return () -> new RecordTable<>(read, this, options.isStreaming());
  }

  public Supplier<Relation> airports(String address) {
    ReadRecords<Airport> read = configure(AirportIO.read()).from(address);
    return () -> new AirportTable(read, this);
  }

  /** Runs a script, whose last query goes to {@code --output}, or follows its stream. */
  public void script(Session session, String text) throws IOException {
    readers.requireKnownFields();
    SqlVersion version = QuerySettings.resolveVersion(text, options);
    if (version == SqlVersion.V1 && StoredSql.isVersionSensitive(text)) {
      console.tell(
          "the checkpoint's query keeps the rules of SQL version 1, in which // starts a comment and joins differ from DuckDB's; a new --checkpointDir applies the current rules");
    }
    List<Statement> statements = Script.parse(text, version);
    if (statements.isEmpty()) {
      throw new UsageException("there is no statement; give --query=SQL or --queryFile=FILE");
    }
    boolean special = output != null || options.isStreaming();
    Statement last = statements.getLast();
    if (special && !(last instanceof Statement.Select)) {
      throw new UsageException("with --output or --streaming, the last statement must be a query");
    }
    if (rejected != null && !options.isStreaming()) {
      Save.prepare(rejected, Set.of());
    }
    if (output != null
        && !options.isStreaming()
        && Accounts.prepare(output, Set.of(), console) == null) {
      return;
    }
    for (Statement statement :
        special ? statements.subList(0, statements.size() - 1) : statements) {
      session.execute(statement);
      accounts.settle(console::tell);
    }
    QueryPage page =
        QueryPage.isNamedBy(options.getOutput()) ? new QueryPage(text, console.call()) : null;
    Consumer<String> report = line -> console.out().println(Console.harmless(line));
    if (options.isStreaming()) {
      follow(
          session.follow(((Statement.Select) last).query()), StoredSql.encode(text, version), page);
    } else if (output != null && page != null) {
      draw(session.plan(((Statement.Select) last).query()), output, page, report);
    } else if (output != null) {
      write(session.plan(((Statement.Select) last).query()), output, save -> save, report);
    }
  }

  private void follow(LiveQuery query, String script, @Nullable QueryPage page) throws IOException {
    accounts.settle(console::tell);
    List<String> settings = new ArrayList<>(CommandLine.decisiveFlags(options, SqlOptions.class));
    Stream.concat(Stream.of(script), query.views().stream())
        .map(QuerySettings::formatSetting)
        .forEach(settings::add);
    try (Scratch scratch = new Scratch(options)) {
      ResultPublication result =
          new ResultPublication(
              query,
              output,
              page,
              StreamRun.refresh(options),
              rejected,
              accounts.audits(),
              scratch.path(),
              escapeFormulas,
              console);
      LiveInput<?, ?, ?> input =
          query.follow(
              StreamRun.feed(
                  requireNonNull(addresses.get(query.input())), options, result.written()));
      new StreamRun(new Analysis(readers), List.of(input), options, settings, result, console)
          .run();
    } catch (OutputClosedException _) {
      // The stream is the last statement, and has no other destination.
    }
  }

  @Override
  public <T> ReadRecords<T> configure(ReadRecords<T> reader) {
    return readers.configure(reader).withParallelism(workers);
  }

  @Override
  public void opened(Input<?> input) {
    for (Target target : Stream.of(output, rejected).filter(Objects::nonNull).toList()) {
      if (input.paths().stream().anyMatch(target::holds)) {
        throw new RefusedException(
            target.path() + " would be read as part of an input; write elsewhere");
      }
    }
    readers.requireColumnsUsed(
        (name, field, header) -> !name.equals(input.name()) || input.hasHeader(header));
    tell(input.notes());
    bytesToRead += input.bytesToRead();
  }

  @Override
  public void surveyed(Contents contents, boolean cleaned) {
    tell((cleaned || rejected != null ? contents : Accounts.requireEveryRow(contents)).notes());
    if (cleaned || contents.audit().count(FileReport::rowsRejected) > 0) {
      accounts.add(contents.audit());
    }
  }

  @Override
  public void tell(List<String> notes) {
    accounts.tell(notes);
  }

  @Override
  public void list(Plan rows) {
    Printer.print(console, rows.columns(), rows::runHere, escapeFormulas);
  }

  @Override
  public void show(Plan rows) throws IOException {
    try (Scratch scratch = new Scratch(options)) {
      Printer.print(console, rows.columns(), fetch(rows, scratch.path()), escapeFormulas);
      accounts.settle(console::tell);
    }
  }

  /** Runs a plan, whose rows wait in a folder for this process to read them. */
  private Slice<@Nullable Object[]> fetch(Plan rows, String temp) throws IOException {
    List<Block> blocks =
        Block.inOrder(run(rows, Outlet.blocks(rows.columns(), temp), Block.class, temp));
    return action -> blocks.forEach(block -> block.forEach(action));
  }

  private void draw(Plan rows, Target target, QueryPage page, Consumer<String> report)
      throws IOException {
    try (Closeable _ = Save.reserve(target);
        Scratch scratch = options.getTempLocation() == null ? null : new Scratch(options)) {
      for (Save save : Save.prepare(target, Set.of()).stream().toList()) {
        Slice<@Nullable Object[]> result =
            fetch(rows, scratch == null ? save.scratch() : scratch.path());
        String draft = save.scratch() + "/page";
        long count = page.write(draft, rows.columns(), result, accounts.settle(report), null);
        DurableCommit.publishFile(draft, target.path());
        report.accept(written(count, "a page", target));
      }
    }
  }

  private String written(long rows, String form, Target target) {
    String path = target.equals(output) ? options.getOutput() : target.path();
    return new Figure(
            "Written",
            Figure.whole(rows) + (rows == 1 ? " row" : " rows") + ", as " + form + ", to " + path)
        .line();
  }

  @Override
  public void save(Plan rows, Target target, UnaryOperator<Save> adjust) throws IOException {
    write(rows, target.withEscapeFormulas(escapeFormulas), adjust, console::tell);
  }

  private void write(Plan rows, Target target, UnaryOperator<Save> adjust, Consumer<String> report)
      throws IOException {
    try (Closeable _ = Save.reserve(target);
        Scratch scratch = options.getTempLocation() == null ? null : new Scratch(options)) {
      Save save = Save.prepare(target, Set.of()).map(adjust).orElse(null);
      if (save != null) {
        Arrangement layout = save.arrange(rows.columns());
        List<Staged> files =
            run(
                rows,
                Outlet.files(save, layout),
                Staged.class,
                scratch == null ? save.scratch() : scratch.path());
        accounts.settle(report);
        save.publish(layout, files);
        EscapeNotice.print(console, save.countEscapedCells(layout, files), target.path());
        long count = files.stream().mapToLong(Staged::rows).sum();
        report.accept(written(count, target.format().title(), target));
      }
    }
  }

  /** Runs a plan as a job, and brings back what its outlet has made, and the audits. */
  private <R extends Serializable> List<R> run(
      Plan rows, Outlet<R> outlet, Class<R> type, String temp) throws IOException {
    Job job = new Job(engine, workers, options);
    Stages stages = new Stages(job.pipeline(), workers, temp);
    List<PCollection<? extends Serializable>> made =
        new ArrayList<>(List.of(rows.into(outlet, stages)));
    made.addAll(stages.audits());
    Collected<Serializable> collected = Collected.ofAll(made, temp);
    long bytes = bytesToRead;
    bytesToRead = 0;
    ProgressLine.during(console, bytes, job);
    List<Serializable> all = collected.required();
    all.stream()
        .filter(Audit.class::isInstance)
        .map(Audit.class::cast)
        .sorted(comparing(Audit::input))
        .forEach(accounts::add);
    return all.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
