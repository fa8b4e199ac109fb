package dev.contrail.io;

import dev.contrail.RefusedException;
import dev.contrail.beam.RecordSchema;
import dev.contrail.beam.Step;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.CsvOptions;
import dev.contrail.io.layout.Finding;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Mapping;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Keys;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads files of any {@link Format} as records, each file by its own columns. Get one from the
 * {@code read()} of {@code FlightIO} and its kin.
 *
 * <p>The files are listed and their headers checked while the pipeline is built; one that does not
 * fit throws a {@link RefusedException} there. The job then reads each file twice: once to settle
 * what only the whole input can show, such as the order of day and month, and once to emit the
 * records. So a file that is refused has emitted nothing. {@link #combine} takes one pass.
 *
 * <p>The output is bounded and in the global window. A reading has its event time as its timestamp,
 * a record with a date has midnight UTC of that day, and any other has Beam's least timestamp. No
 * row is shuffled.
 */
public final class ReadRecords<T> extends PTransform<PBegin, Parsed<T>> {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(ReadRecords.class);

  private final Recipe<T> recipe;
  private final Selection selection;

  /** Starts a reader of any layout. */
  public ReadRecords(Layout<T> layout) {
    this(new Recipe<>(layout, ReadSettings.DEFAULT, null, List.of()), Selection.NOTHING);
  }

  private ReadRecords(Recipe<T> recipe, Selection selection) {
    this.recipe = recipe;
    this.selection = selection;
  }

  /** Reads a file, a folder, a glob or a comma-separated list of them, on any Beam file system. */
  public ReadRecords<T> from(String input) {
    return new ReadRecords<>(recipe, selection.from(input));
  }

  /** Leaves these files out of any folder or glob, by their absolute paths. */
  public ReadRecords<T> excluding(Set<String> paths) {
    return new ReadRecords<>(recipe, selection.excluding(paths));
  }

  /**
   * Reads fields from headers that the layout does not know: {@code Map.of("origin", "From")}. In
   * CSV, numbers are positions from 1. An empty string stands for no column.
   */
  public ReadRecords<T> withColumns(Map<String, String> headersByField) {
    return with(recipe.settings().withColumns(recipe.layout(), headersByField));
  }

  /**
   * Saves the time of reading fields that are not needed, and may leave them unknown. The rows and
   * the other fields stay as they would be.
   */
  public ReadRecords<T> ignoring(String... fields) {
    return with(recipe.settings().ignoring(recipe.layout(), Set.copyOf(List.of(fields))));
  }

  /** Sets the encoding of the files that have no byte-order mark. The default is UTF-8. */
  public ReadRecords<T> withEncoding(Charset encoding) {
    return with(recipe.settings().with(encoding));
  }

  /** Sets the delimiter of CSV files. By default, and with null, it is detected. */
  public ReadRecords<T> withDelimiter(@Nullable Character delimiter) {
    Mapping mapping = recipe.settings().mapping();
    return with(mapping.withCsvOptions(new CsvOptions(delimiter, mapping.csv().quote())));
  }

  /** Sets the quote of CSV files, by default {@code "}. With null, quotes are ordinary text. */
  public ReadRecords<T> withQuote(@Nullable Character quote) {
    Mapping mapping = recipe.settings().mapping();
    return with(mapping.withCsvOptions(new CsvOptions(mapping.csv().delimiter(), quote)));
  }

  /** Says how to read {@code 03/04/2019}. By default, and with null, the input's dates decide. */
  public ReadRecords<T> withDateOrder(@Nullable DateOrder order) {
    return with(recipe.settings().with(order));
  }

  /** Says how to read {@code 1.448}. By default, and with null, the input's numbers decide. */
  public ReadRecords<T> withDecimalMark(@Nullable DecimalMark mark) {
    return with(recipe.settings().with(mark));
  }

  /** Keeps only the records that pass this test, and any given before. */
  public ReadRecords<T> where(SerializableFunction<T, Boolean> test) {
    SerializableFunction<T, Boolean> before = recipe.filter();
    SerializableFunction<T, Boolean> both =
        before == null ? test : record -> before.apply(record) && test.apply(record);
    List<String> fields = new ArrayList<>(recipe.filteredFields());
    if (test instanceof FieldFilter<?> named) {
      fields.addAll(named.fields());
    }
    return new ReadRecords<>(
        new Recipe<>(recipe.layout(), recipe.settings(), both, List.copyOf(fields)), selection);
  }

  /**
   * Keeps only the first of the rows that are equal in every named column, across files. This takes
   * two more passes, and 24 bytes a row under the pipeline's {@code tempLocation}, which must be
   * set.
   */
  public ReadRecords<T> withoutDuplicates() {
    return new ReadRecords<>(recipe, selection.withoutDuplicates());
  }

  /** Divides the work for this many workers. The default is this machine's processors. */
  public ReadRecords<T> withParallelism(int workers) {
    return new ReadRecords<>(recipe, selection.withParallelism(workers));
  }

  /** Divides the work into pieces of this many bytes. The result does not depend on it. */
  public ReadRecords<T> withSplitSize(long bytes) {
    return new ReadRecords<>(recipe, selection.withSplitSize(bytes));
  }

  /**
   * The fast path: runs a function over the records inside the read, so that no row becomes an
   * element. Checks the files at once, so create the pipeline first.
   */
  public <A, O> Scan<T, A, O> combine(CombineFn<T, A, O> fn) {
    return new Scan<>(open(), fn);
  }

  /** Lists the files and checks their headers. */
  public Input<T> open() {
    return Input.open(recipe, selection);
  }

  /** The records that a {@link #combine} of this reader has audited, to be read again, in order. */
  public List<Slice<T>> slices(Audit audit) {
    Recipe<T> own = recipe;
    List<Slice<T>> slices =
        audit.tasks().stream()
            .<Slice<T>>map(task -> action -> new TaskReader<>(own, action).read(task))
            .toList();
    Slice<T> completed =
        own.layout().complete((Slice<T>) action -> slices.forEach(slice -> slice.forEach(action)));
    return completed == null ? slices : List.of(completed);
  }

  /** The same reader with another layout, which must find the same columns in a file. */
  public ReadRecords<T> as(Layout<T> layout) {
    return new ReadRecords<>(
        new Recipe<>(layout, recipe.settings(), recipe.filter(), recipe.filteredFields()),
        selection);
  }

  /** What {@link #withDateOrder} was given. */
  public @Nullable DateOrder dateOrder() {
    return recipe.settings().dateOrder();
  }

  /** What {@link #withDecimalMark} was given. */
  public @Nullable DecimalMark decimalMark() {
    return recipe.settings().decimalMark();
  }

  public Layout<T> layout() {
    return recipe.layout();
  }

  /** The same reading for a stream, which is handed its files and messages as they come. */
  public Follower<T> follow() {
    return new Follower<>(recipe);
  }

  /** What reports call the input, such as {@code flights}. */
  public String input() {
    return recipe.layout().input();
  }

  /** The fields that {@link #withColumns} can map. */
  public List<String> fields() {
    return recipe.layout().fieldNames();
  }

  private ReadRecords<T> with(Mapping mapping) {
    return with(recipe.settings().with(mapping));
  }

  private ReadRecords<T> with(ReadSettings settings) {
    return new ReadRecords<>(recipe.with(settings), selection);
  }

  @Override
  public Parsed<T> expand(PBegin begin) {
    Input<T> input = open();
    input.notes().forEach(LOG::warn);
    PCollection<Audit> audits =
        begin
            .apply("Survey", new ReadGroups<>(input, Count.<T>combineFn()))
            .apply("Audits", Keys.create());
    Layout<T> layout = recipe.layout();
    PCollection<T> records =
        audits
            .apply("Settled tasks", Step.of(Task.CODER, ReadRecords::emitTasks))
            .apply("Spread", input.spread())
            .apply(
                "Read",
                emitRecords(
                    recipe,
                    layout.getCoder(input.headings().stream().map(Heading::binding).toList())))
            .apply(
                "Default windows",
                Window.<T>configure().withTimestampCombiner(TimestampCombiner.END_OF_WINDOW));
    return new Parsed<>(
        layout.complete(records),
        audits.apply(
            "Rejected",
            Step.of(
                RecordSchema.coder(Rejected.class),
                (Audit audit, Step.Context<Rejected> out) -> audit.forEachRejected(out::emit))),
        audits.apply(
            "Findings",
            Step.of(
                RecordSchema.coder(Finding.class),
                (Audit audit, Step.Context<Finding> out) -> audit.findings().forEach(out::emit))));
  }

  private static void emitTasks(Audit audit, Step.Context<Task> out) {
    audit.notes().forEach(LOG::warn);
    audit.tasks().forEach(out::emit);
  }

  private static <T> Step<Task, T> emitRecords(Recipe<T> recipe, Coder<T> coder) {
    return Step.of(
        coder,
        (task, out) -> {
          Consumer<T> emit =
              record -> {
                Instant time = recipe.layout().time(record);
                if (time == null) {
                  out.emit(record);
                } else {
                  out.emit(record, time.toEpochMilli());
                }
              };
          new TaskReader<>(recipe, emit).read(task);
        });
  }
}
