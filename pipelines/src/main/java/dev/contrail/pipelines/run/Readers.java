package dev.contrail.pipelines.run;

import dev.contrail.Spelling;
import dev.contrail.io.ReadRecords;
import dev.contrail.io.layout.CsvOptions;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import dev.contrail.options.CommonOptions;
import dev.contrail.options.FlagValues;
import dev.contrail.options.ReadingFlags;
import dev.contrail.options.UsageException;
import dev.contrail.sensors.ClockUnit;
import dev.contrail.sensors.Reading;
import dev.contrail.sensors.ReadingIO;
import dev.contrail.sensors.ReadingOptions;
import dev.contrail.sensors.Sensor;
import dev.contrail.stream.feed.Feed;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Applies the flags about input to every reader of a run. */
public final class Readers {
  /** Says whether an input has read a field from the header that {@code --columns} names. */
  @FunctionalInterface
  public interface Use {
    boolean reads(String input, String field, String header);
  }

  private final CommonOptions options;
  private final Map<String, String> columns;
  private final CsvOptions csv;
  private final Charset encoding;
  private final @Nullable DateOrder dateOrder;
  private final @Nullable DecimalMark decimalMark;
  private final Map<String, List<String>> inputsByField = new TreeMap<>();

  public Readers(CommonOptions options) {
    this.options = options;
    this.columns = FlagValues.pairs("columns", options.getColumns());
    this.csv = parseCsvOptions(options);
    this.encoding = FlagValues.charset("encoding", options.getEncoding());
    this.dateOrder = FlagValues.choice("dateOrder", options.getDateOrder(), DateOrder.class);
    this.decimalMark =
        FlagValues.choice("decimalMark", options.getDecimalMark(), DecimalMark.class);
  }

  private static CsvOptions parseCsvOptions(CommonOptions options) {
    String quote = options.getQuote();
    try {
      return new CsvOptions(
          FlagValues.character("delimiter", options.getDelimiter()),
          quote.equalsIgnoreCase("none") ? null : FlagValues.character("quote", quote));
    } catch (IllegalArgumentException e) {
      throw new UsageException("--delimiter and --quote: " + e.getMessage());
    }
  }

  /** A reader of readings with the flags that only they have. */
  public static ReadRecords<Reading> createReadingReader(ReadingFlags flags) {
    String unit = flags.getTimeUnit();
    return ReadingIO.read(
        new ReadingOptions(
            unit == null
                ? null
                : ClockUnit.find(unit)
                    .orElseThrow(() ->
                        new UsageException(
                            "--timeUnit takes one of [s, ms, us, ns], but not " + unit)),
            FlagValues.instant("timeOrigin", flags.getTimeOrigin()),
            FlagValues.choice("sensor", flags.getSensor(), Sensor.class)));
  }

  public <T> ReadRecords<T> configure(ReadRecords<T> reader) {
    reader
        .fields()
        .forEach(field ->
            inputsByField.computeIfAbsent(field, f -> new ArrayList<>()).add(reader.input()));
    Map<String, String> own = new HashMap<>(columns);
    own.keySet().retainAll(reader.fields());
    ReadRecords<T> read =
        reader
            .withColumns(own)
            .withQuote(csv.quote())
            .withDelimiter(csv.delimiter())
            .withEncoding(encoding)
            .withDateOrder(dateOrder)
            .withDecimalMark(decimalMark);
    if (options.getSplitSize() != null) {
      read = read.withSplitSize(FlagValues.positive("splitSize", options.getSplitSize()));
    }
    return read;
  }

  /** Refuses an input that a batch could never finish. */
  public static void requireEnd(String address) {
    if (Feed.isLog(address)) {
      throw new UsageException(address + " has no end, and needs --streaming");
    }
  }

  public void requireKnownFields() {
    for (String field : columns.keySet()) {
      if (!inputsByField.containsKey(field)) {
        throw new UsageException(
            "--columns: there is no field "
                + field
                + Spelling.suggestion(field, inputsByField.keySet(), ""));
      }
    }
  }

  /** Refuses a mapping that no input has used. */
  public void requireColumnsUsed(Use use) {
    List<String> unused = unusedColumns(use);
    if (!unused.isEmpty()) {
      throw new UsageException(unused.getFirst());
    }
  }

  /** One line for each mapping that no input has used: a slip that would leave a field unknown. */
  List<String> unusedColumns(Use use) {
    List<String> unused = new ArrayList<>();
    columns.forEach((field, header) -> {
      if (!header.isEmpty()
          && inputsByField.getOrDefault(field, List.of()).stream()
              .noneMatch(input -> use.reads(input, field, header))) {
        unused.add("--columns: no file has a column " + header + " for " + field);
      }
    });
    return unused;
  }
}
