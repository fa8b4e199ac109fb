package dev.contrail.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.contrail.sql.syntax.Mistake;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.JoinConditionType;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlIdentifier;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlJoin;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlLiteral;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNodeList;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlOperator;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlSelect;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.util.SqlShuttle;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.ListScope;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SelectScope;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites USING and NATURAL joins as ON joins, before Calcite validates their SELECT. Calcite
 * resolves a merged column only in some clauses, and joins a chain on the wrong side's column.
 *
 * <p>As in DuckDB, a merged column is the left side's, the right side's in a RIGHT JOIN, and the
 * COALESCE of both in a FULL JOIN. {@code *} lists it once, at the left side's index, and its
 * unqualified name takes precedence over other tables' columns.
 */
final class UsingJoins {
  // Operand indexes of SqlJoin, which has no setters for these.
  private static final int NATURAL_INDEX = 1;
  private static final int CONDITION_TYPE_INDEX = 4;
  private static final int CONDITION_INDEX = 5;

  /** A column of one item of a FROM clause. */
  private record Source(SqlValidatorNamespace table, String tableAlias, String name) {}

  /**
   * A column of a join's result, as {@code *} lists it.
   *
   * @param sources its value is the first of these that is not null
   */
  private record JoinColumn(String name, List<Source> sources, boolean merged) {}

  private final SqlValidatorImpl validator;
  private final SqlOperator coalesce;

  /** The merged columns of the joins rewritten so far. Each replaces those that it was made of. */
  private final Set<JoinColumn> mergedColumns = new LinkedHashSet<>();

  UsingJoins(SqlValidatorImpl validator, SqlOperator coalesce) {
    this.validator = validator;
    this.coalesce = coalesce;
  }

  /** Rewrites {@code select} in place, without its subqueries. Outer queries must come first. */
  void rewriteSelect(SqlSelect select) {
    SelectScope scope = requireNonNull(validator.getRawSelectScope(select));
    SqlNode from = select.getFrom();
    boolean merges = from != null && hasUsingJoin(from);
    if (!merges && mergedColumns.isEmpty()) {
      return;
    }
    List<JoinColumn> columns =
        from == null ? List.of() : rewriteFrom(from, scope.getChildren().iterator());
    // Validator decides between a column and an alias of the same name.
    List<String> aliases =
        select.getSelectList().stream()
            .filter(item -> item.getKind() == SqlKind.AS)
            .map(SqlValidatorUtil::alias)
            .toList();
    NameResolver columnsOnly = new NameResolver(scope, List.of());
    NameResolver exceptAliases = new NameResolver(scope, aliases);
    if (select.getOrderList() != null) {
      select
          .getOrderList()
          .replaceAll(key -> exceptAliases.rewriteNode(qualifySortKey(key, scope)));
    }
    rewriteSelectList(select, merges ? columns : List.of(), columnsOnly);
    select.setWhere(columnsOnly.rewriteNode(select.getWhere()));
    select.setGroupBy((SqlNodeList) exceptAliases.rewriteNode(select.getGroup()));
    select.setHaving(exceptAliases.rewriteNode(select.getHaving()));
    select.setQualify(exceptAliases.rewriteNode(select.getQualify()));
    select.getWindowList().replaceAll(columnsOnly::rewriteNode);
  }

  /**
   * A sort key that names exactly one output column refers to it, even if that is one side's
   * column: {@code SELECT b.k ... ORDER BY k} sorts by {@code b.k}.
   */
  private SqlNode qualifySortKey(SqlNode key, SelectScope scope) {
    if (key.isA(Validator.SORT_MODIFIERS) && key instanceof SqlCall modifier) {
      modifier.setOperand(0, qualifySortKey(modifier.operand(0), scope));
    } else if (key instanceof SqlIdentifier name && resolveName(name, scope).isPresent()) {
      List<SqlNode> items =
          scope.getNode().getSelectList().stream()
              .filter(item -> hasOutputColumn(item, name.getSimple(), scope))
              .toList();
      if (items.size() == 1 && items.getFirst() instanceof SqlIdentifier item) {
        return item.setName(item.names.size() - 1, name.getSimple());
      }
    }
    return key;
  }

  private static boolean hasOutputColumn(SqlNode item, String name, SelectScope scope) {
    if (!(item instanceof SqlIdentifier star && star.isStar())) {
      return name.equalsIgnoreCase(SqlValidatorUtil.alias(item));
    }
    return star.names.size() == 1
        || scope.getChildren().stream()
            .anyMatch(table ->
                star.names
                        .getFirst()
                        .equalsIgnoreCase(
                            SqlValidatorUtil.alias(requireNonNull(table.getEnclosingNode())))
                    && table.fieldExists(name));
  }

