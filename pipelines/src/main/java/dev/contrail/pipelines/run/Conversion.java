package dev.contrail.pipelines.run;

import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.beam.Step;
import dev.contrail.io.Audit;
import dev.contrail.io.Input;
import dev.contrail.io.ReadRecords;
import dev.contrail.io.Rejected;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.types.Column;
import dev.contrail.options.ConvertOptions;
import dev.contrail.options.FlagValues;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.EscapeNotice;
import dev.contrail.pipelines.console.Figure;
import dev.contrail.pipelines.console.Grid;
import dev.contrail.tables.read.Contents;
import dev.contrail.tables.read.TableScan;
import dev.contrail.tables.write.Arrangement;
import dev.contrail.tables.write.Save;
import dev.contrail.tables.write.StageContents;
import dev.contrail.tables.write.Staged;
import dev.contrail.tables.write.Target;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.StreamingOptions;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Copies one table: its job stages the files, and this process publishes them. */
public final class Conversion {
  private static final int FIRST_ROWS = 10;

  private final ConvertOptions options;
  private final Console console;
  private final Readers readers;
  private final @Nullable Target output;
  private final @Nullable Target rejected;

  /** The job is not needed, and so not started, where the table is only shown. */
  private final @Nullable Job job;

  public Conversion(ConvertOptions options, Console console) throws IOException {
    this.options = options;
    this.console = console;
    this.readers = new Readers(options);
    SaveMode mode = requireNonNull(FlagValues.choice("mode", options.getMode(), SaveMode.class));
    Format format = FlagValues.choice("format", options.getFormat(), Format.class);
    Compression codec =
        FlagValues.choice("compression", codecName(options.getCompression()), Compression.class);
    List<String> keys = List.copyOf(FlagValues.items("partitionBy", options.getPartitionBy()));
    String path = options.getOutput();
    if (path == null && (format != null || codec != null || !keys.isEmpty())) {
      throw new UsageException("--format, --compression and --partitionBy need --output");
    }
    if (options.as(StreamingOptions.class).isStreaming()) {
      throw new UsageException("convert copies files that are at rest, and takes no --streaming");
    }
    FileSystems.setDefaultPipelineOptions(options);
    this.job = path == null ? null : new Job(options);
    boolean escapeFormulas = Accounts.shouldEscapeFormulas(options);
    this.output =
        path == null
            ? null
            : Target.of(path, format, codec, keys, mode).withEscapeFormulas(escapeFormulas);
    this.rejected = Accounts.rejectedTarget(options.getRejected(), output, mode, escapeFormulas);
  }

  /** Spark's names for two of the codecs. */
  private static @Nullable String codecName(@Nullable String given) {
    return "uncompressed".equalsIgnoreCase(given)
        ? "none"
        : "zlib".equalsIgnoreCase(given) ? "gzip" : given;
  }

  /** Gives a reader the input, and the flags about it. */
  public <T> ReadRecords<T> configure(ReadRecords<T> reader) {
    ReadRecords<T> read = readers.configure(reader).from(options.getInput());
    readers.requireKnownFields();
    return job == null ? read : read.withParallelism(job.workers());
  }

  public void run(TableScan<?, ?> scan) throws IOException {
    Input<?> input = scan.input();
    readers.requireColumnsUsed((name, field, header) -> input.hasHeader(header));
    Accounts.tell(input.notes(), console);
    try (Closeable _ = reserve(output, input);
        Closeable _ = reserve(rejected, input)) {
      Save table = prepare(output, input);
      if (output != null && table == null) {
        return;
      }
      Save rest = prepare(rejected, input);
      if (table == null) {
        show(account(checked(scan.runHere(), mayLackRows()), rest));
      } else {
        copy(scan.preferring(table.preferred()), table, rest, requireNonNull(job));
      }
    }
  }

  private Closeable reserve(@Nullable Target target, Input<?> input) {
    if (target == null) {
      return () -> {};
    }
    // Old output in an input's folder may be an earlier copy, or the only one of its rows.
    boolean named = target.equals(output) && items().stream().anyMatch(target::holds);
    if (!named
        && target.mode() != SaveMode.IGNORE
        && input.paths().stream().anyMatch(target::holds)) {
      throw new RefusedException(
          target.path()
              + " would be read as part of --input; write elsewhere"
              + (target.equals(output) ? ", or name it in --input if its rows belong there" : ""));
    }
    return Save.reserve(target);
  }

