package dev.contrail.pipelines.run;

import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.io.ReadRecords;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.output.Table;
import dev.contrail.options.AnalysisOptions;
import dev.contrail.options.CommandLine;
import dev.contrail.options.CommonOptions;
import dev.contrail.options.FlagValues;
import dev.contrail.options.StreamOptions;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.page.Page;
import dev.contrail.rows.Plan;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stream.Bound;
import dev.contrail.stream.LiveInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.apache.beam.sdk.options.StreamingOptions;
import org.jspecify.annotations.Nullable;

/**
 * What a command that scans inputs and writes a folder of tables asks for. The command describes it
 * once; a {@link BatchRun} or a {@link StreamRun} carries it out, and adds the tables that account
 * for every row.
 */
public final class Analysis {
  /** An input, and what it is folded into. */
  record Source<T, A extends Accumulator<T, A>, O>(
      String address,
      ReadRecords<T> reader,
      AccumulatorFn<T, A, O> fn,
      @Nullable Bound<T, A> bound) {
    LiveInput<T, A, O> live(StreamOptions options, String output) {
      return new LiveInput<>(
          reader.follow(), StreamRun.feed(address, options, List.of(output)), fn, bound, null);
    }
  }

  /** A table that grows with its input, and how it comes of about so many records. */
  record Parts<T>(
      String table,
      String address,
      ReadRecords<T> reader,
      BiFunction<ReadRecords<T>, Double, Plan> plan) {}

  /** A section, and the result that it is made of. */
  record Output<O>(Result<O> result, Section<O> section) {}

  /** A field that an input must have, and the complaint if it does not. */
  record Need(String input, String field, String complaint) {}

  final List<Source<?, ?, ?>> sources = new ArrayList<>();
  final List<Output<?>> outputs = new ArrayList<>();
  final List<Parts<?>> parts = new ArrayList<>();
  final List<Need> needs = new ArrayList<>();
  final Readers readers;
  Page.@Nullable Subject subject;

  public Analysis(Readers readers) {
    this.readers = readers;
  }

  /** Runs the analysis that {@code description} sets up, unless {@code --mode} says otherwise. */
  public static <F extends AnalysisOptions & StreamOptions> void run(
      Class<F> type, F options, Console console, Consumer<Analysis> description)
      throws IOException {
    if (!options.isStreaming()) {
      runBatch(options, console, description);
      return;
    }
    Analysis analysis = describe(options, description);
    if (options.isDropDuplicates()) {
      throw new UsageException(
          "--dropDuplicates does not go with --streaming, as it would have to hold every row for ever");
    }
    List<LiveInput<?, ?, ?>> inputs =
        analysis.sources.stream()
            .<LiveInput<?, ?, ?>>map(source -> source.live(options, options.getOutput()))
            .toList();
    new StreamRun(
            analysis,
            inputs,
            options,
            CommandLine.decisiveFlags(options, type),
            new TablePublication(analysis, options, StreamRun.refresh(options), console),
            console)
        .run();
  }

  /** The same for one that cannot follow its input. */
  public static void runBatch(
      AnalysisOptions options, Console console, Consumer<Analysis> description) throws IOException {
    if (options.as(StreamingOptions.class).isStreaming()) {
      throw new UsageException("this command needs all its rows at once, and takes no --streaming");
    }
    BatchRun.run(describe(options, description), options, console);
  }

  private static Analysis describe(CommonOptions options, Consumer<Analysis> description) {
    Analysis analysis = new Analysis(new Readers(options));
    description.accept(analysis);
    analysis.readers.requireKnownFields();
    return analysis;
  }

  /** Reads an input through a function, on the fast path. */
  public <T, A extends Accumulator<T, A>, O> Result<O> scan(
      String address, ReadRecords<T> reader, AccumulatorFn<T, A, O> fn) {
    return scan(address, reader, fn, null);
  }