  /** The value of an unqualified name, if it refers to a merged column in {@code scope}. */
  Optional<SqlNode> resolveName(SqlIdentifier identifier, SqlValidatorScope scope) {
    List<JoinColumn> candidates =
        identifier.isSimple() ? findColumns(mergedColumns, identifier.getSimple()) : List.of();
    SqlValidatorScope current = scope;
    while (!candidates.isEmpty() && current instanceof DelegatingScope level) {
      if (level instanceof ListScope from) {
        List<SqlValidatorNamespace> tables = from.getChildren();
        List<JoinColumn> visible =
            candidates.stream()
                .filter(column -> tables.contains(column.sources().getFirst().table()))
                .toList();
        if (visible.size() == 1) {
          return Optional.of(createExpression(visible.getFirst(), identifier.getParserPosition()));
        }
        if (tables.stream().anyMatch(table -> table.fieldExists(identifier.getSimple()))) {
          break;
        }
      }
      current = level.getParent();
    }
    return Optional.empty();
  }

  private static boolean hasUsingJoin(SqlNode from) {
    return from instanceof SqlJoin join
        && (isUsingJoin(join) || hasUsingJoin(join.getLeft()) || hasUsingJoin(join.getRight()));
  }

  private static boolean isUsingJoin(SqlJoin join) {
    return join.isNatural() || join.getConditionType() == JoinConditionType.USING;
  }

  /** Returns the columns of {@code from}, and consumes the namespace of each of its items. */
  private List<JoinColumn> rewriteFrom(SqlNode from, Iterator<SqlValidatorNamespace> tables) {
    if (!(from instanceof SqlJoin join)) {
      SqlValidatorNamespace table = tables.next();
      String alias = requireNonNull(SqlValidatorUtil.alias(from));
      return table.getRowType().getFieldNames().stream()
          .map(name -> new JoinColumn(name, List.of(new Source(table, alias, name)), false))
          .toList();
    }
    List<JoinColumn> left = new ArrayList<>(rewriteFrom(join.getLeft(), tables));
    List<JoinColumn> right = new ArrayList<>(rewriteFrom(join.getRight(), tables));
    if (isUsingJoin(join)) {
      mergeColumns(join, left, right);
    } else if (join.getCondition() != null) {
      NameResolver resolver = new NameResolver(validator.getJoinScope(join), List.of());
      join.setOperand(CONDITION_INDEX, resolver.rewriteNode(join.getCondition()));
    }
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  /**
   * Gives {@code join} an ON condition, and moves each key from {@code right} into {@code left}.
   */
  private void mergeColumns(SqlJoin join, List<JoinColumn> left, List<JoinColumn> right) {
    SqlParserPos position = join.getParserPosition();
    List<SqlNode> equalities = new ArrayList<>();
    for (SqlIdentifier key : getJoinKeys(join, left, right)) {
      JoinColumn leftColumn = getKeyColumn(left, key, "left");
      JoinColumn rightColumn = getKeyColumn(right, key, "right");
      equalities.add(
          SqlStdOperatorTable.EQUALS.createCall(
              key.getParserPosition(),
              createExpression(leftColumn, key.getParserPosition()),
              createExpression(rightColumn, key.getParserPosition())));
      List<Source> sources =
          switch (join.getJoinType()) {
            case RIGHT -> rightColumn.sources();
            case FULL ->
                Stream.concat(leftColumn.sources().stream(), rightColumn.sources().stream())
                    .toList();
            default -> leftColumn.sources();
          };
      JoinColumn merged = new JoinColumn(leftColumn.name(), sources, true);
      left.set(left.indexOf(leftColumn), merged);
      right.remove(rightColumn);
      mergedColumns.remove(leftColumn);
      mergedColumns.remove(rightColumn);
      mergedColumns.add(merged);
    }
    join.setOperand(NATURAL_INDEX, SqlLiteral.createBoolean(false, position));
    join.setOperand(CONDITION_TYPE_INDEX, JoinConditionType.ON.symbol(position));
    join.setOperand(
        CONDITION_INDEX,
        equalities.stream()
            .reduce((first, second) -> SqlStdOperatorTable.AND.createCall(position, first, second))
            .orElseThrow(() ->
                new Mistake(
                    position, "the sides of this NATURAL JOIN have no column name in common")));
  }

  private static Collection<SqlIdentifier> getJoinKeys(
      SqlJoin join, List<JoinColumn> left, List<JoinColumn> right) {
    SqlParserPos position = join.getParserPosition();
    if (join.isNatural() && join.getCondition() != null) {
      throw new Mistake(position, "a NATURAL JOIN takes neither ON nor USING");
    }
    Map<String, SqlIdentifier> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (join.getCondition() instanceof SqlNodeList names) {
      names.forEach(name -> keys.put(name.toString(), (SqlIdentifier) name));
    } else {
      left.stream()
          .map(JoinColumn::name)
          .filter(name -> !findColumns(right, name).isEmpty())
          .forEach(name -> keys.put(name, new SqlIdentifier(name, position)));
    }
    return keys.values();
  }

  private static JoinColumn getKeyColumn(List<JoinColumn> columns, SqlIdentifier key, String side) {
    List<JoinColumn> matches = findColumns(columns, key.toString());
    List<JoinColumn> merged = matches.stream().filter(JoinColumn::merged).toList();
    List<JoinColumn> candidates = merged.isEmpty() ? matches : merged;
    if (candidates.size() != 1) {
      throw new Mistake(
          key.getParserPosition(),
          "the join column "
              + key
              + (candidates.isEmpty() ? " does not exist" : " is ambiguous")
              + " on the "
              + side
              + " side");
    }
    return candidates.getFirst();
  }

  private static List<JoinColumn> findColumns(Collection<JoinColumn> columns, String name) {
    return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).toList();
  }

