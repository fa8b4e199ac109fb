package dev.contrail.sql.plan;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Shuffled;
import dev.contrail.rows.group.Aggregate;
import dev.contrail.rows.group.GroupBy;
import dev.contrail.sql.function.Summary;
import dev.contrail.sql.function.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.AggregateCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Plans one GROUP BY, with its grouping sets or its session. */
final class Aggregations {
  private final Planner planner;
  private final LogicalAggregate node;
  private final List<Integer> keys;
  private final List<ImmutableBitSet> sets;

  Aggregations(Planner planner, LogicalAggregate node) {
    this.planner = planner;
    this.node = node;
    this.keys = node.getGroupSet().asList();
    this.sets = node.getGroupSets();
  }

  Plan plan() {
    Plan input = planner.of(node.getInput());
    List<Column> columns = input.columns();
    keys.forEach(key -> Planner.comparable(columns, key));
    List<Aggregate> aggregates =
        node.getAggCallList().stream()
            .filter(call -> !isGrouping(call))
            .map(call -> aggregate(call, columns))
            .toList();
    // A session's ends come last.
    List<Integer> order =
        keys.stream()
            .sorted(
                comparingInt(key ->
                    edge(key, "session_start") != null
                        ? 1
                        : edge(key, "session_end") != null ? 2 : 0))
            .toList();
    List<Integer> places = order;
    if (sets.size() > 1) {
      input = repeated(input);
      places = IntStream.range(columns.size(), input.columns().size()).boxed().toList();
    }
    List<List<@Nullable Object>> certain = new ArrayList<>();
    for (int set = 0; set < sets.size(); set++) {
      if (sets.get(set).isEmpty()) {
        List<@Nullable Object> key = new ArrayList<>(Collections.nCopies(keys.size(), null));
        key.addAll(sets.size() > 1 ? List.of(set) : List.of());
        certain.add(key);
      }
    }
    Planner.TimeKey session = window("session_start");
    Plan groups =
        group(
            input,
            new GroupBy(
                input.columns(),
                places,
                aggregates,
                certain,
                session == null ? null : session.length()));
    List<Term> computed = Planner.terms(groups);
    List<Term> values =
        new ArrayList<>(keys.stream().map(key -> computed.get(order.indexOf(key))).toList());
    Iterator<Term> results = computed.listIterator(places.size());
    node.getAggCallList()
        .forEach(call -> values.add(isGrouping(call) ? grouping(call, computed) : results.next()));
    return Planner.select(groups, values);
  }

  private Plan group(Plan input, GroupBy groupBy) {
    if (groupBy.aggregates().isEmpty()
        || node.getAggCallList().stream().anyMatch(AggregateCall::isDistinct)) {
      input
          .getPaneMode()
          .requireCompletePanes("DISTINCT, IN with a subquery, or GROUP BY with no aggregate,");
    }
    if (groupBy.session() != null) {
      input.getPaneMode().requireCompletePanes("GROUP BY SESSION");
    }
    if (input.reach() != Plan.Reach.ENDLESS) {
      return Shuffled.of(planner.sizes.rows(node), groupBy, input);
    }
    Planner.TimeKey window =
        sets.size() > 1
            ? null
            : Stream.of("session_start", "tumble_start", "hop_start")
                .map(this::window)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    return requireNonNull(planner.endless).group(input, groupBy, window);
  }

  private @Nullable RexCall edge(int key, String name) {
    RexNode origin = Sizes.origin(node.getInput(), key);
    return TimeWindows.isEdge(origin, name) ? (RexCall) origin : null;
  }

  private Planner.@Nullable TimeKey window(String start) {
    for (int key : keys) {
      RexCall edge = edge(key, start);
      if (edge != null) {
        return new Planner.TimeKey(key, TimeWindows.length(edge, planner.expressions));
      }
    }
    return null;
  }

  private Aggregate aggregate(AggregateCall call, List<Column> columns) {
    Aggregate aggregate =
        bind(
            planner.expressions.summary(call.getAggregation()),
            call.isDistinct(),
            call.getArgList(),
            columns);
    return call.hasFilter() ? aggregate.where(call.filterArg) : aggregate;
  }

  /** A function of some of these columns, for a group or for a frame. */
  static Aggregate bind(
      Summary function, boolean distinct, List<Integer> at, List<Column> columns) {
    Aggregate aggregate = function.bind(at, columns.stream().map(Column::type).toList());
    return distinct
        ? aggregate.distinct(
            at.stream().mapToInt(column -> Planner.comparable(columns, column)).toArray(), columns)
        : aggregate;
  }

  /**
   * Each row once for each set, followed by that set's keys, with null for the others, and by its
   * number.
   */
  private Plan repeated(Plan input) {
    int width = input.columns().size();
    List<Column> columns = new ArrayList<>(input.columns());
    keys.forEach(key -> columns.add(columns.get(key)));
    columns.add(new Column("set", ColumnType.INTEGER));
    int[][] sources =
        sets.stream()
            .map(set -> keys.stream().mapToInt(key -> set.get(key) ? key : -1).toArray())
            .toArray(int[][]::new);
    return input.then(
        next -> {
          @Nullable Object[] made = new Object[columns.size()];
          return row -> {
            System.arraycopy(row, 0, made, 0, width);
            for (int set = 0; set < sources.length; set++) {
              for (int key = 0; key < sources[set].length; key++) {
                made[width + key] = sources[set][key] < 0 ? null : row[sources[set][key]];
              }
              made[made.length - 1] = set;
              next.accept(made);
            }
          };
        },
        columns);
  }

  private static boolean isGrouping(AggregateCall call) {
    return call.getAggregation().getKind() == SqlKind.GROUPING;
  }

  /** A bit for each argument that the row's set leaves out. */
  private Term grouping(AggregateCall call, List<Term> computed) {
    long[] bits =
        sets.stream()
            .mapToLong(set ->
                call.getArgList().stream()
                    .mapToLong(key -> set.get(key) ? 0 : 1)
                    .reduce(0, (high, low) -> 2 * high + low))
            .toArray();
    return sets.size() == 1
        ? Term.constant(0L, ColumnType.BIGINT)
        : computed.get(keys.size()).map(ColumnType.BIGINT, set -> bits[(Integer) set]);
  }
}