  /** The same, with what bounds the function's state in a stream, if anything does. */
  public <T, A extends Accumulator<T, A>, O> Result<O> scan(
      String address,
      ReadRecords<T> reader,
      AccumulatorFn<T, A, O> fn,
      @Nullable Bound<T, A> bound) {
    Source<T, A, O> source = new Source<>(address, readers.configure(reader), fn, bound);
    sources.add(source);
    return new Result<>(
        reader.input(),
        fn.extractOutput(fn.createAccumulator()),
        run -> run.scan(source),
        state -> fn.extractOutput(fn.unpack(state.input(reader.input()).accumulator())));
  }

  /** Refuses the run unless an input has a field. */
  public void require(String input, String field, String purpose) {
    needs.add(
        new Need(
            input, field, "the " + input + " have no " + field + ", and cannot be " + purpose));
  }

  /** Writes a table that has rows for each record, as a folder of parts. */
  public <T> void writeParts(
      String table,
      String address,
      ReadRecords<T> reader,
      BiFunction<ReadRecords<T>, Double, Plan> plan) {
    parts.add(new Parts<>(table, address, readers.configure(reader), plan));
  }

  /** Writes a section's tables, but for those whose key no file of the result's input has. */
  public <O> void write(Result<O> result, Section<O> section) {
    outputs.add(new Output<>(result, section));
  }

  /** Also draws the tables, as {@link Page#FILE}. */
  public void report(Page.Subject about) {
    subject = about;
  }

  /** Why the tables would mislead, given which inputs have which fields. */
  List<String> complaints(BiPredicate<String, String> has) {
    return needs.stream()
        .filter(need -> !has.test(need.input, need.field))
        .map(Need::complaint)
        .toList();
  }

  /** The tables to write, given which inputs have which fields. */
  Selection select(BiPredicate<String, String> has) {
    Selection tables = new Selection(new TreeSet<>(), new LinkedHashMap<>());
    outputs.forEach(output -> select(output, has, tables));
    return tables;
  }

  private static <O> void select(
      Output<O> output, BiPredicate<String, String> has, Selection tables) {
    String input = output.result.input;
    for (Table<?> table : output.section.tables().apply(output.result.blank)) {
      table
          .lacks(field -> has.test(input, field))
          .map(field -> "the " + input + " have no " + field)
          .or(() ->
              output.section.requirements().stream()
                  .filter(r -> r.table().equals(table.name()) && !has.test(r.input(), r.field()))
                  .map(r -> "the " + r.input() + " have no " + r.field())
                  .findFirst())
          .or(() -> Optional.ofNullable(output.section.leftOut().get(table.name())))
          .ifPresentOrElse(
              reason -> tables.leftOut().put(table.name(), reason),
              () -> tables.wanted().add(table.name()));
    }
  }

  /** Starts the page for these tables, if the analysis has one. */
  Optional<Page> page(Selection tables, Console console) {
    if (subject == null) {
      return Optional.empty();
    }
    Page page = new Page(subject, console.call());
    tables.leftOut().forEach(page::leaveOut);
    return Optional.of(page);
  }

  /**
   * Whether a run may write to a folder. Refuses one that holds files unless the mode allows it.
   */
  static boolean mayReplace(
      OutputFolder output, String workFolder, AnalysisOptions options, Console console)
      throws IOException {
    SaveMode mode = mode(options);
    if (mode == SaveMode.OVERWRITE || output.isEmpty(workFolder)) {
      return true;
    }
    String exists = options.getOutput() + " already holds files";
    if (mode == SaveMode.ERROR) {
      throw new RefusedException(exists + "; give --mode=overwrite, or another --output");
    }
    console.tell(exists + ", and is left as it is");
    return false;
  }

  static SaveMode mode(AnalysisOptions options) {
    return requireNonNull(
        FlagValues.choice(
            "mode",
            options.getMode(),
            List.of(SaveMode.ERROR, SaveMode.OVERWRITE, SaveMode.IGNORE)));
  }

  static Format format(AnalysisOptions options) {
    return requireNonNull(FlagValues.choice("format", options.getFormat(), Format.class));
  }
}
