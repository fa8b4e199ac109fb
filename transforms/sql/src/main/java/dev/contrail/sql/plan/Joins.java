package dev.contrail.sql.plan;

import dev.contrail.RefusedException;
import dev.contrail.io.types.Column;
import dev.contrail.rows.Broadcast;
import dev.contrail.rows.Join;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Shuffled;
import dev.contrail.sql.function.Logic;
import dev.contrail.sql.function.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.plan.RelOptUtil;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexUtil;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Plans one join: by broadcast where a side is small or the other is a stream, and otherwise by a
 * shuffle of both.
 */
final class Joins {
  private static final int MOST_ROWS_BROADCAST = 500_000;

  private Joins() {}

  static Plan plan(Planner planner, LogicalJoin node) {
    Plan left = planner.of(node.getLeft());
    Plan right = planner.of(node.getRight());
    List<Column> both = Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    List<Join.Match> matches = new ArrayList<>();
    List<Term> rest = new ArrayList<>();
    for (RexNode condition : RelOptUtil.conjunctions(node.getCondition())) {
      Join.Match match = match(planner.expressions, condition, left.columns(), right.columns());
      if (match == null) {
        rest.add(planner.expressions.of(condition, both));
      } else {
        matches.add(match);
      }
    }
    Join.Type type = Join.Type.valueOf(node.getJoinType().name());
    double leftRows = planner.sizes.rows(node.getLeft());
    double rightRows = planner.sizes.rows(node.getRight());
    Function<Boolean, Join> holding =
        holdsLeft ->
            new Join(
                type,
                left.columns(),
                right.columns(),
                matches,
                rest.isEmpty() ? null : Logic.junction(rest, false).expression(),
                holdsLeft);
    boolean leftIsLess = node.getJoinType().projectsRight() && leftRows < rightRows;
    boolean mixed = left.reach() != right.reach();
    for (boolean sendsLeft : List.of(leftIsLess, !leftIsLess)) {
      Plan small = sendsLeft ? left : right;
      boolean fits =
          mixed || matches.isEmpty() || (sendsLeft ? leftRows : rightRows) <= MOST_ROWS_BROADCAST;
      if (fits && small.reach() == Plan.Reach.WHOLE && !Join.preserves(type, sendsLeft)) {
        Plan large = sendsLeft ? right : left;
        Planner.requireCompleteGroups(large, "a join or a subquery after GROUP BY");
        return new Broadcast(large, small, holding.apply(sendsLeft));
      }
    }
    if (mixed || left.reach() == Plan.Reach.ENDLESS) {
      throw new RefusedException(
          mixed
              ? "a join that keeps the unmatched rows of a table beside a stream, or beside windows, is not supported"
              : "a join of two streams, or a subquery of one, is not supported");
    }
    Stream.of(left, right)
        .forEach(side -> side.getPaneMode().requireSinglePane("a join or a subquery"));
    return Shuffled.of(
        matches.isEmpty() ? 0 : Math.max(leftRows, rightRows),
        holding.apply(leftIsLess),
        left,
        right);
  }

  static boolean isEquality(RexNode condition) {
    return condition.getKind() == SqlKind.EQUALS
        || condition.getKind() == SqlKind.IS_NOT_DISTINCT_FROM;
  }

  /** The two sides of a condition that equates a value of each input; null for any other. */
  private static Join.@Nullable Match match(
      Expressions expressions, RexNode condition, List<Column> left, List<Column> right) {
    if (!isEquality(condition)) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      RexNode ours = ((RexCall) condition).operands.get(side);
      RexNode theirs = ((RexCall) condition).operands.get(1 - side);
      ImmutableBitSet ourColumns = RelOptUtil.InputFinder.bits(ours);
      if (!ourColumns.isEmpty()
          && ourColumns.length() <= left.size()
          && RelOptUtil.InputFinder.bits(theirs).nextSetBit(0) >= left.size()) {
        List<Term> keys =
            Logic.comparable(
                expressions.of(ours, left),
                expressions.of(RexUtil.shift(theirs, -left.size()), right));
        return new Join.Match(
            keys.get(0).expression(),
            keys.get(1).expression(),
            condition.getKind() != SqlKind.EQUALS);
      }
    }
    return null;
  }
}
