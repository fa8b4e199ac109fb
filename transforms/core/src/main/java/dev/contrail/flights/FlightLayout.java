package dev.contrail.flights;

import dev.contrail.beam.RecordType;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Field;
import dev.contrail.io.layout.Field.Role;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.values.Cell;
import dev.contrail.io.values.Cleaner;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Dates;
import dev.contrail.io.values.Numbers;
import dev.contrail.io.values.Problem;
import dev.contrail.io.values.Texts;
import dev.contrail.io.values.Units;
import dev.contrail.layouts.KnownLayouts;
import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/** How the columns of a file become a {@link Flight}. {@link KnownLayouts} has their names. */
enum FlightLayout implements Layout<Flight> {
  INSTANCE;

  private static final Cleaner<Double> MINUTES = Units.convert(Numbers::number, Units.MINUTES);
  private static final Cleaner<Double> DURATION =
      Units.convert(Numbers.where(n -> n >= 0), Units.MINUTES);

  private static final List<FileLayout> FILE_LAYOUTS = KnownLayouts.forInput("flights");
  private static final Field.Catalog ALL = new Field.Catalog(FILE_LAYOUTS);
  private static final Field<LocalDate> DATE = ALL.add("flight_date", Units.dates(), Role.KEY);
  private static final Field<Integer> YEAR = ALL.standIn(DATE, "year", Numbers.whole(0, 9999));
  private static final Field<Integer> MONTH = ALL.standIn(DATE, "month", Numbers.whole(0, 9999));
  private static final Field<Integer> DAY = ALL.standIn(DATE, "day", Numbers.whole(0, 9999));
  private static final Field<String> CARRIER = ALL.add("carrier", Texts::code);
  private static final Field<String> FLIGHT_NUMBER = ALL.add("flight_number", Texts::identifier);
  private static final Field<String> TAIL_NUMBER = ALL.add("tail_number", FlightLayout::tailNumber);
  private static final Field<String> ORIGIN = ALL.add("origin", Texts::airport, Role.KEY);
  private static final Field<String> STATE = ALL.add("origin_state", Texts::codeOrUnknown);
  private static final Field<String> CITY_STATE =
      ALL.standIn(STATE, "origin_city_name", FlightLayout::stateOfCity);
  private static final Field<String> DESTINATION = ALL.add("destination", Texts::airport);
  private static final Field<Integer> HOUR = ALL.add("scheduled_hour", Numbers.whole(0, 23));
  private static final Field<Integer> DEPARTURE =
      ALL.standIn(HOUR, "scheduled_departure", Units.clockTimes());
  private static final Field<Integer> ARRIVAL =
      ALL.standIn(HOUR, "scheduled_arrival", Units.clockTimes());
  private static final Field<Double> DEP_DELAY = ALL.add("dep_delay", MINUTES, Role.VITAL);
  private static final Field<Double> ARR_DELAY = ALL.add("arr_delay", MINUTES, Role.VITAL);
  private static final Field<Boolean> CANCELLED = ALL.add("cancelled", Texts::flag);
  private static final Field<Boolean> HAS_DEPARTURE_TIME =
      ALL.standIn(CANCELLED, "actual_departure", NonZeroCleaner.INSTANCE);
  private static final Field<Boolean> HAS_ARRIVAL_TIME =
      ALL.standIn(CANCELLED, "actual_arrival", NonZeroCleaner.INSTANCE);
  private static final Field<Boolean> HAS_ELAPSED_TIME =
      ALL.standIn(CANCELLED, "actual_elapsed", NonZeroCleaner.INSTANCE);
  private static final Field<String> CANCELLATION_CODE =
      ALL.add("cancellation_code", Texts::codeOrUnknown);
  private static final Field<Boolean> DIVERTED = ALL.add("diverted", Texts::flag);
  private static final Field<Double> AIR_TIME = ALL.add("air_time", DURATION);
  private static final Field<Double> DISTANCE =
      ALL.add("distance", Units.convert(Numbers.where(n -> n > 0), Units.MILES));
  private static final Field<Double> TAXI_OUT = ALL.add("taxi_out", MINUTES);
  private static final Field<Double> TAXI_IN = ALL.add("taxi_in", MINUTES);
  private static final Field<Double> OCCUPANCY = ALL.add("occupancy", Numbers::share);
  private static final Field<Double> CARRIER_DELAY = ALL.add("carrier_delay", MINUTES);
  private static final Field<Double> WEATHER_DELAY = ALL.add("weather_delay", MINUTES);
  private static final Field<Double> NAS_DELAY = ALL.add("nas_delay", MINUTES);
  private static final Field<Double> SECURITY_DELAY = ALL.add("security_delay", MINUTES);
  private static final Field<Double> LATE_AIRCRAFT_DELAY = ALL.add("late_aircraft_delay", MINUTES);

