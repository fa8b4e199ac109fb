package dev.contrail.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.rows.Appended;
import dev.contrail.rows.Operator;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Shuffled;
import dev.contrail.rows.group.Aggregate;
import dev.contrail.rows.group.GroupBy;
import dev.contrail.sql.function.Casts;
import dev.contrail.sql.function.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.RelNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.SetOp;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Plans UNION, INTERSECT and EXCEPT. All but UNION ALL count each different row in each input, and
 * give it as often as those counts say.
 */
final class SetOperations {
  private SetOperations() {}

  static Plan plan(Planner planner, SetOp node) {
    List<Column> columns = Types.columns(node.getRowType());
    int width = columns.size();
    boolean counts = node.kind != SqlKind.UNION;
    List<Plan> inputs = new ArrayList<>();
    for (RelNode own : node.getInputs()) {
      Plan input = planner.atRest(own, node.kind.toString());
      List<Term> values = Planner.terms(input);
      IntStream.range(0, width)
          .forEach(column ->
              values.set(column, Casts.to(columns.get(column).type(), values.get(column))));
      for (int side = 0; counts && side < node.getInputs().size(); side++) {
        values.add(Term.constant(side == inputs.size(), ColumnType.BOOLEAN));
      }
      inputs.add(Planner.select(input, values));
    }
    Plan all = new Appended(inputs);
    if (!counts && node.all) {
      return all;
    }
    if (counts) {
      all.getPaneMode().requireSinglePane(node.kind.toString());
    } else {
      all.getPaneMode().requireCompletePanes("UNION without ALL");
    }
    List<Integer> keys =
        IntStream.range(0, width).mapToObj(column -> Planner.comparable(columns, column)).toList();
    List<Aggregate> sides =
        IntStream.range(width, all.columns().size()).mapToObj(Aggregate.count()::where).toList();
    Plan groups =
        Shuffled.of(
            planner.sizes.rows(node),
            new GroupBy(all.columns(), keys, sides, List.of(), null),
            all);
    return counts
        ? groups.then(copies(width, node.kind == SqlKind.INTERSECT, node.all), columns)
        : groups;
  }

  private static Operator copies(int width, boolean intersect, boolean all) {
    return next ->
        row -> {
          long copies = Math.min((Long) requireNonNull(row[width]), all ? Long.MAX_VALUE : 1);
          for (int side = width + 1; side < row.length; side++) {
            long count = (Long) requireNonNull(row[side]);
            copies = intersect ? Math.min(copies, count) : copies - count;
          }
          for (@Nullable Object[] own = Arrays.copyOf(row, width); copies > 0; copies--) {
            next.accept(own);
          }
        };
  }
}
