package dev.contrail.sql.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.contrail.RefusedException;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.rows.Expression;
import dev.contrail.rows.Operator;
import dev.contrail.rows.Order;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Shuffled;
import dev.contrail.rows.Sliced;
import dev.contrail.rows.Sort;
import dev.contrail.rows.group.GroupBy;
import dev.contrail.sql.catalog.Catalog;
import dev.contrail.sql.function.Casts;
import dev.contrail.sql.function.Functions;
import dev.contrail.sql.function.Term;
import dev.contrail.sql.syntax.Query;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.plan.RelOptUtil;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.RelFieldCollation;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.RelNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.SetOp;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalProject;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalSort;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalValues;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexInputRef;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexLiteral;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Picks our operators for Calcite's. Anything that it has none for is refused here, before a job
 * starts.
 */
public final class Planner {
  /** What becomes of a GROUP BY whose rows never end. */
  @FunctionalInterface
  public interface Endless {
    /** {@code window} is null unless a key is the start of a window in time. */
    Plan group(Plan input, GroupBy groupBy, @Nullable TimeKey window);
  }

  /** The input's column that has the start of a window, and that window's length. */
  public record TimeKey(int start, Duration length) {}

  final Expressions expressions;
  final Sizes sizes = new Sizes();
  final @Nullable Endless endless;

  private Planner(Expressions expressions, @Nullable Endless endless) {
    this.expressions = expressions;
    this.endless = endless;
  }

  /**
   * The plan of a query.
   *
   * @param endless null if all its tables are at rest
   * @throws RefusedException for a mistake, and for what is not supported
   */
  public static Plan plan(
      Query query, Catalog catalog, Functions functions, @Nullable Endless endless) {
    return refusing(() -> {
      Expressions expressions = new Expressions(functions);
      functions.setClock(Instant.now());
      RelNode rel =
          new Analyzer(catalog, functions, expressions).analyze(query, catalog.database());
      Plan plan = new Planner(expressions, endless).of(Rules.apply(rel, endless != null));
      return plan.then(next -> next, result(rel, plan.columns()));
    });
  }

  /**
   * The columns of a query whose bare names are those of a database. It reads no table but to find
   * its columns.
   */
  public static List<Column> columns(
      Query query, String database, Catalog catalog, Functions functions) {
    return refusing(() -> {
      RelNode rel =
          new Analyzer(catalog, functions, new Expressions(functions)).analyze(query, database);
      return result(rel, Types.columns(rel.getRowType()));
    });
  }

  private static List<Column> result(RelNode rel, List<Column> computed) {
    List<String> names = rel.getRowType().getFieldNames();
    List<Column> columns = new ArrayList<>();
    for (Column column : computed) {
      String name = names.get(columns.size());
      if (Term.isInterval(column.type())) {
        throw new RefusedException(name + " is an interval, which is not supported as a column");
      }
      columns.add(
          new Column(name, column.type().kind() == Kind.UNKNOWN ? ColumnType.TEXT : column.type()));
    }
    return columns;
  }