  private static final Pattern NO_TAIL_NUMBER = Pattern.compile("UNKNOWN?|0+");
  private static final Pattern CITY_AND_STATE = Pattern.compile(", ?([A-Z]{2})$");

  @Override
  public String input() {
    return "flights";
  }

  @Override
  public Class<Flight> type() {
    return Flight.class;
  }

  @Override
  public List<Field<?>> fields() {
    return ALL.fields();
  }

  @Override
  public List<FileLayout> getFileLayouts() {
    return FILE_LAYOUTS;
  }

  /** Only an input whose files differ in their delays needs more than the schema's coder. */
  @Override
  public Coder<Flight> getCoder(List<Binding> files) {
    return files.stream().map(FlightLayout::getReportedDelays).distinct().count() > 1
        ? new FlightCoder()
        : coder();
  }

  @Override
  public Set<String> provides(Set<String> found, @Nullable FileLayout fileLayout) {
    Set<String> provided = new HashSet<>(found);
    if (found.containsAll(List.of(YEAR.name(), MONTH.name(), DAY.name()))) {
      provided.add(DATE.name());
    }
    if (found.contains(CITY_STATE.name())) {
      provided.add(STATE.name());
    }
    if (found.contains(DEPARTURE.name())) {
      provided.add(HOUR.name());
    }
    boolean hasDelay = found.contains(DEP_DELAY.name()) || found.contains(ARR_DELAY.name());
    if (found.contains(CANCELLATION_CODE.name())
        || (hasDelay && found.contains(HAS_DEPARTURE_TIME.name()))) {
      provided.add(CANCELLED.name());
    }
    if (isZeroFilled(fileLayout) && found.contains(HAS_ELAPSED_TIME.name())) {
      provided.addAll(List.of(CANCELLED.name(), DIVERTED.name()));
    } else if (isZeroFilled(fileLayout) && found.contains(HAS_ARRIVAL_TIME.name())) {
      provided.add(CANCELLED.name());
    }
    return provided;
  }

  @Override
  public void addNeeded(Set<String> fields) {
    if (fields.contains(CANCELLED.name())) {
      fields.add(CANCELLATION_CODE.name());
    }
  }

  @Override
  public Set<String> getDerivationInputs(Binding columns, Set<String> ignored) {
    if (isZeroFilled(columns.getFileLayout())) {
      return ignored;
    }
    return derivesCancellations(columns) && !ignored.contains(CANCELLED.name())
        ? Set.of(DEP_DELAY.name(), ARR_DELAY.name())
        : Set.of();
  }

  @Override
  public Set<String> getFileScopedFields(Binding columns) {
    return columns.fileHas(CANCELLED)
        ? Set.of(DEP_DELAY.name(), ARR_DELAY.name())
        : Set.of(DEP_DELAY.name(), ARR_DELAY.name(), HAS_DEPARTURE_TIME.name());
  }

