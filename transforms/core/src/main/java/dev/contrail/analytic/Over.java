package dev.contrail.analytic;

import dev.contrail.Spelling;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.rows.Elements;
import dev.contrail.rows.Expression;
import dev.contrail.rows.Order;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Shuffled;
import dev.contrail.rows.Stages;
import dev.contrail.rows.group.Aggregate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * SQL's OVER as a transform: each element of a collection with a schema becomes a row of its own
 * fields, and one more for each function.
 *
 * <p>A function goes by the order and the frame that were given last before it, and may name the
 * field of an earlier one. Nulls sort last in both directions, and aggregates pass over them. It
 * takes n log n for a partition.
 *
 * <p>Partitions are formed within each window of the input, which must not merge and must fire only
 * one pane. Every row is shuffled once, packed, and all the rows of one partition must fit in a
 * worker's memory.
 */
public final class Over extends PTransform<PCollection<?>, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  /** A field to sort by. */
  public record SortKey(String field, boolean descending) {}

  /** Makes a call, once the columns before it are known. */
  @FunctionalInterface
  private interface Spec {
    Analytic.Call resolve(List<Column> columns);
  }

  private final transient List<String> keys;
  private final transient List<SortKey> order;
  private final transient Frame frame;
  private final transient List<Spec> specs;

  private Over(List<String> keys, List<SortKey> order, Frame frame, List<Spec> specs) {
    this.keys = keys;
    this.order = order;
    this.frame = frame;
    this.specs = specs;
  }

  /** Sets each row against those that are equal to it in these fields; with none, against all. */
  public static Over partitionBy(String... fields) {
    return new Over(List.of(fields), List.of(), Frame.SO_FAR, List.of());
  }

  public static SortKey asc(String field) {
    return new SortKey(field, false);
  }

  public static SortKey desc(String field) {
    return new SortKey(field, true);
  }

  /** Sets the order for the functions that follow, and their frame to {@link Frame#SO_FAR}. */
  public Over orderBy(SortKey... fields) {
    return new Over(keys, List.of(fields), Frame.SO_FAR, specs);
  }

  /** Sets the frame for the aggregates and the first and last values that follow. */
  public Over frame(Frame rows) {
    return new Over(keys, order, rows, specs);
  }

  public Over rowNumber(String as) {
    return add(as, ColumnType.BIGINT, WindowFunction.rowNumber());
  }

  public Over rank(String as) {
    return add(as, ColumnType.BIGINT, WindowFunction.rank());
  }

  public Over denseRank(String as) {
    return add(as, ColumnType.BIGINT, WindowFunction.denseRank());
  }

  public Over percentRank(String as) {
    return add(as, ColumnType.DOUBLE, WindowFunction.percentRank());
  }

  /** A field of the row this many rows later; null if there is none. */
  public Over lead(String field, int rows, String as) {
    return value(field, as, of -> WindowFunction.lead(of, rows, new Expression.Constant(null)));
  }

  public Over lag(String field, int rows, String as) {
    return lead(field, -rows, as);
  }

  public Over firstValue(String field, String as) {
    return value(field, as, of -> WindowFunction.nth(of, 1, frame, false));
  }

  public Over lastValue(String field, String as) {
    return value(field, as, of -> WindowFunction.nth(of, -1, frame, false));
  }

  /** The rows of the frame in which a field is not null. */
  public Over count(String field, String as) {
    return aggregate(field, as, type -> true, (of, type) -> Aggregate.count(of));
  }

  public Over min(String field, String as) {
    return aggregate(field, as, type -> !type.isNested(), Aggregate::min);
  }

  public Over max(String field, String as) {
    return aggregate(field, as, type -> !type.isNested(), Aggregate::max);
  }

  public Over sum(String field, String as) {
    return aggregate(field, as, ColumnType::isNumber, Aggregate::sum);
  }

  public Over avg(String field, String as) {
    return aggregate(field, as, ColumnType::isNumber, Aggregate::average);
  }

  private Over add(String as, ColumnType type, WindowFunction function) {
    return add(columns -> call(columns, new Column(as, type), function));
  }

  private Over value(String field, String as, IntFunction<WindowFunction> function) {
    return add(columns -> {
      int of = place(columns, field, type -> true);
      return call(columns, new Column(as, columns.get(of).type()), function.apply(of));
    });
  }

  private Over aggregate(
      String field,
      String as,
      Predicate<ColumnType> takes,
      BiFunction<Integer, ColumnType, Aggregate> make) {
    return add(columns -> {
      int of = place(columns, field, takes);
      Aggregate aggregate = make.apply(of, columns.get(of).type());
      return call(columns, new Column(as, aggregate.type()), WindowFunction.over(aggregate, frame));
    });
  }

  private Over add(Spec spec) {
    return new Over(keys, order, frame, Stream.concat(specs.stream(), Stream.of(spec)).toList());
  }

  private Analytic.Call call(List<Column> columns, Column made, WindowFunction function) {
    if (Column.find(columns, made.name()).isPresent()) {
      throw new IllegalArgumentException("there is a field " + made.name() + " already");
    }
    if (frame.measures() && order.size() != 1) {
      throw new IllegalArgumentException(
          "the range of " + made.name() + " needs exactly one sort key");
    }
    Predicate<ColumnType> sortable =
        type ->
            frame.measures()
                ? type.isNumber() || type.isTime() || type.kind() == Kind.DATE
                : !type.isNested();
    return new Analytic.Call(
        made,
        order.stream()
            .map(key -> new Order.By(place(columns, key.field, sortable), key.descending, false))
            .toList(),
        function);
  }

  private static int place(List<Column> columns, String field, Predicate<ColumnType> takes) {
    Column column =
        Column.find(columns, field)
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "there is no field "
                        + field
                        + Spelling.suggestion(field, Column.names(columns), "")));
    if (!takes.test(column.type())) {
      throw new IllegalArgumentException(
          field + " is a " + column.type() + ", which does not fit its use");
    }
    return columns.indexOf(column);
  }

  /** The same work on the rows of a plan, of which there are about this many. */
  public Plan plan(Plan input, double rows) {
    input.getPaneMode().requireSinglePane("Over");
    List<Column> columns = new ArrayList<>(input.columns());
    List<Integer> partitionBy =
        keys.stream().map(key -> place(columns, key, type -> !type.isNested())).toList();
    List<Analytic.Call> calls = new ArrayList<>();
    for (Spec spec : specs) {
      calls.add(spec.resolve(columns));
      columns.add(calls.getLast().column());
    }
    return Shuffled.of(
        keys.isEmpty() ? 0 : rows, new Analytic(input.columns(), partitionBy, calls), input);
  }

  @Override
  public PCollection<Row> expand(PCollection<?> input) {
    return Stages.elements(input.getPipeline(), plan(Elements.of(input), Elements.ASSUMED_ROWS));
  }
}
