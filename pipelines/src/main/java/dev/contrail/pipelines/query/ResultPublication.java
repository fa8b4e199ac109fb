package dev.contrail.pipelines.query;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.Audit;
import dev.contrail.io.FileReport;
import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.format.Format;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.output.Table;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.Values;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.EscapeNotice;
import dev.contrail.pipelines.console.Figure;
import dev.contrail.pipelines.console.Printer;
import dev.contrail.pipelines.run.Accounts;
import dev.contrail.pipelines.run.Publication;
import dev.contrail.pipelines.run.Standing;
import dev.contrail.sql.LiveQuery;
import dev.contrail.stream.Checkpoint;
import dev.contrail.stream.CheckpointFolder;
import dev.contrail.stream.InputState;
import dev.contrail.stream.Journal;
import dev.contrail.stream.LiveInput;
import dev.contrail.tables.write.Save;
import dev.contrail.tables.write.Target;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The result of a query of a stream: in a folder of parts, in one file or page, or on standard
 * output.
 */
final class ResultPublication implements Publication {
  private static final int ROWS_SHOWN = 20;

  private final LiveQuery query;
  private final @Nullable Target target;
  private final @Nullable QueryPage page;
  private final Duration refresh;
  private final @Nullable Target rejected;
  private final List<Audit> atRest;
  private final String scratch;
  private final Console console;
  private final JournalPrinter printer;
  private final boolean escapeFormulas;

  /** By staged path, so that a file which each snapshot rewrites counts once. */
  private final Map<String, Long> escapedCellCounts = new HashMap<>();

  private long escapedRejectedCellCount;
  private List<Audit> audits = List.of();
  private @Nullable InputState latest;
  private long rowsRead = -1;
  private long rowsRejected = -1;
  private List<@Nullable Object[]> head = List.of();

  /**
   * With no {@code target}, the rows are printed, and the stream's own files are in {@code
   * scratch}. {@code atRest} accounts for the run's other tables.
   */
  ResultPublication(
      LiveQuery query,
      @Nullable Target target,
      @Nullable QueryPage page,
      Duration refresh,
      @Nullable Target rejected,
      List<Audit> atRest,
      String scratch,
      boolean escapeFormulas,
      Console console) {
    this.atRest = atRest;
    this.query = query;
    this.target = target;
    this.page = page;
    this.refresh = refresh;
    this.rejected = rejected;
    this.scratch = scratch;
    this.console = console;
    this.escapeFormulas = escapeFormulas;
    this.printer = new JournalPrinter(console, escapeFormulas);
    if (mode() == SaveMode.APPEND) {
      throw new UsageException(
          "--mode=append does not go with --streaming; the same command goes on by itself");
    }
  }

  /** The paths that the stream must not read. */
  List<String> written() {
    return targets().stream().map(Target::path).toList();
  }

  private List<Target> targets() {
    return Stream.of(target, rejected).filter(Objects::nonNull).toList();
  }

  @Override
  public String folder() {
    return target == null
        ? scratch
        : target.folder() ? target.path() : target.path().replaceFirst("([^/]*)$", ".$1.stream");
  }

  @Override
  public SaveMode mode() {
    return target == null ? SaveMode.OVERWRITE : target.mode();
  }

  @Override
  public @Nullable Format format() {
    return null;
  }

