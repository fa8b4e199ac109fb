package dev.contrail.sensors;

import static java.util.Comparator.comparing;

import dev.contrail.io.output.Table;
import dev.contrail.stream.Bound;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** The tables of {@code spec/sensors.sql}, from a {@link SensorRollup}. */
public final class SensorTables {
  private static final String USER = "user";
  private static final String ACTIVITY = "activity";
  private static final String EVENTS = "events";

  private record UserWindow(@Nullable String user, WindowCount window) {}

  private final SensorRollup readings;

  private SensorTables(SensorRollup readings) {
    this.readings = readings;
  }

  public static List<Table<?>> of(SensorRollup readings) {
    long events = readings.total().map(ReadingCount::events).orElse(0L);
    List<Table<?>> tables = new ArrayList<>();
    tables.add(
        Table.<Long>of("total", List.of(events)::forEach).column(EVENTS, Long.class, all -> all));
    tables.add(
        Table.sorted(
                "by_activity", readings.byActivity.results(Sources::count), Table.by(KV::getKey))
            .column(ACTIVITY, String.class, KV::getKey)
            .columns(ReadingCount.class, KV::getValue)
            .needs(ACTIVITY));
    tables.addAll(ofWindows(readings));
    return tables;
  }

  /**
   * Bounds a stream's rollup: the windows that the watermark has passed leave it, as these tables.
   */
  public static Bound<Reading, SensorRollup> bound(Duration delay, Duration idleTimeout) {
    return new Bound<>(
        delay, idleTimeout, Reading::device, (rollup, time) -> ofWindows(rollup.takeEnded(time)));
  }

  private static List<Table<?>> ofWindows(SensorRollup readings) {
    SensorTables t = new SensorTables(readings);
    return List.of(
        counts(
            "tumbling",
            action -> t.tumbling(slot -> null).forEach(row -> action.accept(row.window()))),
        byUser("tumbling_by_user", t.tumbling(SensorRollup.Slot::user)),
        counts("sliding", readings.sliding::forEach),
        counts("sessions", readings.sessions.windows()::forEach),
        byUser("sessions_by_user", t.sessionsByUser()),
        t.motion());
  }

  private List<UserWindow> tumbling(Function<SensorRollup.Slot, @Nullable String> user) {
    return inOrder(
        readings
            .motion
            .rollUp(slot -> new SensorRollup.Slot(slot.start(), user.apply(slot), null))
            .results(motion -> motion)
            .stream()
            .map(row -> new UserWindow(row.getKey().user(), window(row))));
  }

  private List<UserWindow> sessionsByUser() {
    return inOrder(
        readings.sessionsByUser.results(SessionCounts::windows).stream()
            .flatMap(user -> user.getValue().stream().map(w -> new UserWindow(user.getKey(), w))));
  }

  private Table<?> motion() {
    Comparator<SensorRollup.Slot> order =
        Comparator.comparingLong(SensorRollup.Slot::start)
            .thenComparing(Table.by(SensorRollup.Slot::user))
            .thenComparing(Table.by(SensorRollup.Slot::activity));
    return withBounds(
            Table.sorted("motion", readings.motion.results(m -> m), comparing(KV::getKey, order)),
            this::window)
        .column(USER, String.class, row -> row.getKey().user())
        .column(ACTIVITY, String.class, row -> row.getKey().activity())
        .column(EVENTS, Long.class, row -> row.getValue().events())
        .column("magnitude_avg", Double.class, row -> row.getValue().average())
        .column("magnitude_stddev", Double.class, row -> row.getValue().deviation())
        .column("magnitude_max", Double.class, row -> row.getValue().max());
  }

  private WindowCount window(KV<SensorRollup.Slot, Motion> row) {
    long start = row.getKey().start();
    return new WindowCount(start, start + readings.spans.window(), row.getValue().events());
  }

  private static List<UserWindow> inOrder(Stream<UserWindow> rows) {
    Comparator<UserWindow> byStart = Comparator.comparingLong(row -> row.window().start());
    return rows.sorted(byStart.thenComparing(Table.by(UserWindow::user))).toList();
  }

  private static Table<?> counts(String name, Table.Rows<WindowCount> rows) {
    return withBounds(Table.of(name, rows), row -> row)
        .column(EVENTS, Long.class, WindowCount::events);
  }

  private static Table<?> byUser(String name, List<UserWindow> rows) {
    return withBounds(Table.<UserWindow>of(name, rows::forEach), UserWindow::window)
        .column(USER, String.class, UserWindow::user)
        .column(EVENTS, Long.class, row -> row.window().events())
        .needs(USER);
  }

  private static <R> Table<R> withBounds(Table<R> table, Function<R, WindowCount> window) {
    return table
        .column(
            "window_start", Instant.class, row -> Instant.ofEpochMilli(window.apply(row).start()))
        .column("window_end", Instant.class, row -> Instant.ofEpochMilli(window.apply(row).end()));
  }
}
