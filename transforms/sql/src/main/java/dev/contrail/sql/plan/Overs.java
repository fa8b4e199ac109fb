package dev.contrail.sql.plan;

import static java.util.Comparator.comparing;

import dev.contrail.RefusedException;
import dev.contrail.analytic.Analytic;
import dev.contrail.analytic.Frame;
import dev.contrail.analytic.WindowFunction;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.rows.Expression;
import dev.contrail.rows.Order;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Shuffled;
import dev.contrail.rows.group.Aggregate;
import dev.contrail.sql.function.Casts;
import dev.contrail.sql.function.Summary;
import dev.contrail.sql.function.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.RelFieldCollation;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexOver;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexShuttle;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexWindow;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexWindowBound;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexWindowExclusion;
import org.jspecify.annotations.Nullable;

/**
 * Plans the OVERs of one SELECT. Those with the same PARTITION BY share a shuffle, and each adds a
 * column.
 */
final class Overs {
  /** The functions of OVER alone that have their first argument's type. */
  static final Set<String> NAMES =
      Set.of(
          "lead", "lag", "first_value", "last_value", "nth_value", "session_start", "session_end");

  private final Planner planner;
  private final Function<RexNode, @Nullable Term> given;
  private final double rows;
  private final Map<RexNode, Term> added = new HashMap<>();
  private Plan plan;

  Overs(Planner planner, Plan input, Function<RexNode, @Nullable Term> given, double rows) {
    this.planner = planner;
    this.plan = input;
    this.given = given;
    this.rows = rows;
  }

  static Optional<Calls.OfRows> function(String name) {
    int least = name.startsWith("session") || name.equals("nth_value") ? 2 : 1;
    int most = name.equals("lead") || name.equals("lag") ? 3 : least;
    return Optional.of(name)
        .filter(NAMES::contains)
        .map(known ->
            new Calls.OfRows(
                known,
                null,
                arguments -> {
                  if (arguments.size() < least || arguments.size() > most) {
                    throw new RefusedException(
                        name
                            + " takes "
                            + least
                            + (most > least ? " to " + most : "")
                            + " argument(s)");
                  }
                  return arguments.getFirst().type();
                }));
  }

  /** The input, with the columns that were added. */
  Plan plan() {
    return plan;
  }

  /** A column of the input, or an OVER that was added; null for any other node. */
  @Nullable Term term(RexNode node) {
    return node instanceof RexOver ? added.get(node) : given.apply(node);
  }

  /** Adds every OVER in some expressions. */
  void add(List<RexNode> values) {
    Map<List<RexNode>, Set<RexOver>> byPartition = new LinkedHashMap<>();
    new RexShuttle() {
      @Override
      public RexNode visitOver(RexOver over) {
        byPartition
            .computeIfAbsent(over.getWindow().partitionKeys, keys -> new LinkedHashSet<>())
            .add(over);
        return over;
      }
    }.apply(values);
    if (!byPartition.isEmpty() && plan.reach() == Plan.Reach.ENDLESS) {
      throw new RefusedException(
          "OVER of a stream's own rows is not supported, as they never end; it may follow a GROUP BY");
    }
    byPartition.forEach((keys, overs) ->
        add(
            keys,
            overs.stream()
                .sorted(comparing(over -> over.getWindow().orderKeys.toString()))
                .toList()));
  }

  private void add(List<RexNode> keys, List<RexOver> overs) {
    List<Term> inputs = Planner.terms(plan);
    ToIntFunction<RexNode> place =
        node -> {
          Term term = planner.expressions.of(node, this::term);
          if (!inputs.contains(term)) {
            inputs.add(term);
          }
          return inputs.indexOf(term);
        };
    List<Integer> partitionBy = keys.stream().map(place::applyAsInt).toList();
    List<List<Order.By>> orders =
        overs.stream()
            .map(over ->
                over.getWindow().orderKeys.stream()
                    .map(key ->
                        new Order.By(
                            place.applyAsInt(key.left),
                            key.getDirection().isDescending(),
                            key.getNullDirection() == RelFieldCollation.NullDirection.FIRST))
                    .toList())
            .toList();
    List<List<Integer>> arguments =
        overs.stream().map(over -> over.operands.stream().map(place::applyAsInt).toList()).toList();
    plan = Planner.select(plan, inputs);
    List<Column> columns = plan.columns();
    Stream.concat(partitionBy.stream(), orders.stream().flatMap(List::stream).map(Order.By::column))
        .forEach(column -> Planner.comparable(columns, column));
    List<Analytic.Call> calls = new ArrayList<>();
    for (RexOver over : overs) {
      Analytic.Call call =
          call(over, orders.get(calls.size()), arguments.get(calls.size()), columns);
      added.put(over, Term.at(columns.size() + calls.size(), call.column().type()));
      calls.add(call);
    }
    plan.getPaneMode().requireSinglePane("OVER");
    plan = Shuffled.of(keys.isEmpty() ? 0 : rows, new Analytic(columns, partitionBy, calls), plan);
  }