  private @Nullable Save prepare(@Nullable Target target, Input<?> input) throws IOException {
    return target == null
        ? null
        : Accounts.prepare(
            target, items().contains(target.path()) ? input.paths() : Set.of(), console);
  }

  private List<String> items() {
    return FileFinder.items(options.getInput()).stream().map(Storage::absolute).toList();
  }

  private boolean mayLackRows() {
    return rejected != null || options.getRecords() != null;
  }

  private static Contents checked(Contents contents, boolean mayLackRows) {
    return mayLackRows ? contents : Accounts.requireEveryRow(contents);
  }

  private void copy(TableScan<?, ?> scan, Save table, @Nullable Save rest, Job on)
      throws IOException {
    boolean lenient = mayLackRows();
    PCollection<Contents> surveyed =
        on.pipeline()
            .apply("Survey", scan)
            .apply(
                "Check",
                Step.of(
                    SerializableCoder.of(Contents.class),
                    (all, out) -> out.emit(checked(all, lenient))));
    Collected<Contents> contents = Collected.of("contents", surveyed, table.scratch());
    Collected<Staged> staged =
        Collected.of("staged", surveyed.apply("Stage", new StageContents(table)), table.scratch());
    ProgressLine.during(console, 2 * scan.input().bytesToRead(), on);

    Contents all = contents.required().getFirst();
    List<Staged> files = staged.all();
    if (files.stream().mapToLong(Staged::rows).sum() != all.rows()) {
      throw new RefusedException(
          options.getInput() + " changed during the run, so nothing is written");
    }
    Arrangement layout = table.arrange(all.columns());
    account(all, rest);
    int count = table.publish(layout, files).size();
    Target target = table.target();
    EscapeNotice.print(console, table.countEscapedCells(layout, files), target.path());
    String where =
        (target.folder() ? count + (count == 1 ? " part in " : " parts in ") : "")
            + options.getOutput();
    print(
        new Figure(
            "Written",
            Figure.whole(all.rows())
                + " rows of "
                + all.columns().size()
                + " columns, as "
                + target.format().title()
                + ", to "
                + where));
  }

  /** Says what became of the rows and the values, and saves the rejected ones. */
  private Contents account(Contents contents, @Nullable Save rest) throws IOException {
    Audit audit = contents.audit();
    Accounts.tell(contents.notes(), console);
    if (rest != null) {
      long escapedCellCount =
          Accounts.save(rest, Column.of(Rejected.class), Accounts.rejectedRows(List.of(audit)));
      EscapeNotice.print(console, escapedCellCount, rest.target().path());
    }
    if (rejected == null) {
      Accounts.tellOfLost(audit, console);
    }
    if (mayLackRows()) {
      print(Accounts.totals(audit));
    }
    Accounts.findings(audit).forEach(this::print);
    return contents;
  }

  private void show(Contents contents) {
    List<Column> columns = contents.columns();
    List<List<String>> schema = new ArrayList<>(List.of(List.of("column", "type")));
    columns.forEach(column -> schema.add(List.of(column.name(), column.type().toString())));
    Grid.lines(schema, column -> false).forEach(console.out()::println);
    console
        .out()
        .println(
            "\n" + Figure.whole(contents.rows()) + (contents.rows() == 1 ? " row\n" : " rows\n"));
    List<List<String>> rows = new ArrayList<>(List.of(Column.names(columns)));
    for (List<@Nullable Object> row : contents.head(FIRST_ROWS)) {
      rows.add(
          IntStream.range(0, row.size())
              .mapToObj(c -> Grid.cell(row.get(c), columns.get(c).type()))
              .toList());
    }
    Grid.lines(rows, c -> columns.get(c).type().isNumber()).forEach(console.out()::println);
  }

  private void print(Figure figure) {
    console.out().println(Console.harmless(figure.line()));
  }
}