  @Override
  public boolean mayReplace(OutputFolder output, String stateFolder) throws IOException {
    for (Target own : targets()) {
      if (Accounts.prepare(own, Set.of(), console) == null) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Summary stage(
      Checkpoint state,
      Standing standing,
      CheckpointFolder from,
      OutputFolder output,
      Set<String> files)
      throws IOException {
    InputState input = state.input(query.input());
    audits = standing.audits();
    latest = input;
    long read = audits.getFirst().count(FileReport::rowsRead);
    // The last page is the one that no longer waits for another.
    if (read != rowsRead || (target != null && target.folder()) || (page != null && state.last())) {
      // Printing the rows ends the stream if standard output is closed.
      saveRejected(journal(input, LiveInput.REJECTED), from);
      publishRows(input, state.last(), from, output, files);
    }
    rowsRead = read;

    return new Summary(
        query.appends() && target == null && !state.last()
            ? List.of()
            : List.of(Accounts.totals(audits.getFirst())),
        query.appends() ? List.of() : List.of(Table.ofRows(query.columns(), head)));
  }

  private static Journal journal(InputState input, String name) {
    return input.journals().stream()
        .filter(journal -> journal.table().equals(name))
        .findAny()
        .orElseThrow();
  }

  private void publishRows(
      InputState input, boolean last, CheckpointFolder from, OutputFolder output, Set<String> files)
      throws IOException {
    Journal journal = query.appends() ? journal(input, LiveInput.APPENDED) : null;
    Slice<@Nullable Object[]> rows =
        journal == null ? action -> snapshot(input, action) : journal.rows(from);
    if (target == null) {
      if (journal == null) {
        rows.forEach(row -> {});
      } else {
        printer.printNew(journal, from);
      }
    } else if (!target.folder()) {
      String draft = output.staging() + "/.result";
      if (page == null) {
        write(rows, draft, target);
      } else {
        List<Figure> accounts =
            Stream.concat(audits.stream(), atRest.stream()).map(Accounts::totals).toList();
        page.write(draft, query.columns(), rows, accounts, last ? null : refresh);
      }
      DurableCommit.publishFile(draft, target.path());
    } else {
      String extension = target.format().extension(target.codec());
      Predicate<String> published = output.published();
      for (int part = 0; journal != null && part < journal.parts().size(); part++) {
        String name = journal.parts().get(part) + extension;
        if (files.add(name) && !published.test(name)) {
          write(journal.rows(part, from), output.staging() + "/" + name, target);
        }
      }
      files.add("part-last" + extension);
      write(
          journal == null ? rows : journal.rows(journal.parts().size(), from),
          output.staging() + "/part-last" + extension,
          target);
    }
  }

  private void snapshot(InputState input, Consumer<@Nullable Object[]> action) {
    List<@Nullable Object[]> first = new ArrayList<>();
    query.snapshot(
        input,
        row -> {
          if (first.size() < ROWS_SHOWN) {
            first.add(row.clone());
          }
          action.accept(row);
        });
    head = first;
  }

  private void write(Slice<@Nullable Object[]> rows, String path, Target to) throws IOException {
    List<Column> stored = new Save(to, "", List.of(), List.of()).arrange(query.columns()).stored();
    try (RowWriter writer = to.getLibrary().writer(path, stored, to.codec())) {
      rows.forEach(row ->
          Uncheck.run(() ->
              writer.write(
                  IntStream.range(0, row.length)
                      .mapToObj(c ->
                          Values.cast(row[c], query.columns().get(c).type(), stored.get(c).type()))
                      .toArray())));
      escapedCellCounts.put(path, writer.getEscapedCellCount());
    }
  }

  private void saveRejected(Journal journal, CheckpointFolder from) throws IOException {
    long count = audits.getFirst().count(FileReport::rowsRejected);
    if (rejected != null && count != rowsRejected) {
      try (Closeable _ = Save.reserve(rejected)) {
        escapedRejectedCellCount =
            Accounts.save(
                Save.prepare(rejected.with(SaveMode.OVERWRITE), Set.of()).orElseThrow(),
                journal.columns(),
                action ->
                    Stream.of(Accounts.rejectedRows(atRest), journal.rows(from))
                        .forEach(rows -> rows.forEach(action)));
      }
    }
    rowsRejected = count;
  }

  @Override
  public void finish(List<Figure> figures) {
    InputState state = requireNonNull(latest);
    if (target == null && !query.appends()) {
      Printer.print(
          console, query.columns(), action -> query.snapshot(state, action), escapeFormulas);
    }
    if (target != null) {
      long cellCount = escapedCellCounts.values().stream().mapToLong(Long::longValue).sum();
      EscapeNotice.print(console, cellCount, target.path());
    }
    if (rejected != null) {
      EscapeNotice.print(console, escapedRejectedCellCount, rejected.path());
    }
    Stream.concat(figures.stream(), Accounts.findings(audits.getFirst()).stream())
        .map(Figure::line)
        .forEach(
            target == null ? console::tell : line -> console.out().println(Console.harmless(line)));
    if (rejected == null) {
      Accounts.tellOfLost(audits.getFirst(), console);
    }
  }
}
