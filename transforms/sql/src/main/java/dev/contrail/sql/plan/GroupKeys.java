package dev.contrail.sql.plan;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.RelNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.Aggregate;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.Filter;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.Join;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.core.Project;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.type.RelDataType;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexInputRef;

/** Resolves a correlated subquery's reference to a GROUP BY key of its outer query. */
final class GroupKeys {
  private GroupKeys() {}

  /**
   * The index in {@code groups} of the key that is {@code field}, or -1.
   *
   * @param fromRow the row type of the outer FROM clause, to which {@code field} belongs
   */
  static int findKeyIndex(RelNode groups, RelDataType fromRow, RelDataTypeField field) {
    // Calcite names a join's second k "k0", but may name that key "k" in groups.
    boolean isNameUnique = !fromRow.getFieldNames().contains(field.getName() + 0);
    int index = isNameUnique ? groups.getRowType().getFieldNames().indexOf(field.getName()) : -1;
    return index >= 0 ? index : findKeyByOrigin(groups, fromRow, field);
  }

  private static int findKeyByOrigin(RelNode groups, RelDataType fromRow, RelDataTypeField field) {
    RelNode node = groups;
    // HAVING is a filter, and each of its subqueries adds a join and a projection.
    while (node instanceof Filter
        || node instanceof Join
        || (node instanceof Project prefix && isPrefixOfInput(prefix))) {
      node = node.getInput(0);
    }
    if (!(node instanceof Aggregate aggregate
        && countColumns(aggregate) == countColumns(groups)
        && aggregate.getInput() instanceof Project project
        && countColumns(project.getInput()) == fromRow.getFieldCount())) {
      return -1;
    }
    List<Integer> origins =
        aggregate.getGroupSet().asList().stream()
            .map(key ->
                project.getProjects().get(key) instanceof RexInputRef input ? input.getIndex() : -1)
            .toList();
    return origins.indexOf(field.getIndex());
  }

  private static boolean isPrefixOfInput(Project project) {
    return IntStream.range(0, countColumns(project))
        .allMatch(index ->
            project.getProjects().get(index) instanceof RexInputRef input
                && input.getIndex() == index);
  }

  private static int countColumns(RelNode node) {
    return node.getRowType().getFieldCount();
  }
}
