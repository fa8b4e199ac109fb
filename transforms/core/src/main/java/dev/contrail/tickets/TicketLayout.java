package dev.contrail.tickets;

import static java.util.stream.Collectors.joining;

import dev.contrail.RefusedException;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Field;
import dev.contrail.io.layout.Field.Role;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.VariantSelection;
import dev.contrail.io.values.Cell;
import dev.contrail.io.values.Cleaner;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Dates;
import dev.contrail.io.values.Numbers;
import dev.contrail.io.values.Problem;
import dev.contrail.io.values.Texts;
import dev.contrail.io.values.Units;
import dev.contrail.layouts.KnownLayouts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the columns of a file become a {@link Ticket}. {@link KnownLayouts} has their names. */
enum TicketLayout implements Layout<Ticket> {
  /** Refuses an input that has several tables of one survey. */
  INSTANCE,

  /** Reads only the market files of such an input. */
  PREFERRING_MARKETS;

  private static final Cleaner<Double> DOLLARS = Units.convert(Numbers::money, Units.DOLLARS);

  private static final List<FileLayout> FILE_LAYOUTS = KnownLayouts.forInput("tickets");
  private static final Field.Catalog ALL = new Field.Catalog(FILE_LAYOUTS);
  private static final Field<String> ITINERARY = ALL.add("itinerary_id", Texts::identifier);
  private static final Field<Integer> YEAR =
      ALL.add("year", Numbers.whole(Dates.FIRST_YEAR, Dates.LAST_YEAR));
  private static final Field<Integer> QUARTER = ALL.add("quarter", Numbers.whole(1, 4));
  private static final Field<Integer> MONTH = ALL.standIn(QUARTER, "month", Numbers.whole(1, 12));
  private static final Field<String> CARRIER = ALL.add("carrier", Texts::code);
  private static final Field<String> ORIGIN = ALL.add("origin", Texts::airport, Role.KEY);
  private static final Field<String> COUNTRY = ALL.add("origin_country", Texts::code);
  private static final Field<String> STATE = ALL.add("origin_state", Texts::codeOrUnknown);
  private static final Field<String> STATE_NAME = ALL.add("origin_state_name", Texts::name);
  private static final Field<String> DESTINATION = ALL.add("destination", Texts::airport);
  private static final Field<Boolean> ROUND_TRIP = ALL.add("round_trip", Texts::flag);
  private static final Field<Double> PASSENGERS = ALL.add("passengers", Numbers::number);
  private static final Field<Double> FARE = ALL.add("fare", DOLLARS, Role.VITAL);

  /** A survey's market file prices one direction. */
  private static final Field<Double> MARKET_FARE = ALL.standIn(FARE, "market_fare", DOLLARS);

  private static final Field<Boolean> FARE_CREDIBLE = ALL.add("fare_credible", Texts::flag);
  private static final Field<Boolean> BULK_FARE = ALL.add("bulk_fare", Texts::flag);
  private static final Field<Boolean> CONNECTING = ALL.add("connecting", Texts::flag);
  private static final Field<Integer> COUPONS =
      ALL.standIn(CONNECTING, "coupons", Numbers.whole(1, 99));
  private static final Field<Boolean> NONSTOP = ALL.standIn(CONNECTING, "nonstop", Texts::flag);
  private static final Field<Integer> PATH_FLIGHTS =
      ALL.standIn(COUPONS, "airport_group", TicketLayout::countFlights);

  private static final String MARKET = "market";
  private static final Map<FileLayout.RowType, String> SURVEY_TABLES =
      Map.of(
          KnownLayouts.ITINERARY,
          "ticket",
          KnownLayouts.MARKET,
          MARKET,
          KnownLayouts.COUPON,
          "coupon");

  @Override
  public String input() {
    return "tickets";
  }

