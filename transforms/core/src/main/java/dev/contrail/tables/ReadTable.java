package dev.contrail.tables;

import dev.contrail.RefusedException;
import dev.contrail.beam.Spread;
import dev.contrail.beam.Step;
import dev.contrail.io.ReadRecords;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import dev.contrail.rows.BeamTypes;
import dev.contrail.tables.read.Contents;
import dev.contrail.tables.read.TableScan;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads tables as rows, each file by its own format and columns. Get one from {@link TableIO#read}.
 *
 * <p>Beam needs the schema while the pipeline is built. So CSV and JSON Lines are read through once
 * there, to find the type that every value of a column fits. A row that cannot be used throws a
 * {@link RefusedException} there too, so the output has every row.
 *
 * <p>The output is bounded and in the global window, and every field may be null. No row is
 * shuffled.
 */
public final class ReadTable extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(ReadTable.class);

  private final transient UnaryOperator<ReadRecords<RawRow>> settings;
  private final @Nullable Boolean header;

  ReadTable(UnaryOperator<ReadRecords<RawRow>> settings, @Nullable Boolean header) {
    this.settings = settings;
    this.header = header;
  }

  /** Reads a file, a folder, a glob or a comma-separated list of them, on any Beam file system. */
  public ReadTable from(String input) {
    return with(reader -> reader.from(input));
  }

  /** Says whether the first row of a CSV file names its columns. By default its look decides. */
  public ReadTable withHeader(boolean named) {
    return new ReadTable(settings, named);
  }

  /** As {@link ReadRecords#withDelimiter}. */
  public ReadTable withDelimiter(char delimiter) {
    return with(reader -> reader.withDelimiter(delimiter));
  }

  /** As {@link ReadRecords#withQuote}. */
  public ReadTable withQuote(@Nullable Character quote) {
    return with(reader -> reader.withQuote(quote));
  }

  /** As {@link ReadRecords#withEncoding}. */
  public ReadTable withEncoding(Charset encoding) {
    return with(reader -> reader.withEncoding(encoding));
  }

  /** As {@link ReadRecords#withDateOrder}. */
  public ReadTable withDateOrder(DateOrder order) {
    return with(reader -> reader.withDateOrder(order));
  }

  /** As {@link ReadRecords#withDecimalMark}. */
  public ReadTable withDecimalMark(DecimalMark mark) {
    return with(reader -> reader.withDecimalMark(mark));
  }

  /** As {@link ReadRecords#withParallelism}. */
  public ReadTable withParallelism(int workers) {
    return with(reader -> reader.withParallelism(workers));
  }

  private ReadTable with(UnaryOperator<ReadRecords<RawRow>> more) {
    return new ReadTable(reader -> more.apply(settings.apply(reader)), header);
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    TableScan<?, ?> scan = TableScan.ofAnyTable(settings, header, List.of());
    Contents contents = scan.runHere().requireEveryRow("");
    scan.input().notes().forEach(LOG::warn);
    contents.notes().forEach(LOG::warn);
    Schema schema = BeamTypes.schema(contents.columns());
    List<Slice<@Nullable Object[]>> slices = contents.slices();
    return begin
        .apply(Impulse.create())
        .apply(Window.<byte[]>configure().withTimestampCombiner(TimestampCombiner.EARLIEST))
        .apply(
            "Slices",
            Step.<byte[], Integer>of(
                VarIntCoder.of(),
                (start, out) -> IntStream.range(0, slices.size()).forEach(out::emit)))
        .apply("Spread", new Spread<Integer>(slice -> slice))
        .apply(
            "Read",
            Step.<Integer, Row>of(
                RowCoder.of(schema),
                (slice, out) ->
                    slices
                        .get(slice)
                        .forEach(row -> out.emit(BeamTypes.row(schema, Arrays.asList(row))))))
        .apply(
            "Default windows",
            Window.<Row>configure().withTimestampCombiner(TimestampCombiner.END_OF_WINDOW));
  }
}
