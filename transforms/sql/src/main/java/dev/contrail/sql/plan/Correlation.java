package dev.contrail.sql.plan;

import dev.contrail.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.plan.RelOptUtil;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.RelNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.AggregateCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.CorrelationId;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.JoinRelType;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.SetOp;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalProject;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalSort;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexCorrelVariable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexFieldAccess;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexInputRef;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexShuttle;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexUtil;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.tools.RelBuilder;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A subquery, and the outer columns that it refers to. It is computed once for all their values,
 * which it carries as further columns, and is then joined back on those. Calcite's own way loses
 * the count of no rows, and the rows whose outer value is null.
 */
final class Correlation {
  private final RelBuilder builder;
  private final RelNode outer;
  private final Scope scope;
  private final RelNode inner;
  private final List<Integer> columns;

  /**
   * How a subquery may know an outer row.
   *
   * @param grouped whether it sees that row as it was before a GROUP BY, of which only the keys are
   *     left
   */
  record Scope(Set<CorrelationId> names, boolean grouped) {}

  Correlation(RelBuilder builder, RelNode outer, Scope scope, RelNode inner) {
    this.builder = builder;
    this.outer = outer;
    this.scope = scope;
    this.inner = inner;
    this.columns = List.copyOf(used(inner));
  }

  static RefusedException unsupported(String where) {
    return new RefusedException(
        "a subquery that refers to an outer column is not supported in "
            + where
            + "; write it as a join");
  }

  /** The outer column that a node is, or -1. */
  private int column(RexNode node) {
    if (!(node instanceof RexFieldAccess access
        && access.getReferenceExpr() instanceof RexCorrelVariable row
        && scope.names.contains(row.id))) {
      return -1;
    }
    int column =
        scope.grouped
            ? GroupKeys.findKeyIndex(outer, row.getType(), access.getField())
            : access.getField().getIndex();
    if (column < 0
        || column >= width(outer)
        || !Types.of(access.getType())
            .equals(Types.of(outer.getRowType().getFieldList().get(column).getType()))) {
      throw unsupported("this place");
    }
    return column;
  }

  /** Puts these in the places of the outer columns, and moves the others. */
  private RexShuttle replacing(IntFunction<RexNode> outerColumn, IntFunction<RexNode> ownColumn) {
    return new RexShuttle() {
      @Override
      public RexNode visitFieldAccess(RexFieldAccess access) {
        return column(access) < 0
            ? super.visitFieldAccess(access)
            : outerColumn.apply(column(access));
      }

      @Override
      public RexNode visitInputRef(RexInputRef column) {
        return ownColumn.apply(column.getIndex());
      }
    };
  }

