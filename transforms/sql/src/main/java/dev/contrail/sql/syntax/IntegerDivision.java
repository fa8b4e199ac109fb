package dev.contrail.sql.syntax;

import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlIdentifier;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/**
 * Adds the operator {@code //}, which Beam SQL's grammar lacks. {@link Lexer} emits {@code a // b}
 * as {@code a / MARKER / b}, which has the same precedence and associativity, and this replaces the
 * two divisions. The marker is an unquoted identifier named {@code //}, which no text can produce.
 */
final class IntegerDivision extends SqlShuttle {
  static final String SYMBOL = "//";

  private static final SqlBinaryOperator OPERATOR =
      new SqlBinaryOperator(
          SYMBOL, SqlKind.DIVIDE, SqlStdOperatorTable.DIVIDE.getLeftPrec(), true, null, null, null);

  @Override
  public @Nullable SqlNode visit(SqlCall parsed) {
    SqlNode node = super.visit(parsed);
    if (node instanceof SqlCall outer
        && outer.getKind() == SqlKind.DIVIDE
        && outer.operand(0) instanceof SqlCall inner
        && inner.getKind() == SqlKind.DIVIDE
        && inner.operand(1) instanceof SqlIdentifier marker
        && marker.names.getFirst().equals(SYMBOL)
        && !marker.isComponentQuoted(0)) {
      return OPERATOR.createCall(outer.getParserPosition(), inner.operand(0), outer.operand(1));
    }
    return node;
  }
}
