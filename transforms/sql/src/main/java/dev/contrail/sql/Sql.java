package dev.contrail.sql;

import dev.contrail.RefusedException;
import dev.contrail.flights.FlightRules;
import dev.contrail.io.types.Column;
import dev.contrail.rows.Elements;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Stages;
import dev.contrail.rows.group.GroupBy;
import dev.contrail.rows.group.WindowedGroups;
import dev.contrail.sql.catalog.Catalog;
import dev.contrail.sql.catalog.Relation;
import dev.contrail.sql.function.Functions;
import dev.contrail.sql.function.UserCode;
import dev.contrail.sql.plan.Planner;
import dev.contrail.sql.syntax.Script;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * A query of collections that have schemas, with the answers of {@code contrail sql}. Apply it to
 * one collection, which the query calls {@code PCOLLECTION}, or to a {@code PCollectionTuple},
 * whose tags are the names. A mistake, and whatever is not supported, throws a {@link
 * RefusedException} while the pipeline is built.
 *
 * <p>Filters, projections and joins to a small table keep each element's window and timestamp.
 * Groups, other joins, sorts and OVER work within each window of the input, which must not merge.
 * An unbounded input in the global window must be grouped by TUMBLE, HOP or SESSION of its event
 * time, and a group's row comes when the watermark passes its end.
 *
 * <p>If a window may fire several panes, by an early trigger or by allowed lateness, one GROUP BY
 * aggregates each pane, as Beam's {@code Combine} does. Whatever would lose or repeat matches
 * across panes is refused: OVER, INTERSECT, EXCEPT, and joins and subqueries of such inputs; with
 * discarding panes also DISTINCT, UNION, HAVING, SESSION, ORDER BY and LIMIT.
 *
 * <p>It shuffles packed blocks of rows, and for GROUP BY only states. A side of a join that is
 * bounded and in the global window is held in memory if the other is not so, or if the join has no
 * equality.
 */
public final class Sql extends PTransform<PInput, PCollection<Row>> {
  private static final long serialVersionUID = 1;
  private static final int USUAL_DELAY_THRESHOLD = (int) FlightRules.DEFAULT.delayThreshold();

  private final String query;
  private final int delayThreshold;
  private final transient Map<String, UserCode> functions;

  private Sql(String query, int delayThreshold, Map<String, UserCode> functions) {
    this.query = query;
    this.delayThreshold = delayThreshold;
    this.functions = functions;
  }

  public static Sql query(String query) {
    return new Sql(query, USUAL_DELAY_THRESHOLD, Map.of());
  }

  /** Sets the minutes above which {@code is_delayed} is true. The default is 15. */
  public Sql withDelayThreshold(int minutes) {
    return new Sql(query, minutes, functions);
  }

  /**
   * Adds a function: a public class with one public method {@code eval}, such as a {@code
   * BeamSqlUdf}.
   */
  public Sql withFunction(String name, Class<?> function) {
    return with(name, UserCode.ofClass(function));
  }

  /**
   * Adds an aggregate function, which is never handed a null. Its class must spell out the types of
   * its input and its output.
   */
  public Sql withAggregate(String name, CombineFn<?, ?, ?> function) {
    return with(name, UserCode.of(function));
  }

  private Sql with(String name, UserCode code) {
    Map<String, UserCode> more = new HashMap<>(functions);
    more.put(name, code);
    return new Sql(query, delayThreshold, more);
  }

  @Override
  public PCollection<Row> expand(PInput input) {
    Catalog catalog = new Catalog();
    boolean endless = false;
    for (Map.Entry<TupleTag<?>, PValue> table : input.expand().entrySet()) {
      PCollection<?> rows = (PCollection<?>) table.getValue();
      catalog.put(
          input instanceof PCollection<?> ? "PCOLLECTION" : table.getKey().getId(),
          () -> new Given(rows));
      endless |= rows.isBounded() == PCollection.IsBounded.UNBOUNDED;
    }
    Functions known = new Functions(delayThreshold);
    functions.forEach(known::add);
    return Stages.elements(
        input.getPipeline(),
        Planner.plan(Script.query(query), catalog, known, endless ? Sql::inWindows : null));
  }

  private static Plan inWindows(Plan input, GroupBy groupBy, Planner.@Nullable TimeKey window) {
    if (window == null) {
      throw new RefusedException(
          "these rows never end; group them by TUMBLE, HOP or SESSION too, or put them into windows first");
    }
    return new WindowedGroups(input, groupBy, window.start(), window.length());
  }

  private record Given(PCollection<?> collection) implements Relation.Stored {
    @Override
    public List<Column> columns() {
      return Elements.of(collection).columns();
    }

    @Override
    public double rows() {
      return Elements.ASSUMED_ROWS;
    }

    @Override
    public Plan read(List<Integer> columns) {
      return new Elements<>(collection, columns);
    }
  }
}
