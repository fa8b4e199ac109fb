package dev.contrail.tables.read;

import dev.contrail.io.files.Partitions;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.types.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A partition column of one file, with its type from a {@link PartitionSchema}.
 *
 * @param text its value in the directory name
 */
record PartitionColumn(ColumnType type, @Nullable String text) implements FileColumn {
  /**
   * Returns the partition columns of {@code file} that have a stored type, by name. A value that is
   * not of that type, as another program may add, is left to schema inference.
   *
   * @param schemas returns the partition schema that a directory stores
   */
  static Map<String, FileColumn> findAll(String file, Function<String, List<Column>> schemas) {
    Map<String, @Nullable String> values = Partitions.of(file);
    // The table's own directory may be named like a partition, so each level may have a schema.
    List<Column> stored = new ArrayList<>();
    int end = file.lastIndexOf('/');
    for (int level = 0; level < values.size() && end > 0; level++) {
      end = file.lastIndexOf('/', end - 1);
      stored.addAll(schemas.apply(file.substring(0, Math.max(0, end))));
    }
    Map<String, FileColumn> columns = new HashMap<>();
    values.forEach((name, text) ->
        Column.find(stored, name)
            .map(column -> new PartitionColumn(column.type(), text))
            .filter(PartitionColumn::hasValidValue)
            .ifPresent(column -> columns.put(name, column)));
    return columns;
  }

  private boolean hasValidValue() {
    return text == null || Values.parse(text, type).isPresent();
  }

  @Override
  public boolean fits(ColumnType other) {
    return other.kind() == Kind.TEXT || type.widensTo(other);
  }

  @Override
  public Reader reader(ColumnType as) {
    Object constant = text == null ? null : convertText(text, as);
    // A row of JSON Lines may have a key of the same name, which overrides the directory's value.
    return (row, column) ->
        row.form(column) == RawRow.Form.QUOTED ? constant : convertText(row.text(column), as);
  }

  private @Nullable Object convertText(String value, ColumnType as) {
    return Values.cast(
        Values.parse(value, type)
            .orElseThrow(() -> new IllegalArgumentException("'" + value + "' is not a " + type)),
        type,
        as);
  }
}
