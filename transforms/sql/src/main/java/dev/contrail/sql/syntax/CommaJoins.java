package dev.contrail.sql.syntax;

import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.JoinConditionType;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.JoinType;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlJoin;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/**
 * Gives a comma in FROM a lower precedence than JOIN. Calcite parses {@code a, b JOIN c} as {@code
 * (a, b) JOIN c}, which has other rows for a RIGHT, FULL, USING or NATURAL join. Other joins are
 * not rotated, so their conditions may refer to {@code a}.
 */
final class CommaJoins extends SqlShuttle {
  @Override
  public @Nullable SqlNode visit(SqlCall parsed) {
    SqlNode node = super.visit(parsed);
    return node instanceof SqlJoin join
            && (join.getJoinType().generatesNullsOnLeft()
                || join.isNatural()
                || join.getConditionType() == JoinConditionType.USING)
        ? hoistComma(join)
        : node;
  }

  /** Rotates the last comma join among the left descendants of {@code join} to the root. */
  private static SqlJoin hoistComma(SqlJoin join) {
    if (join.getJoinType() == JoinType.COMMA || !(join.getLeft() instanceof SqlJoin left)) {
      return join;
    }
    SqlJoin root = hoistComma(left);
    if (root.getJoinType() != JoinType.COMMA) {
      return join;
    }
    join.setLeft(root.getRight());
    root.setRight(join);
    return root;
  }
}
