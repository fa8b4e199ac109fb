package dev.contrail.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.sql.function.Casts;
import dev.contrail.sql.function.Functions;
import dev.contrail.sql.function.Logic;
import dev.contrail.sql.function.Summary;
import dev.contrail.sql.function.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.plan.RelOptUtil;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexFieldAccess;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexInputRef;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexLiteral;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's expressions into ours. */
final class Expressions {
  private final Functions functions;

  Expressions(Functions functions) {
    this.functions = functions;
  }

  SqlOperator operator(String function) {
    return new Calls.OfScalar(functions.scalar(function).orElseThrow());
  }

  Summary summary(SqlOperator operator) {
    String name = Binder.name(operator).replace("$sum0", "sum");
    return operator instanceof Calls.OfRows own && own.summary != null
        ? own.summary
        : functions
            .summary(name)
            .orElseThrow(() -> new RefusedException("the aggregate " + name + " is not supported"));
  }

  /** The value of an expression that is the same for every row; null for any other. */
  @Nullable Object constant(RexNode node) {
    return RelOptUtil.InputFinder.bits(node).isEmpty() ? of(node, List.of()).value() : null;
  }

  /** An expression of rows with these columns. */
  Term of(RexNode node, List<Column> row) {
    return of(
        node,
        part ->
            part instanceof RexInputRef column
                ? Term.at(column.getIndex(), row.get(column.getIndex()).type())
                : null);
  }

  /** An expression of which some parts, and all the columns, are given. */
  Term of(RexNode node, Function<RexNode, @Nullable Term> given) {
    Term known = given.apply(node);
    if (known != null) {
      return known;
    }
    if (node instanceof RexLiteral literal) {
      return literal(literal);
    }
    if (node instanceof RexFieldAccess access) {
      Term struct = of(access.getReferenceExpr(), given);
      int field = access.getField().getIndex();
      return struct.map(struct.type().child(field), values -> ((List<?>) values).get(field));
    }
    if (!(node instanceof RexCall call)) {
      throw new RefusedException(node.getKind() + " is not supported");
    }
    if (call.getOperator().requiresOver()) {
      throw new RefusedException(call.getOperator().getName() + " needs OVER (...)");
    }
    if (call.getKind() == SqlKind.ROW) {
      throw new RefusedException("a row of values, such as (a, b), is not supported here");
    }
    Term list = call.getKind() == SqlKind.OR ? among(call, given) : null;
    Term term =
        list != null
            ? list
            : call(call, call.operands.stream().map(operand -> of(operand, given)).toList());
    ColumnType type = Types.of(call.getType());
    return term.type().equals(type) || type.isNested() ? term : implied(term, type);
  }

  private Term call(RexCall call, List<Term> parts) {
    if (call.getOperator() instanceof Calls.OfScalar own) {
      return own.scalar.bind(parts);
    }
    return switch (call.getKind()) {
      case AND, OR -> Logic.junction(parts, call.getKind() == SqlKind.OR);
      case NOT -> Logic.not(parts.get(0));
      case EQUALS -> Logic.compare(parts.get(0), parts.get(1), false, true, false);
      case NOT_EQUALS -> Logic.compare(parts.get(0), parts.get(1), true, false, true);
      case LESS_THAN -> Logic.compare(parts.get(0), parts.get(1), true, false, false);
      case LESS_THAN_OR_EQUAL -> Logic.compare(parts.get(0), parts.get(1), true, true, false);
      case GREATER_THAN -> Logic.compare(parts.get(0), parts.get(1), false, false, true);
      case GREATER_THAN_OR_EQUAL -> Logic.compare(parts.get(0), parts.get(1), false, true, true);
      case IS_NOT_DISTINCT_FROM -> Logic.same(parts.get(0), parts.get(1));
      case IS_DISTINCT_FROM -> Logic.not(Logic.same(parts.get(0), parts.get(1)));
      case IS_NULL -> Logic.is(parts.get(0), null);
      case IS_NOT_NULL -> Logic.not(Logic.is(parts.get(0), null));
      case IS_TRUE, IS_FALSE -> Logic.is(parts.get(0), call.getKind() == SqlKind.IS_TRUE);
      case IS_NOT_TRUE, IS_NOT_FALSE ->
          Logic.not(Logic.is(parts.get(0), call.getKind() == SqlKind.IS_NOT_TRUE));
      case CASE -> choice(parts, Types.of(call.getType()));
      case CAST -> implied(parts.get(0), Types.of(call.getType()));
      case PLUS_PREFIX -> parts.get(0);
      case ITEM -> item(parts.get(0), parts.get(1));
      default ->
          functions
              .scalar(Binder.name(call.getOperator()))
              .orElseThrow(
                  () -> new RefusedException(call.getOperator().getName() + " is not supported"))
              .bind(parts);
    };
  }