  /** Calcite wraps what it is thrown, and throws what it likes for what it cannot convert. */
  private static <T> T refusing(Supplier<T> planning) {
    try {
      return planning.get();
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      Throwable root = e;
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof RefusedException || cause instanceof UncheckedIOException) {
          throw (RuntimeException) cause;
        }
        root = cause;
      }
      throw new RefusedException(
          root instanceof StackOverflowError
              ? "the query is nested too deeply"
              : "this form of query is not supported: "
                  + requireNonNullElse(root.getMessage(), root.toString())
                      .lines()
                      .findFirst()
                      .orElse(""),
          e);
    }
  }

  static long count(@Nullable RexNode rows, long none) {
    return rows == null
        ? none
        : requireNonNull(((RexLiteral) rows).getValueAs(BigDecimal.class))
            .min(BigDecimal.valueOf(Long.MAX_VALUE))
            .longValue();
  }

  Plan of(RelNode node) {
    return switch (node) {
      case LogicalTableScan scan ->
          read(scan, IntStream.range(0, scan.getRowType().getFieldCount()).boxed().toList());
      case LogicalProject project -> project(project);
      case LogicalFilter filter -> filter(filter);
      case LogicalAggregate groups -> new Aggregations(this, groups).plan();
      case LogicalJoin join -> Joins.plan(this, join);
      case LogicalSort sort -> sort(sort);
      case SetOp set -> SetOperations.plan(this, set);
      case LogicalValues values -> literals(values);
      default ->
          throw new RefusedException(
              node.getRelTypeName().replace("Logical", "") + " is not supported");
    };
  }

  private Plan filter(LogicalFilter filter) {
    Plan input = of(filter.getInput());
    requireCompleteGroups(input, "HAVING, or a filter after GROUP BY,");
    return input.then(
        Operator.filter(expressions.of(filter.getCondition(), input.columns()).expression()),
        input.columns());
  }

  private Plan sort(LogicalSort sort) {
    Plan input = atRest(sort.getInput(), "ORDER BY or LIMIT");
    input.getPaneMode().requireCompletePanes("ORDER BY or LIMIT");
    List<Order.By> keys =
        sort.getCollation().getFieldCollations().stream()
            .map(key ->
                new Order.By(
                    comparable(input.columns(), key.getFieldIndex()),
                    key.getDirection().isDescending(),
                    key.nullDirection == RelFieldCollation.NullDirection.FIRST))
            .toList();
    return Shuffled.of(
        0,
        new Sort(
            input.columns(),
            new Order(keys),
            count(sort.offset, 0),
            count(sort.fetch, Long.MAX_VALUE)),
        input);
  }

  private static Plan literals(LogicalValues values) {
    List<Column> columns = Types.columns(values.getRowType());
    return Sliced.of(
        columns,
        action ->
            values
                .getTuples()
                .forEach(row ->
                    action.accept(
                        IntStream.range(0, row.size())
                            .mapToObj(i ->
                                Casts.to(columns.get(i).type(), Expressions.literal(row.get(i)))
                                    .value())
                            .toArray())));
  }

  private Plan read(LogicalTableScan scan, List<Integer> columns) {
    Plan rows = Analyzer.table(scan).read(columns);
    if (endless == null && rows.reach() == Plan.Reach.ENDLESS) {
      throw new RefusedException("with --streaming, only the last query may read a stream");
    }
    return rows;
  }

  /** The input of something that must see all its rows. */
  Plan atRest(RelNode node, String what) {
    Plan plan = of(node);
    if (plan.reach() == Plan.Reach.ENDLESS) {
      throw new RefusedException(
          what
              + " of a stream's own rows is not supported, as they never end; it may follow a GROUP BY");
    }
    return plan;
  }

  /** Refuses an operation that would select rows by the partial aggregates of discarding panes. */
  static void requireCompleteGroups(Plan input, String operation) {
    if (input.hasShuffle()) {
      input.getPaneMode().requireCompletePanes(operation);
    }
  }

  /** A column to sort or group by. */
  static int comparable(List<Column> columns, int column) {
    if (columns.get(column).type().isNested()) {
      throw new RefusedException(
          "sorting or grouping by a " + columns.get(column).type() + " is not supported");
    }
    return column;
  }

  private Plan project(LogicalProject project) {
    List<Integer> used =
        List.copyOf(RelOptUtil.InputFinder.bits(project.getProjects(), null).asList());
    boolean reads = project.getInput() instanceof LogicalTableScan;
    Plan input =
        project.getInput() instanceof LogicalTableScan scan
            ? read(scan, used)
            : of(project.getInput());
    List<Column> columns = input.columns();
    Function<RexNode, @Nullable Term> given =
        node -> {
          int place =
              !(node instanceof RexInputRef column)
                  ? -1
                  : reads ? used.indexOf(column.getIndex()) : column.getIndex();
          return place < 0 ? null : Term.at(place, columns.get(place).type());
        };
    Overs overs = new Overs(this, input, given, sizes.rows(project));
    overs.add(project.getProjects());
    return select(
        overs.plan(),
        project.getProjects().stream().map(value -> expressions.of(value, overs::term)).toList());
  }

  /** A plan's rows as these values. Only the result's columns have names that matter. */
  static Plan select(Plan input, List<Term> values) {
    List<Column> columns = values.stream().map(value -> new Column("", value.type())).toList();
    boolean same =
        values.size() == input.columns().size()
            && IntStream.range(0, values.size())
                .allMatch(i -> values.get(i).expression().equals(new Expression.At(i)));
    return input.then(
        same ? next -> next : Operator.project(List.of(Term.expressions(values))), columns);
  }

  /** A term for each of a plan's columns, in a list that may be changed. */
  static List<Term> terms(Plan plan) {
    List<Column> columns = plan.columns();
    List<Term> terms = new ArrayList<>();
    columns.forEach(column -> terms.add(Term.at(terms.size(), column.type())));
    return terms;
  }
}
