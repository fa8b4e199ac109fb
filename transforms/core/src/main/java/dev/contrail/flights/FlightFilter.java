package dev.contrail.flights;

import dev.contrail.io.FieldFilter;
import dev.contrail.io.ReadRecords;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test of flights for {@link ReadRecords#where} or Beam's {@code Filter}. Bounds are inclusive,
 * codes are in any case, and an unknown value matches nothing.
 *
 * @param from null for no bound, and likewise {@code to}
 * @param carriers empty for any, and likewise the airports
 */
public record FlightFilter(
    @Nullable LocalDate from,
    @Nullable LocalDate to,
    Set<String> carriers,
    Set<String> origins,
    Set<String> destinations)
    implements FieldFilter<Flight> {

  public FlightFilter {
    carriers = upperCase(carriers);
    origins = upperCase(origins);
    destinations = upperCase(destinations);
  }

  /** The fields that it looks at; none if it passes every flight. */
  @Override
  public List<String> fields() {
    return Stream.of(
            from == null && to == null ? "" : "flight_date",
            carriers.isEmpty() ? "" : "carrier",
            origins.isEmpty() ? "" : "origin",
            destinations.isEmpty() ? "" : "destination")
        .filter(field -> !field.isEmpty())
        .toList();
  }

  @Override
  public Boolean apply(Flight flight) {
    LocalDate date = flight.flightDate();
    return (from == null || (date != null && !date.isBefore(from)))
        && (to == null || (date != null && !date.isAfter(to)))
        && matches(carriers, flight.carrier())
        && matches(origins, flight.origin())
        && matches(destinations, flight.destination());
  }

  private static boolean matches(Set<String> codes, @Nullable String code) {
    return codes.isEmpty() || (code != null && codes.contains(code));
  }

  private static Set<String> upperCase(Set<String> codes) {
    return Set.copyOf(codes.stream().map(code -> code.toUpperCase(Locale.ROOT)).toList());
  }
}