  /** A cast that nobody wrote must change no value. */
  private static Term implied(Term term, ColumnType type) {
    return Casts.to(type, term, Casts.Mode.EXACT);
  }

  private static Term choice(List<Term> parts, ColumnType type) {
    List<Term> conditions = new ArrayList<>();
    List<Term> values = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      if (i % 2 == 0 && i < parts.size() - 1) {
        conditions.add(parts.get(i));
      } else {
        values.add(implied(parts.get(i), type));
      }
    }
    return requireNonNull(Logic.choice(conditions, values));
  }

  private static Term item(Term whole, Term key) {
    if (whole.type().kind() != Kind.LIST) {
      throw new RefusedException(
          "[...] is supported only of a list; a dot gives the field of a struct");
    }
    return whole.with(
        Casts.to(ColumnType.BIGINT, key),
        whole.type().child(0),
        (list, position) -> getElement((List<?>) list, (Long) position));
  }

  /** Position 1 is the first element and -1 the last. A position out of range gives null. */
  private static @Nullable Object getElement(List<?> list, long position) {
    long index = position < 0 ? list.size() + position : position - 1;
    return index < 0 || index >= list.size() ? null : list.get((int) index);
  }

  /**
   * IN with a list of constants, which Calcite spells as an OR, is one look-up. Null for any other
   * OR.
   */
  private @Nullable Term among(RexCall or, Function<RexNode, @Nullable Term> given) {
    RexNode first =
        or.operands.get(0).getKind() == SqlKind.EQUALS
            ? ((RexCall) or.operands.get(0)).operands.get(0)
            : null;
    List<Term> terms = new ArrayList<>();
    for (RexNode part : or.operands) {
      if (part.getKind() != SqlKind.EQUALS
          || !((RexCall) part).operands.get(0).equals(first)
          || !(((RexCall) part).operands.get(1) instanceof RexLiteral value)
          || value.isNull()) {
        return null;
      }
      terms.add(literal(value));
    }
    terms.add(0, of(requireNonNull(first), given));
    List<Term> alike = Casts.alike(terms);
    return alike == null || !alike.stream().skip(1).allMatch(Term::isConstant)
        ? null
        : Logic.among(alike.get(0), alike.subList(1, alike.size()));
  }

  static Term literal(RexLiteral literal) {
    ColumnType type = Types.of(literal.getType());
    if (literal.isNull()) {
      return Term.constant(null, type);
    }
    Term spelled =
        switch (type.kind()) {
          case BOOLEAN -> Term.constant(literal.getValueAs(Boolean.class), type);
          case BYTES -> Term.constant(literal.getValueAs(byte[].class), type);
          case TEXT -> Term.constant(literal.getValueAs(String.class), type);
          default ->
              Term.isInterval(type)
                  ? Term.constant(literal.getValueAs(Long.class), type)
                  : text(literal.getValue());
        };
    return Casts.to(type, spelled);
  }

  private static Term text(@Nullable Object value) {
    return Term.constant(String.valueOf(value), ColumnType.TEXT);
  }
}