  @Override
  public Optional<String> validateColumns(Binding columns) {
    if (columns.mentions("ITIN_ID", "ITIN_FARE", "MktFare", "MktAmount", "fare")
        && !columns.hasAny(DEP_DELAY, ARR_DELAY, CANCELLED)) {
      return Optional.of("it looks like tickets, which --tickets takes");
    }
    if (!columns.hasAny(DATE, CARRIER, ORIGIN)) {
      return Optional.of(
          "expected a date, a carrier or an origin"
              + (columns.mentions("ORIGIN_AIRPORT_ID")
                  ? ", but found only numeric airport ids"
                  : ""));
    }
    return columns.hasAny(
            DEP_DELAY,
            ARR_DELAY,
            CANCELLED,
            DIVERTED,
            AIR_TIME,
            DISTANCE,
            TAXI_OUT,
            TAXI_IN,
            OCCUPANCY,
            CARRIER_DELAY,
            WEATHER_DELAY,
            NAS_DELAY,
            SECURITY_DELAY,
            LATE_AIRCRAFT_DELAY)
        ? Optional.empty()
        : Optional.of("expected a measure such as DEP_DELAY, CANCELLED or DISTANCE");
  }

  @Override
  public @Nullable Instant time(Flight flight) {
    LocalDate date = flight.flightDate();
    return date == null ? null : date.atStartOfDay().toInstant(ZoneOffset.UTC);
  }

  @Override
  public List<String> identity() {
    return List.of(DATE.name(), CARRIER.name(), FLIGHT_NUMBER.name());
  }

  @Override
  public Flight build(CleanRow row) {
    Boolean cancelled = row.get(CANCELLED);
    if (cancelled == null && isZeroFilled(row.binding().getFileLayout())) {
      return buildZeroFilled(row);
    }
    return build(row, cancelled != null ? cancelled : deriveCancelled(row), row.get(DIVERTED));
  }

  private static Flight build(
      CleanRow row, @Nullable Boolean cancelled, @Nullable Boolean diverted) {
    LocalDate date = row.get(DATE);
    String state = row.get(STATE);
    boolean incomplete = isTrue(cancelled) || isTrue(diverted);
    return new Flight(
        date != null ? date : dateOfParts(row),
        row.get(CARRIER),
        row.get(FLIGHT_NUMBER),
        row.get(TAIL_NUMBER),
        row.get(ORIGIN),
        state != null ? state : row.get(CITY_STATE),
        row.get(DESTINATION),
        scheduledHour(row),
        row.get(DEP_DELAY),
        row.get(ARR_DELAY),
        cancelled,
        row.get(CANCELLATION_CODE),
        diverted,
        row.get(AIR_TIME),
        row.get(DISTANCE),
        row.get(TAXI_OUT),
        row.get(TAXI_IN),
        row.get(OCCUPANCY),
        row.get(CARRIER_DELAY),
        row.get(WEATHER_DELAY),
        row.get(NAS_DELAY),
        row.get(SECURITY_DELAY),
        row.get(LATE_AIRCRAFT_DELAY),
        incomplete ? getReportedDelays(row.binding()) : ReportedDelays.BOTH);
  }

  /** In such a layout only an elapsed time of 0 shows that a flight was cancelled or diverted. */
  private static Flight buildZeroFilled(CleanRow row) {
    Boolean hasTime =
        row.get(row.isRead(HAS_DEPARTURE_TIME) ? HAS_DEPARTURE_TIME : HAS_ARRIVAL_TIME);
    Boolean completed = row.get(HAS_ELAPSED_TIME);
    boolean neverMoved =
        !isTrue(hasTime) && isNullOrZero(row.get(DEP_DELAY)) && isNullOrZero(row.get(ARR_DELAY));
    if (completed == null && (hasTime == null || !neverMoved)) {
      return build(row, hasTime == null ? null : false, null);
    }
    if (isTrue(completed)) {
      return build(row, false, false);
    }
    boolean cancelled = neverMoved || Double.valueOf(0).equals(row.get(TAXI_OUT));
    Flight flight = build(row, cancelled, completed == null ? null : !cancelled);
    return replaceZeros(flight, neverMoved ? Set.of() : Set.of(DEP_DELAY.name()));
  }

