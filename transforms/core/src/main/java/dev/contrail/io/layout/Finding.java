package dev.contrail.io.layout;

import static java.util.Comparator.comparing;

import dev.contrail.beam.RecordSchema;
import dev.contrail.io.values.Problem;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * A row of {@code data_quality}: the values of one column that had one problem.
 *
 * @param problem the {@link Problem#label}
 * @param example the least such text, so that it does not depend on how the input was split
 */
@DefaultSchema(RecordSchema.class)
public record Finding(String column, String problem, long rows, String example)
    implements Serializable {

  /** Adds up two findings of the same column and problem. */
  public Finding plus(Finding other) {
    String least = example.compareTo(other.example) <= 0 ? example : other.example;
    return new Finding(column, problem, rows + other.rows, least);
  }

  /** Adds up findings, and orders them by column and problem. */
  public static List<Finding> sum(Stream<Finding> findings) {
    Map<Finding, Finding> sums =
        new TreeMap<>(comparing(Finding::column).thenComparing(Finding::problem));
    findings.forEach(finding -> sums.merge(finding, finding, Finding::plus));
    return List.copyOf(sums.values());
  }
}
