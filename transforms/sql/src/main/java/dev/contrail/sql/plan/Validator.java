package dev.contrail.sql.plan;

import static java.util.Objects.requireNonNullElse;

import dev.contrail.sql.syntax.Dialect;
import dev.contrail.sql.syntax.SqlVersion;
import java.util.List;
import java.util.Set;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.config.NullCollation;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.type.RelDataType;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.runtime.CalciteContextException;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlIdentifier;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNodeList;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlOperator;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlSelect;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.util.SqlShuttle;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidator;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's validator, for which a column comes before an alias of the same name wherever the
 * column may stand, as the standard has it.
 */
final class Validator extends SqlValidatorImpl {
  static final Set<SqlKind> SORT_MODIFIERS =
      Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

  private final SqlVersion version;
  private final UsingJoins usingJoins;

  Validator(
      SqlValidatorCatalogReader tables, Types types, SqlVersion version, SqlOperator coalesce) {
    super(
        SqlStdOperatorTable.instance(),
        tables,
        types,
        Config.DEFAULT
            .withConformance(Dialect.CONFORMANCE)
            .withDefaultNullCollation(NullCollation.LAST)
            .withIdentifierExpansion(true)
            .withTypeCoercionFactory((factory, validator) -> new Coercion(types, validator)));
    this.version = version;
    this.usingJoins = new UsingJoins(this, coalesce);
  }

  @Override
  protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
    if (version == SqlVersion.V2) {
      usingJoins.rewriteSelect(select);
    }
    super.validateSelect(select, targetRowType);
  }

  /** {@code user} is a column here, and no function. */
  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier name) {
    return null;
  }

  @Override
  protected void validateGroupClause(SqlSelect select) {
    SqlNodeList keys = select.getGroup();
    if (keys != null) {
      select.setGroupBy((SqlNodeList) keys.accept(new Columns(select, true)));
    }
    super.validateGroupClause(select);
  }

  @Override
  protected void validateHavingClause(SqlSelect select) {
    SqlNode having = select.getHaving();
    if (having != null) {
      select.setHaving(having.accept(new Columns(select, false)));
    }
    super.validateHavingClause(select);
  }

  @Override
  protected void validateQualifyClause(SqlSelect select) {
    SqlNode qualify = select.getQualify();
    if (qualify != null) {
      select.setQualify(qualify.accept(new Columns(select, !isAggregate(select))));
    }
    super.validateQualifyClause(select);
  }

  /** A bare name in ORDER BY is the alias. */
  @Override
  protected void validateOrderList(SqlSelect select) {
    SqlNodeList order = select.getOrderList();
    for (int i = 0; order != null && i < order.size(); i++) {
      SqlNode key = order.get(i);
      while (key.isA(SORT_MODIFIERS)) {
        key = ((SqlCall) key).operand(0);
      }
      if (!(key instanceof SqlIdentifier)) {
        order.set(
            i,
            order.get(i).accept(new Columns(select, !isAggregate(select) && !select.isDistinct())));
      }
    }
    super.validateOrderList(select);
  }

  /**
   * Puts its table's name before each name that is both an alias and a column that may stand there.
   */
  private final class Columns extends SqlShuttle {
    private final SqlSelect select;
    private final boolean anyColumn;

    Columns(SqlSelect select, boolean anyColumn) {
      this.select = select;
      this.anyColumn = anyColumn;
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
      if (call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.SCALAR_QUERY) {
        return call;
      }
      return !anyColumn && call.getOperator().isAggregator()
          ? new Columns(select, true).visit(call)
          : super.visit(call);
    }

    @Override
    public SqlNode visit(SqlIdentifier name) {
      if (!name.isSimple()
          || select.getSelectList().stream()
              .noneMatch(item ->
                  item.getKind() == SqlKind.AS
                      && name.getSimple().equalsIgnoreCase(SqlValidatorUtil.alias(item)))) {
        return name;
      }
      try {
        SqlValidatorScope scope = getWhereScope(select);
        SqlNode column =
            usingJoins
                .resolveName(name, scope)
                .orElseGet(() -> scope.fullyQualify(name).identifier);
        SqlNodeList keys = requireNonNullElse(select.getGroup(), SqlNodeList.EMPTY);
        return anyColumn || keys.stream().anyMatch(key -> key.equalsDeep(column, Litmus.IGNORE))
            ? column
            : name;
      } catch (CalciteContextException _) {
        return name;
      }
    }
  }

  /** Compares numbers, and times, in a type that holds both. */
  private static final class Coercion extends TypeCoercionImpl {
    private final Types types;

    Coercion(Types types, SqlValidator validator) {
      super(types, validator);
      this.types = types;
    }

    @Override
    public @Nullable RelDataType commonTypeForBinaryComparison(
        @Nullable RelDataType one, @Nullable RelDataType other) {
      if (one == null || other == null) {
        return null;
      }
      if (SqlTypeUtil.isBinary(one) != SqlTypeUtil.isBinary(other)
          && (SqlTypeUtil.isCharacter(one) || SqlTypeUtil.isCharacter(other))) {
        // Calcite would compare the text with the Base64 encoding of the bytes.
        return SqlTypeUtil.isBinary(one) ? one : other;
      }
      RelDataType common = types.common(List.of(one, other));
      return common != null ? common : super.commonTypeForBinaryComparison(one, other);
    }
  }
}