  /** The same flight with each measure of 0 unknown, but for {@code keptFields}. */
  private static Flight replaceZeros(Flight flight, Set<String> keptFields) {
    RecordType type = RecordType.of(Flight.class);
    @Nullable Object[] values = RecordType.values(flight).toArray();
    for (int index = 0; index < values.length; index++) {
      if (values[index] instanceof Double value
          && value == 0
          && !keptFields.contains(type.name(index))) {
        values[index] = null;
      }
    }
    return ((Flight) type.create(values)).withReportedDelays(flight.reportedDelays());
  }

  private static @Nullable Boolean deriveCancelled(CleanRow row) {
    if (CancellationReason.of(row.get(CANCELLATION_CODE)) != CancellationReason.UNKNOWN) {
      return true;
    }
    if (!derivesCancellations(row.binding())) {
      return null;
    }
    if (row.get(HAS_DEPARTURE_TIME) != null
        || row.get(DEP_DELAY) != null
        || row.get(ARR_DELAY) != null) {
      return false;
    }
    // A value that cannot be read is not a missing one.
    boolean missing = row.problem(HAS_DEPARTURE_TIME) == null && row.problem(DEP_DELAY) == null;
    return missing ? true : null;
  }

  /** Whether a row without an actual departure time and without delays is a cancellation. */
  private static boolean derivesCancellations(Binding columns) {
    return columns.fileHas(HAS_DEPARTURE_TIME)
        && !columns.fileHas(CANCELLED)
        && (columns.fileHas(DEP_DELAY) || columns.fileHas(ARR_DELAY));
  }

  private static ReportedDelays getReportedDelays(Binding columns) {
    return ReportedDelays.of(!columns.fileLacks(DEP_DELAY), !columns.fileLacks(ARR_DELAY));
  }

  private static boolean isZeroFilled(@Nullable FileLayout layout) {
    return layout != null && layout.zeroFilled();
  }

  private static boolean isTrue(@Nullable Boolean flag) {
    return flag != null && flag;
  }

  private static boolean isNullOrZero(@Nullable Double value) {
    return value == null || value == 0;
  }

  private static @Nullable LocalDate dateOfParts(CleanRow row) {
    Integer year = row.get(YEAR);
    Integer month = row.get(MONTH);
    Integer day = row.get(DAY);
    if (year == null || month == null || day == null) {
      return null;
    }
    Cell<LocalDate> date = Dates.of(year < 100 ? Dates.fullYear(year) : year, month, day);
    if (date.problem() != null) {
      row.report(DATE, date, year + "-" + month + "-" + day);
    }
    return date.value();
  }

  private static @Nullable Integer scheduledHour(CleanRow row) {
    Integer departure = row.get(DEPARTURE);
    if (departure == null) {
      return row.get(HOUR);
    }
    // Some years of the Data Expo give a missing schedule as 0 at both ends.
    Integer arrival = row.get(ARRIVAL);
    return (departure == 0 && arrival != null && arrival == 0) ? null : departure / 100 % 24;
  }

  private static Cell<String> tailNumber(String text, Conventions conventions) {
    Cell<String> tail = Texts.codeOrUnknown(text, conventions);
    return tail.value() != null && NO_TAIL_NUMBER.matcher(tail.value()).matches()
        ? Cell.unknown()
        : tail;
  }

  private static Cell<String> stateOfCity(String text, Conventions unused) {
    Matcher state =
        CITY_AND_STATE.matcher(
            Normalizer.normalize(text, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT));
    if (state.find()) {
      return Cell.of(state.group(1));
    }
    return Texts.meansUnknown(text) ? Cell.unknown() : Cell.lost(Problem.UNREADABLE);
  }
}
