package dev.contrail.pipelines.run;

import dev.contrail.io.output.Table;
import dev.contrail.pipelines.console.Figure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * What an analysis makes of one {@link Result}.
 *
 * @param leftOut why not to write some of the tables, by their names
 * @param shown the table that a terminal shows of a stream
 */
public record Section<O>(
    SerializableFunction<O, List<Table<?>>> tables,
    SerializableFunction<O, List<Figure>> headline,
    Map<String, String> leftOut,
    List<Requirement> requirements,
    @Nullable String shown) {

  /** A field of an input without which a table is left out. */
  record Requirement(String table, String input, String field) {}

  public static <O> Section<O> of(SerializableFunction<O, List<Table<?>>> tables) {
    return new Section<>(tables, result -> List.of(), Map.of(), List.of(), null);
  }

  public Section<O> withHeadline(SerializableFunction<O, List<Figure>> figures) {
    return new Section<>(tables, figures, leftOut, requirements, shown);
  }

  public Section<O> without(String table, String reason) {
    Map<String, String> more = new HashMap<>(leftOut);
    more.put(table, reason);
    return new Section<>(tables, headline, more, requirements, shown);
  }

  /** Leaves {@code table} out unless {@code input} has {@code field}. */
  public Section<O> requiring(String table, String input, String field) {
    List<Requirement> more = new ArrayList<>(requirements);
    more.add(new Requirement(table, input, field));
    return new Section<>(tables, headline, leftOut, more, shown);
  }

  public Section<O> showing(String table) {
    return new Section<>(tables, headline, leftOut, requirements, table);
  }
}