  private SqlNode createExpression(JoinColumn column, SqlParserPos position) {
    List<SqlNode> values =
        column.sources().stream()
            .<SqlNode>map(
                source -> new SqlIdentifier(List.of(source.tableAlias(), source.name()), position))
            .toList();
    return values.size() == 1 ? values.getFirst() : coalesce.createCall(position, values);
  }

  /** With no {@code starColumns}, Calcite expands {@code *}. */
  private void rewriteSelectList(
      SqlSelect select, List<JoinColumn> starColumns, NameResolver resolver) {
    SqlNodeList items = new SqlNodeList(select.getSelectList().getParserPosition());
    Set<String> usedNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (SqlNode item : select.getSelectList()) {
      SqlParserPos position = item.getParserPosition();
      if (item instanceof SqlIdentifier star
          && star.isStar()
          && star.names.size() == 1
          && !starColumns.isEmpty()) {
        for (JoinColumn column : starColumns) {
          // Calcite numbers the duplicate names of a star in the same way.
          String name =
              SqlValidatorUtil.uniquify(column.name(), usedNames, SqlValidatorUtil.EXPR_SUGGESTER);
          items.add(addAlias(createExpression(column, position), name));
        }
      } else {
        SqlNode value = requireNonNull(resolver.rewriteNode(item));
        String name = SqlValidatorUtil.alias(item, items.size());
        usedNames.add(name);
        items.add(addAlias(value, name));
      }
    }
    select.setSelectList(items);
  }

  private static SqlNode addAlias(SqlNode value, String name) {
    SqlParserPos position = value.getParserPosition();
    return name.equals(SqlValidatorUtil.alias(value))
        ? value
        : SqlStdOperatorTable.AS.createCall(position, value, new SqlIdentifier(name, position));
  }

  /** Replaces the names of merged columns in an expression, without its subqueries. */
  private final class NameResolver extends SqlShuttle {
    private final SqlValidatorScope scope;
    private final List<String> excludedNames;

    NameResolver(SqlValidatorScope scope, List<String> excludedNames) {
      this.scope = scope;
      this.excludedNames = excludedNames;
    }

    @Nullable SqlNode rewriteNode(@Nullable SqlNode node) {
      return node == null ? null : node.accept(this);
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
      if (call.isA(SqlKind.QUERY)) {
        return call;
      }
      if (call.getKind() == SqlKind.AS || call.getKind() == SqlKind.DOT) {
        // The second operand is an alias or a field name.
        call.setOperand(0, rewriteNode(call.operand(0)));
        return call;
      }
      return super.visit(call);
    }

    @Override
    public SqlNode visit(SqlIdentifier identifier) {
      return excludedNames.stream().anyMatch(identifier.toString()::equalsIgnoreCase)
          ? identifier
          : resolveName(identifier, scope).orElse(identifier);
    }
  }
}