  private Analytic.Call call(
      RexOver over, List<Order.By> order, List<Integer> at, List<Column> columns) {
    String name = Binder.name(over.getAggOperator());
    Frame frame =
        frame(
            over.getWindow(),
            order.isEmpty() ? ColumnType.UNKNOWN : columns.get(order.getFirst().column()).type());
    if (over.ignoreNulls() && !name.endsWith("_value")) {
      throw new RefusedException("IGNORE NULLS is not supported for " + name);
    }
    ColumnType type =
        NAMES.contains(name) ? columns.get(at.getFirst()).type() : Types.of(over.getType());
    WindowFunction function =
        switch (name) {
          case "row_number" -> WindowFunction.rowNumber();
          case "rank" -> WindowFunction.rank();
          case "dense_rank" -> WindowFunction.denseRank();
          case "percent_rank" -> WindowFunction.percentRank();
          case "cume_dist" -> WindowFunction.cumulativeShare();
          case "ntile" -> WindowFunction.tile(whole(over, 0, 1));
          case "lead", "lag" ->
              WindowFunction.lead(
                  at.get(0),
                  (name.equals("lag") ? -1 : 1)
                      * (at.size() > 1 ? whole(over, 1, -Long.MAX_VALUE) : 1),
                  at.size() > 2
                      ? Casts.to(
                              type,
                              Term.at(at.get(2), columns.get(at.get(2)).type()),
                              Casts.Mode.EXACT)
                          .expression()
                      : new Expression.Constant(null));
          case "first_value", "last_value", "nth_value" ->
              WindowFunction.nth(
                  at.get(0),
                  at.size() > 1 ? whole(over, 1, 1) : name.equals("last_value") ? -1 : 1,
                  frame,
                  over.ignoreNulls());
          case "session_start", "session_end" ->
              WindowFunction.session(
                  at.get(0),
                  TimeWindows.span(over.operands.get(1), planner.expressions),
                  name.endsWith("end"));
          default -> null;
        };
    if (function != null) {
      return new Analytic.Call(
          new Column(name, name.equals("ntile") ? ColumnType.BIGINT : type), order, function);
    }
    Summary summary = planner.expressions.summary(over.getAggOperator());
    boolean whole =
        frame.from() == null && (frame.to() == null || (frame.range() && order.isEmpty()));
    if ((summary.holdsValues() && !whole) || (over.isDistinct() && frame.from() != null)) {
      throw new RefusedException(
          name
              + (over.isDistinct() ? "(DISTINCT)" : "")
              + " is not supported over a frame that moves");
    }
    Aggregate aggregate = Aggregations.bind(summary, over.isDistinct(), at, columns);
    return new Analytic.Call(
        new Column(name, aggregate.type()), order, WindowFunction.over(aggregate, frame));
  }

  private long whole(RexOver over, int argument, long least) {
    Object value = planner.expressions.constant(over.operands.get(argument));
    if ((value instanceof Integer || value instanceof Long)
        && ((Number) value).longValue() >= least) {
      return ((Number) value).longValue();
    }
    throw new RefusedException(
        "the number of "
            + Binder.name(over.getAggOperator())
            + " must be a constant integer"
            + (least == 1 ? " above 0" : ""));
  }

  private Frame frame(RexWindow window, ColumnType key) {
    if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
      throw new RefusedException("EXCLUDE in a frame is not supported");
    }
    return new Frame(
        !window.isRows(),
        offset(window.getLowerBound(), window, key),
        offset(window.getUpperBound(), window, key));
  }

  private @Nullable BigDecimal offset(RexWindowBound bound, RexWindow window, ColumnType key) {
    RexNode offset = bound.getOffset();
    if (offset == null) {
      return bound.isUnbounded() ? null : BigDecimal.ZERO;
    }
    ColumnType type = Types.of(offset.getType());
    if (!(planner.expressions.constant(offset) instanceof Number number)
        || number.doubleValue() < 0
        || type.equals(Term.MONTHS)
        || Term.isInterval(type) == (window.isRows() || key.isNumber())) {
      throw new RefusedException(
          "the bound of a frame must be a constant from 0 up: a number, or for a time an interval of days or less");
    }
    BigDecimal distance = new BigDecimal(number.toString());
    return bound.isPreceding() ? distance.negate() : distance;
  }
}