  @Override
  public Class<Ticket> type() {
    return Ticket.class;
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
  public Set<String> provides(Set<String> found, @Nullable FileLayout fileLayout) {
    Set<String> provided = new HashSet<>(found);
    if (found.contains(MONTH.name())) {
      provided.add(QUARTER.name());
    }
    if (Stream.of(COUPONS, NONSTOP, PATH_FLIGHTS).anyMatch(f -> found.contains(f.name()))) {
      provided.add(CONNECTING.name());
    }
    if (found.contains(MARKET_FARE.name())) {
      provided.addAll(List.of(FARE.name(), ROUND_TRIP.name()));
    }
    return provided;
  }

  @Override
  public void addNeeded(Set<String> fields) {
    if (fields.contains(CONNECTING.name())) {
      fields.addAll(List.of(COUPONS.name(), ROUND_TRIP.name()));
    }
    if (fields.contains(ROUND_TRIP.name())) {
      fields.add(FARE.name());
    }
    if (fields.contains(FARE.name())) {
      fields.addAll(List.of(FARE_CREDIBLE.name(), BULK_FARE.name()));
    }
  }

  @Override
  public Optional<String> validateColumns(Binding columns) {
    return (columns.hasAny(FARE, MARKET_FARE) && columns.size() > 1)
            || (columns.hasAny(ITINERARY) && columns.hasAny(PASSENGERS))
        ? Optional.empty()
        : Optional.of("expected a fare such as ITIN_FARE or MktFare, or ITIN_ID and PASSENGERS");
  }

  @Override
  public @Nullable String getVariant(String table, @Nullable Binding columns) {
    FileLayout layout = columns == null ? null : columns.getFileLayout();
    return layout == null ? null : SURVEY_TABLES.get(layout.rowType());
  }

  @Override
  public VariantSelection selectVariant(SortedMap<String, String> tablesByVariant) {
    if (this == PREFERRING_MARKETS && tablesByVariant.containsKey(MARKET)) {
      return new VariantSelection(MARKET, "the market file describes the same trips");
    }
    if (tablesByVariant.size() > 1) {
      throw new RefusedException(
          tablesByVariant.entrySet().stream()
                  .map(table -> table.getValue() + " is a " + table.getKey() + " file")
                  .collect(joining(" and "))
              + "; in the DOT's ticket surveys they describe the same trips, so give only one kind");
    }
    return Layout.super.selectVariant(tablesByVariant);
  }

  @Override
  public @Nullable Instant time(Ticket ticket) {
    Integer year = ticket.year();
    Integer quarter = ticket.quarter();
    return year == null || quarter == null
        ? null
        : LocalDate.of(year, 3 * quarter - 2, 1).atStartOfDay().toInstant(ZoneOffset.UTC);
  }

  @Override
  public Ticket build(CleanRow row) {
    boolean market = row.isRead(MARKET_FARE);
    Boolean roundTrip = market ? Boolean.FALSE : row.get(ROUND_TRIP);
    Integer month = row.get(MONTH);
    return new Ticket(
        row.get(ITINERARY),
        row.get(YEAR),
        month == null ? row.get(QUARTER) : Integer.valueOf((month + 2) / 3),
        row.get(CARRIER),
        row.get(ORIGIN),
        row.get(COUNTRY),
        row.get(STATE),
        row.get(STATE_NAME),
        row.get(DESTINATION),
        roundTrip,
        row.get(PASSENGERS),
        getFare(row, market ? MARKET_FARE : FARE),
        getConnecting(row, roundTrip));
  }

  private static @Nullable Double getFare(CleanRow row, Field<Double> field) {
    Double fare = row.get(field);
    boolean bulk = Boolean.TRUE.equals(row.get(BULK_FARE));
    if (fare == null || !(bulk || Boolean.FALSE.equals(row.get(FARE_CREDIBLE)))) {
      return fare;
    }
    row.report(FARE, Cell.lost(bulk ? Problem.BULK_FARE : Problem.NOT_CREDIBLE), row.text(field));
    return null;
  }

  private static @Nullable Boolean getConnecting(CleanRow row, @Nullable Boolean roundTrip) {
    Boolean nonstop = row.get(NONSTOP);
    Integer flights = row.get(row.isRead(COUPONS) ? COUPONS : PATH_FLIGHTS);
    if (nonstop != null) {
      return !nonstop;
    }
    if (flights == null) {
      return row.get(CONNECTING);
    }
    // Two flights are a nonstop round trip, or one way with a connection.
    if (flights == 2) {
      return roundTrip == null ? null : !roundTrip;
    }
    return flights > 2;
  }

  /** The flights of a path such as {@code DEN:SEA:BOI}. */
  private static Cell<Integer> countFlights(String path, Conventions unused) {
    int flights = (int) path.chars().filter(c -> c == ':').count();
    return flights == 0 ? Cell.unknown() : Cell.of(flights);
  }
}
