package dev.contrail.sensors;

import static java.util.stream.Collectors.joining;

import dev.contrail.RefusedException;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.VariantSelection;
import dev.contrail.layouts.KnownLayouts;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Picks the one sensor whose files are read, of an input that may have several. */
final class SensorSelection {
  private static final String METADATA = "metadata";

  /** A table that shows no sensor is pooled with the accelerometer's. */
  private static final String DEFAULT = Sensor.ACCELEROMETER.getLabel();

  private SensorSelection() {}

  /**
   * The sensor that a table's name shows, else its directory's name, else its axes' headers. Null
   * for a table that shows none and does not fit, which must not be skipped.
   */
  static @Nullable String getVariant(String table, @Nullable Binding columns, List<String> axes) {
    FileLayout layout = columns == null ? null : columns.getFileLayout();
    if (layout != null && layout.rowType().equals(KnownLayouts.RECORDING_METADATA)) {
      return METADATA;
    }
    List<String> names = List.of(table.split("[/!]")).reversed();
    for (String name :
        List.of(
            names.getFirst(), String.join(" ", axes), names.get(Math.min(1, names.size() - 1)))) {
      Sensor sensor = Sensor.detect(name, !axes.isEmpty());
      if (sensor != null) {
        return sensor.getLabel();
      }
    }
    return columns != null && columns.has("event_time") ? DEFAULT : null;
  }

  static VariantSelection select(
      SortedMap<String, String> tablesByVariant, @Nullable Sensor requested) {
    SortedMap<String, String> tables = new TreeMap<>(tablesByVariant);
    if (tables.size() > 1) {
      tables.remove(METADATA);
    }
    String selected =
        requested != null ? requested.getLabel() : tables.size() == 1 ? tables.firstKey() : DEFAULT;
    if (!tables.containsKey(selected)) {
      throw new RefusedException(
          "no file of the readings is of the "
              + selected
              + "; give --sensor with one of: "
              + tables.entrySet().stream()
                  .map(table -> table.getKey() + " (" + table.getValue() + ")")
                  .collect(joining(", ")));
    }
    return new VariantSelection(
        selected, "only the " + selected + " is read (--sensor selects another)");
  }
}
