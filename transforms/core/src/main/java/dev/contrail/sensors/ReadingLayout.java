package dev.contrail.sensors;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Field;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.VariantSelection;
import dev.contrail.io.values.Cell;
import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Dates;
import dev.contrail.io.values.Evidence;
import dev.contrail.io.values.Instants;
import dev.contrail.io.values.Measurements;
import dev.contrail.io.values.Problem;
import dev.contrail.io.values.Texts;
import dev.contrail.layouts.KnownLayouts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * How the columns of a file or a message become a {@link Reading}. {@link KnownLayouts} has their
 * names.
 */
record ReadingLayout(ReadingOptions options) implements Layout<Reading> {
  private static final List<FileLayout> FILE_LAYOUTS = KnownLayouts.forInput("readings");
  private static final Field.Catalog ALL = new Field.Catalog(FILE_LAYOUTS);
  private static final Field<EventTime> EVENT = ALL.add("event_time", new EventTimeCleaner(null));
  private static final Field<Instant> CREATION =
      ALL.standIn(EVENT, "creation_time", Instants.NANOSECONDS);
  private static final Field<Instant> ARRIVAL = ALL.add("arrival_time", Instants.ANY_UNIT);
  private static final Field<String> DEVICE = ALL.add("device", Texts::label);
  private static final Field<String> MODEL = ALL.add("model", Texts::label);
  private static final Field<String> USER = ALL.add("user", Texts::label);
  private static final Field<String> ACTIVITY = ALL.add("activity", Texts::labelOrUnknown);
  private static final Field<Double> X = ALL.add("x", Measurements.INSTANCE);
  private static final Field<Double> Y = ALL.add("y", Measurements.INSTANCE);
  private static final Field<Double> Z = ALL.add("z", Measurements.INSTANCE);

  private static final Cell<Instant> BY_ARRIVAL = Cell.lost(Problem.REPAIRED);
  private static final Map<Clue, String> INFERRED_UNITS =
      Map.of(
          Clue.EPOCH_SECONDS, "seconds since 1970",
          Clue.EPOCH_MILLIS, "milliseconds since 1970",
          Clue.EPOCH_MICROS, "microseconds since 1970",
          Clue.EPOCH_NANOS, "nanoseconds since 1970",
          Clue.BOOT_NANOS, "nanoseconds since boot");

  @Override
  public String input() {
    return "readings";
  }

  @Override
  public Class<Reading> type() {
    return Reading.class;
  }

  @Override
  public List<Field<?>> fields() {
    return ALL.fields();
  }

  @Override
  public List<FileLayout> getFileLayouts() {
    return FILE_LAYOUTS;
  }

  @Override
  public @Nullable String getDefaultUnit(Field<?> field) {
    return field.equals(EVENT) && options.timeUnit() != null ? options.timeUnit().name() : null;
  }

  @Override
  public Set<String> provides(Set<String> found, @Nullable FileLayout fileLayout) {
    Set<String> provided = new HashSet<>(found);
    if (found.contains(CREATION.name()) || found.contains(ARRIVAL.name())) {
      provided.add(EVENT.name());
    }
    return provided;
  }

  @Override
  public void addNeeded(Set<String> fields) {
    fields.addAll(List.of(EVENT.name(), ARRIVAL.name()));
  }

  @Override
  public Optional<String> validateColumns(Binding columns) {
    if (!columns.hasAny(EVENT, CREATION, ARRIVAL)) {
      return Optional.of("expected a time such as event_time, Creation_Time or Arrival_Time");
    }
    return columns.hasAny(X, Y, Z, DEVICE, USER, ACTIVITY)
        ? Optional.empty()
        : Optional.of("expected an axis such as x, or a Device, a User or an activity");
  }

  @Override
  public @Nullable String getVariant(String table, @Nullable Binding columns) {
    List<String> axes =
        columns == null
            ? List.of()
            : columns.header().stream()
                .filter(header -> header.matches("(?i)(.*\\P{L})?[xyz](\\P{L}.*)?"))
                .toList();
    return SensorSelection.getVariant(table, columns, axes);
  }

