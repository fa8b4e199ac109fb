package dev.contrail.sql.catalog;

import dev.contrail.io.Input;
import dev.contrail.io.ReadRecords;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.Components;
import dev.contrail.rows.Elements;
import dev.contrail.rows.Followed;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Scanned;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the canonical tables: the cleaned records of a reader. */
public final class RecordTable<T> implements Relation.Stored {
  /**
   * More than such a column has in years of public data. A wrong figure costs time or memory, and
   * never a row.
   */
  private static final Map<String, Integer> MOST_VALUES =
      Map.ofEntries(
          Map.entry("flight_date", 1000),
          Map.entry("carrier", 40),
          Map.entry("flight_number", 8000),
          Map.entry("tail_number", 10_000),
          Map.entry("origin", 500),
          Map.entry("destination", 500),
          Map.entry("origin_state", 60),
          Map.entry("origin_state_name", 60),
          Map.entry("origin_country", 250),
          Map.entry("scheduled_hour", 25),
          Map.entry("cancellation_code", 5),
          Map.entry("year", 40),
          Map.entry("quarter", 5),
          Map.entry("device", 1000),
          Map.entry("model", 100),
          Map.entry("user", 1000),
          Map.entry("activity", 20));

  /**
   * The last field of a ticket is no column, because stored views and checkpoints depend on the
   * columns of {@code SELECT *}.
   */
  private static final String FIRST_OMITTED_FIELD = "connecting";

  private final ReadRecords<T> reader;
  private final Inputs inputs;
  private final boolean follows;
  private @Nullable Input<T> input;

  /** A table that {@code follows} its input is a stream, and opens no file itself. */
  public RecordTable(ReadRecords<T> reader, Inputs inputs, boolean follows) {
    this.reader = reader;
    this.inputs = inputs;
    this.follows = follows;
  }

  @Override
  public List<Column> columns() {
    return Column.of(reader.layout().type()).stream()
        .takeWhile(column -> !column.name().equals(FIRST_OMITTED_FIELD))
        .toList();
  }

  @Override
  public double rows() {
    return follows ? Elements.ASSUMED_ROWS : input().estimatedRows();
  }

  private Input<T> input() {
    if (input == null) {
      input = reader.open();
    }
    return input;
  }

  @Override
  public double distinct(int column) {
    return Math.min(
        rows(), MOST_VALUES.getOrDefault(columns().get(column).name(), Integer.MAX_VALUE));
  }

  @Override
  public Plan read(List<Integer> columns) {
    Components components = new Components(reader.layout().type(), columns);
    if (follows) {
      return new Followed<>(reader, components);
    }
    inputs.opened(input());
    if (!components.others().isEmpty()) {
      inputs.tell(
          Column.names(components.columns()).stream()
              .filter(name -> !input().mayHave(name))
              .map(name ->
                  "the " + reader.input() + " have no " + name + ", so it is NULL in every row")
              .toList());
    }
    return new Scanned<>(reader, components);
  }
}
