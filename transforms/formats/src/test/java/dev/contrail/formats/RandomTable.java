package dev.contrail.formats;

import static java.util.stream.Collectors.joining;

import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.types.Ticks;
import dev.contrail.tables.read.Contents;
import dev.contrail.tables.read.TableScan;
import dev.contrail.tables.write.Arrangement;
import dev.contrail.tables.write.Save;
import dev.contrail.tables.write.Staged;
import dev.contrail.tables.write.Target;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A seeded table of any types, nested or not, with nulls, extremes and odd text. */
record RandomTable(List<Column> columns, List<List<Object>> rows) {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "NA",
          "null",
          "007",
          "1,5",
          "a\"b",
          "\\",
          "\\\"",
          "two\nlines",
          "\r\n",
          "=1+1",
          "é",
          "😀",
          "\u0000",
          "\uFFFD",
          "\uFEFF",
          "a/b=c%",
          "..",
          "x".repeat(300));
  private static final List<Double> DOUBLES =
      List.of(
          0.0,
          -0.0,
          0.1,
          5.0,
          1e15,
          1e-320,
          Double.MAX_VALUE,
          Double.NEGATIVE_INFINITY,
          Double.NaN);

  static RandomTable of(Random random, List<Kind> kinds, int rows) {
    List<Column> columns =
        IntStream.range(0, kinds.size())
            .mapToObj(c -> new Column("c " + c, type(random, kinds.get(c), 0)))
            .toList();
    List<List<Object>> all = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      all.add(columns.stream().map(column -> value(random, column.type())).toList());
    }
    return new RandomTable(columns, all);
  }

  private static ColumnType type(Random random, Kind kind, int depth) {
    Supplier<ColumnType> child =
        () ->
            type(
                random,
                Kind.values()[1 + random.nextInt(Kind.values().length - (depth < 2 ? 1 : 4))],
                depth + 1);
    int digits = 1 + random.nextInt(ColumnType.MOST_DIGITS);
    return switch (kind) {
      case DECIMAL -> ColumnType.decimal(digits, random.nextInt(digits + 1));
      case TIME, TIMESTAMP, INSTANT ->
          ColumnType.time(kind, random.nextBoolean() ? ColumnType.MICROS : ColumnType.NANOS);
      case LIST -> ColumnType.list(child.get());
      case MAP -> ColumnType.map(ColumnType.TEXT, child.get());
      case STRUCT ->
          ColumnType.struct(List.of(new Column("a", child.get()), new Column("b.c", child.get())));
      default -> ColumnType.of(kind);
    };
  }

  private static Object value(Random random, ColumnType type) {
    if (random.nextInt(5) == 0) {
      return null;
    }
    long any =
        random.nextBoolean()
            ? random.nextLong()
            : pick(random, List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE));
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (int) (byte) any;
      case SMALLINT -> (int) (short) any;
      case INTEGER -> (int) any;
      case BIGINT -> any;
      case FLOAT -> random.nextBoolean() ? random.nextFloat() : pick(random, DOUBLES).floatValue();
      case DOUBLE -> random.nextBoolean() ? random.nextGaussian() : pick(random, DOUBLES);
      case DECIMAL ->
          new BigDecimal(
              new BigInteger(130, random)
                  .mod(BigInteger.TEN.pow(type.precision()))
                  .multiply(BigInteger.valueOf(Long.signum(any))),
              type.scale());
      case UNKNOWN, TEXT -> pick(random, TEXTS) + pick(random, TEXTS);
      case JSON -> "{\"n\":[" + any + ",1.10]}";
      case BYTES -> Arrays.copyOf(BigInteger.valueOf(any).toByteArray(), random.nextInt(9));
      case DATE -> LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059));
      case TIME, TIMESTAMP, INSTANT ->
          Ticks.time(
              type.kind(),
              Instant.ofEpochSecond(
                  random.nextInt() * 4L,
                  type.precision() == ColumnType.NANOS
                      ? random.nextInt(1_000_000) * 1000 + 1
                      : random.nextInt(1_000_000) * 1000));
      case LIST ->
          IntStream.range(0, random.nextInt(4))
              .mapToObj(i -> value(random, type.child(0)))
              .toList();
      case MAP ->
          IntStream.range(0, random.nextInt(3))
              .mapToObj(i -> Arrays.asList("k" + i, value(random, type.child(1))))
              .toList();
      case STRUCT -> type.children().stream().map(field -> value(random, field.type())).toList();
    };
  }

  private static <V> V pick(Random random, List<V> values) {
    return values.get(random.nextInt(values.size()));
  }

  /** Saves the rows as this many workers would. */
  void save(Target target, int workers) throws IOException {
    try (Closeable held = Save.reserve(target)) {
      Save save = Save.prepare(target, Set.of()).orElseThrow();
      Arrangement layout = save.arrange(columns);
      List<Staged> files = new ArrayList<>();
      for (int i = 0; i < workers; i++) {
        List<List<Object>> own =
            rows.subList(i * rows.size() / workers, (i + 1) * rows.size() / workers);
        files.addAll(
            save.stage(layout, i, action -> own.forEach(row -> action.accept(row.toArray()))));
      }
      save.publish(layout, files);
    }
  }

  static RandomTable read(Object path, long splitSize) {
    Contents contents =
        TableScan.ofAnyTable(
                reader -> reader.from(path.toString()).withSplitSize(splitSize), true, List.of())
            .runHere()
            .requireEveryRow("");
    return new RandomTable(contents.columns(), contents.head(Integer.MAX_VALUE));
  }

  /** The rows in a form that can be compared, each value with its class. */
  List<String> shown() {
    return rows.stream().map(RandomTable::show).toList();
  }

  static String show(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(RandomTable::show).collect(joining(", ", "[", "]"));
    }
    return value == null
        ? "null"
        : value.getClass().getSimpleName()
            + " "
            + (value instanceof byte[] bytes ? Arrays.toString(bytes) : value);
  }
}