  @Override
  public VariantSelection selectVariant(SortedMap<String, String> tablesByVariant) {
    return SensorSelection.select(tablesByVariant, options.sensor());
  }

  @Override
  public @Nullable String flaw(CleanRow row) {
    if (getDeviceTime(row) != null) {
      return null;
    }
    Field<?> clock = getDeviceClock(row);
    Field<?> last = row.problem(clock) == Problem.ROUNDED ? clock : ARRIVAL;
    if (row.problem(last) == Problem.ROUNDED) {
      return "its time " + row.text(last) + " is rounded to more than a second";
    }
    if (row.get(ARRIVAL) != null) {
      return null;
    }
    String count = row.text(EVENT);
    if (Instants.parseCount(count) == null) {
      return "it has no time that can be used";
    }
    return "it has no time that can be used: "
        + count
        + (Dates.isSerialNumber(count) ? " may be a spreadsheet serial number, and" : "")
        + " is no count since 1970; give --timeUnit for an elapsed time";
  }

  @Override
  public Optional<String> validateEvidence(Evidence evidence) {
    List<Evidence.Sighting> units = listInferredUnits(evidence);
    return evidence.has(Clue.BOOT_NANOS) && units.size() > 1
        ? Optional.of(
            "the unit of event_time cannot be inferred, as lines "
                + units.getFirst().line()
                + " and "
                + units.getLast().line()
                + " differ in size; give --timeUnit")
        : Optional.empty();
  }

  @Override
  public List<String> describeAssumptions(Evidence evidence) {
    List<String> assumptions = new ArrayList<>();
    for (Evidence.Sighting unit : listInferredUnits(evidence)) {
      assumptions.add(
          "event_time is read as %s, by its size: line %d is %s (--timeUnit overrides this)"
              .formatted(INFERRED_UNITS.get(unit.clue()), unit.line(), unit.text()));
    }
    if (options.timeOrigin() == null
        && (evidence.has(Clue.ELAPSED_TIME) || evidence.has(Clue.BOOT_NANOS))) {
      assumptions.add(
          "event_time is an elapsed time, and counts from 1970-01-01T00:00:00Z (--timeOrigin"
              + " overrides this)");
    }
    return assumptions;
  }

  private static List<Evidence.Sighting> listInferredUnits(Evidence evidence) {
    return evidence.sightings().stream().filter(s -> INFERRED_UNITS.containsKey(s.clue())).toList();
  }

  @Override
  public @Nullable Instant time(Reading reading) {
    return reading.eventTime();
  }

  @Override
  public Reading build(CleanRow row) {
    Instant time = getDeviceTime(row);
    EventTime event = row.get(EVENT);
    if (time == null) {
      time = requireNonNull(row.get(ARRIVAL));
      row.report(EVENT, BY_ARRIVAL, row.text(getDeviceClock(row)));
    } else if (event != null && event.assumption() != null) {
      row.reportClue(event.assumption(), time);
    }
    return new Reading(
        time,
        row.get(ARRIVAL),
        row.get(DEVICE),
        row.get(MODEL),
        row.get(USER),
        row.get(ACTIVITY),
        row.get(X),
        row.get(Y),
        row.get(Z));
  }

  private static Field<?> getDeviceClock(CleanRow row) {
    return row.isRead(EVENT) ? EVENT : CREATION;
  }

  /** The time by the device's own clock; null if it is unknown, or the arrival time is better. */
  private @Nullable Instant getDeviceTime(CleanRow row) {
    EventTime event = row.get(EVENT);
    if (event == null) {
      Instant creation = row.get(CREATION);
      return creation == null || creation.isBefore(Instants.EARLIEST) ? null : creation;
    }
    if (!event.isElapsed()) {
      return event.time();
    }
    // Under a header, a count that fits no unit is more likely a bad value than a device's log.
    if (event.assumption() == Clue.BOOT_NANOS && !row.binding().isPositional()) {
      return null;
    }
    if (options.timeOrigin() != null) {
      return options.timeOrigin().plusMillis(event.time().toEpochMilli());
    }
    return row.get(ARRIVAL) == null ? event.time() : null;
  }
}