  private SortedSet<Integer> used(RelNode node) {
    SortedSet<Integer> used = new TreeSet<>();
    node.accept(
        new RexShuttle() {
          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            used.add(column(access));
            return super.visitFieldAccess(access);
          }
        });
    node.getInputs().forEach(input -> used.addAll(used(input)));
    return used.tailSet(0);
  }

  private static int width(RelNode node) {
    return node.getRowType().getFieldCount();
  }

  /** Where {@link #bound} has the outer values. */
  ImmutableBitSet keys() {
    return ImmutableBitSet.range(width(inner), width(inner) + columns.size());
  }

  /**
   * The subquery's rows for every outer row, each followed by the outer values.
   *
   * @param absentIsNull whether no row means the same as one of nulls
   */
  RelNode bound(boolean absentIsNull) {
    return columns.isEmpty() ? inner : bind(inner, absentIsNull);
  }

  /** Some outer rows, each with any row that starts with its outer values and then has these. */
  RelNode joinBack(RelNode rows, RelNode found, List<RexNode> values) {
    builder.push(rows).push(found);
    return builder.join(JoinRelType.LEFT, matches(0, values, columns.size())).build();
  }

  private List<RexNode> matches(int keysAt, List<RexNode> values, int valuesAt) {
    List<RexNode> conditions = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      conditions.add(same(builder.field(2, 0, columns.get(i)), builder.field(2, 1, keysAt + i)));
    }
    for (int i = 0; i < values.size(); i++) {
      conditions.add(builder.equals(values.get(i), builder.field(2, 1, valuesAt + i)));
    }
    return conditions;
  }

  private RexNode same(RexNode one, RexNode other) {
    return builder.getRexBuilder().makeCall(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, one, other);
  }

  /** The outer rows for which the subquery has, or has not, a row that starts with these values. */
  RelNode test(JoinRelType type, List<RexNode> values) {
    RelNode rows =
        values.isEmpty() && inner instanceof LogicalProject project ? project.getInput() : inner;
    if (values.isEmpty()
        && rows instanceof LogicalFilter filter
        && !columns.isEmpty()
        && used(filter.getInput()).isEmpty()) {
      builder.push(outer).push(filter.getInput());
      return builder
          .join(
              type,
              filter
                  .getCondition()
                  .accept(
                      replacing(
                          column -> builder.field(2, 0, column),
                          column -> builder.field(2, 1, column))))
          .build();
    }
    builder.push(bound(false));
    // Only the different ones matter, and they are often few enough to broadcast.
    List<RexNode> needed = new ArrayList<>(builder.fields(keys()));
    needed.addAll(builder.fields().subList(0, values.size()));
    RelNode found =
        needed.isEmpty() ? builder.limit(0, 1).build() : builder.project(needed).distinct().build();
    builder.push(outer).push(found);
    return builder.join(type, matches(0, values, columns.size())).build();
  }

  RelNode lateral(LogicalCorrelate lateral) {
    RelNode rows = bound(false);
    builder.push(outer).push(rows);
    builder.join(lateral.getJoinType(), matches(width(inner), List.of(), 0));
    return builder
        .project(builder.fields().subList(0, width(lateral)))
        .convert(lateral.getRowType(), true)
        .build();
  }

  /** The different outer values. */
  private RelNode domain() {
    builder.push(outer);
    return builder.project(builder.fields(columns)).distinct().build();
  }

  /** For the expressions of a node whose bound input is on the builder. */
  private RexShuttle onTop() {
    int own = width(builder.peek()) - columns.size();
    return replacing(column -> builder.field(own + columns.indexOf(column)), builder::field);
  }

  private List<RexNode> carried() {
    return builder.fields().subList(width(builder.peek()) - columns.size(), width(builder.peek()));
  }

  private RelNode bind(RelNode node, boolean absentIsNull) {
    if (used(node).isEmpty()) {
      RelNode domain = domain();
      return builder.push(node).push(domain).join(JoinRelType.INNER, builder.literal(true)).build();
    }
    if (node instanceof LogicalFilter filter) {
      RelNode equated = used(filter.getInput()).isEmpty() ? equated(filter) : null;
      builder.push(equated != null ? equated : bind(filter.getInput(), false));
      return builder.filter(filter.getCondition().accept(onTop())).build();
    }
    if (node instanceof LogicalProject project && !project.containsOver()) {
      builder.push(
          bind(
              project.getInput(),
              absentIsNull
                  && project.getProjects().stream().allMatch(Correlation::isNullForNulls)));
      return builder
          .project(
              Stream.concat(onTop().apply(project.getProjects()).stream(), carried().stream())
                  .toList())
          .build();
    }
    if (node instanceof LogicalAggregate groups && groups.getGroupSets().size() == 1) {
      return grouped(groups, absentIsNull);
    }
    if (node instanceof LogicalSort sort) {
      return limited(sort);
    }
    if (node instanceof LogicalJoin join && !join.getJoinType().generatesNullsOnLeft()) {
      return joined(join);
    }
    if (node instanceof SetOp set) {
      return set.copy(
          set.getTraitSet(), set.getInputs().stream().map(input -> bind(input, false)).toList());
    }
    throw unsupported("a query with OVER, ROLLUP, or a right or full join");
  }

  private static boolean isNullForNulls(RexNode value) {
    return value instanceof RexInputRef
        || (value instanceof RexCall call
            && call.getOperator() instanceof Calls.OfScalar own
            && own.scalar.strict()
            && call.operands.stream().anyMatch(Correlation::isNullForNulls));
  }

  /**
   * Where a filter equates each outer column with one of its own, those stand in, and the outer
   * rows need not be read for them.
   */
  private @Nullable RelNode equated(LogicalFilter filter) {
    Map<Integer, RexNode> standIns = new TreeMap<>();
    for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
      for (int side = 0; side < 2 && condition.getKind() == SqlKind.EQUALS; side++) {
        RexNode one = ((RexCall) condition).operands.get(side);
        RexNode other = ((RexCall) condition).operands.get(1 - side);
        if (column(one) >= 0
            && !RexUtil.containsCorrelation(other)
            && Types.of(one.getType()).equals(Types.of(other.getType()))) {
          standIns.put(column(one), other);
        }
      }
    }
    return standIns.size() < columns.size()
        ? null
        : builder.push(filter.getInput()).projectPlus(standIns.values()).build();
  }

  private RelNode grouped(LogicalAggregate groups, boolean absentIsNull) {
    RelNode input = bind(groups.getInput(), false);
    int own = groups.getGroupCount();
    int extra = columns.size();
    ImmutableBitSet keys =
        groups.getGroupSet().union(ImmutableBitSet.range(width(input) - extra, width(input)));
    List<AggregateCall> calls =
        groups.getAggCallList().stream()
            .map(call -> call.adaptTo(input, call.getArgList(), call.filterArg, own, own + extra))
            .toList();
    builder.push(LogicalAggregate.create(input, List.of(), keys, null, calls));
    Predicate<AggregateCall> counts =
        call -> Binder.name(call.getAggregation()).matches("count|count_if|approx_count_distinct");
    if (own > 0 || (absentIsNull && calls.stream().noneMatch(counts))) {
      List<RexNode> all = builder.fields();
      return builder
          .project(
              Stream.of(
                      all.subList(0, own),
                      all.subList(own + extra, all.size()),
                      all.subList(own, own + extra))
                  .flatMap(List::stream)
                  .toList())
          .build();
    }
    // An aggregate with no keys has a row even for outer values that nothing matches.
    RelNode found = builder.build();
    RelNode domain = domain();
    builder.push(domain).push(found);
    builder.join(
        JoinRelType.LEFT,
        IntStream.range(0, extra)
            .mapToObj(i -> same(builder.field(2, 0, i), builder.field(2, 1, i)))
            .toList());
    List<RexNode> values = new ArrayList<>();
    for (AggregateCall call : calls) {
      RexNode value = builder.field(2 * extra + values.size());
      values.add(
          counts.test(call)
              ? builder.call(
                  SqlStdOperatorTable.CASE, builder.isNull(value), builder.literal(0L), value)
              : value);
    }
    values.addAll(builder.fields().subList(0, extra));
    return builder.project(values).build();
  }

  private RelNode limited(LogicalSort sort) {
    RelNode input = bind(sort.getInput(), false);
    if (sort.offset == null && sort.fetch == null) {
      return input;
    }
    builder.push(input);
    RexNode number =
        builder
            .aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
            .over()
            .partitionBy(carried())
            .orderBy(builder.fields(sort.getCollation()))
            .rowsUnbounded()
            .toRex();
    builder.projectPlus(number);
    long offset = Planner.count(sort.offset, 0);
    RexNode place = builder.field(width(input));
    builder.filter(
        builder.greaterThan(place, builder.literal(offset)),
        builder.lessThanOrEqual(
            place,
            builder.literal(
                offset
                    + Math.min(
                        Planner.count(sort.fetch, Long.MAX_VALUE), Long.MAX_VALUE - offset))));
    return builder.project(builder.fields().subList(0, width(input))).build();
  }

  private RelNode joined(LogicalJoin join) {
    int own = width(join.getLeft());
    boolean both = !used(join.getRight()).isEmpty();
    RelNode left = bind(join.getLeft(), false);
    RelNode right = both ? bind(join.getRight(), false) : join.getRight();
    builder.push(left).push(right);
    List<RexNode> conditions = new ArrayList<>();
    conditions.add(
        join.getCondition()
            .accept(
                replacing(
                    column -> builder.field(2, 0, own + columns.indexOf(column)),
                    column ->
                        column < own
                            ? builder.field(2, 0, column)
                            : builder.field(2, 1, column - own))));
    for (int i = 0; both && i < columns.size(); i++) {
      conditions.add(
          same(builder.field(2, 0, own + i), builder.field(2, 1, width(join.getRight()) + i)));
    }
    List<RexNode> all = builder.join(join.getJoinType(), conditions).fields();
    return builder
        .project(
            Stream.of(
                    all.subList(0, own),
                    all.subList(width(left), width(join) + columns.size()),
                    all.subList(own, width(left)))
                .flatMap(List::stream)
                .toList())
        .build();
  }
}
