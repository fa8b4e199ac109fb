package dev.contrail.airports;

import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Field;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.values.Cell;
import dev.contrail.io.values.Cleaner;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Numbers;
import dev.contrail.io.values.Problem;
import dev.contrail.io.values.Texts;
import dev.contrail.io.values.Units;
import dev.contrail.layouts.KnownLayouts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.beam.sdk.values.PCollection;

/** How the columns of a file become an {@link Airport}. {@link KnownLayouts} has their names. */
enum AirportLayout implements Layout<Airport> {
  INSTANCE;

  private record Position(Double latitude, Double longitude) {}

  private static final Cleaner<Double> TO_90 = Numbers.where(degrees -> Math.abs(degrees) <= 90);
  private static final Cleaner<Double> TO_180 = Numbers.where(degrees -> Math.abs(degrees) <= 180);
  private static final List<FileLayout> FILE_LAYOUTS = KnownLayouts.forInput("airports");
  private static final Field.Catalog ALL = new Field.Catalog(FILE_LAYOUTS);
  private static final Field<String> IATA = ALL.add("iata", AirportLayout::iata);
  private static final Field<String> NAME = ALL.add("name", Texts::name);
  private static final Field<String> TYPE = ALL.add("type", AirportLayout::type);
  private static final Field<Boolean> CLOSED = ALL.standIn(TYPE, "is_closed", Texts::flag);
  private static final Field<Boolean> LATEST = ALL.add("is_latest", Texts::flag);
  private static final Field<String> COUNTRY = ALL.add("country", AirportLayout::country);
  private static final Field<String> MUNICIPALITY = ALL.add("municipality", Texts::name);
  private static final Field<Double> ELEVATION =
      ALL.add("elevation_ft", Units.convert(Numbers::number, Units.FEET));
  private static final Field<Double> LATITUDE =
      ALL.add("latitude", Units.convert(TO_90, Units.DEGREES));
  private static final Field<Double> LONGITUDE =
      ALL.add("longitude", Units.convert(TO_180, Units.DEGREES));
  private static final Field<Position> POSITION =
      ALL.standIn(LATITUDE, "coordinates", AirportLayout::position);

  /** The names that lists give to the countries whose flights are domestic. */
  private static final Map<String, String> US_CODES =
      Map.of(
          "usa",
          "US",
          "united states",
          "US",
          "united states of america",
          "US",
          "puerto rico",
          "PR",
          "virgin islands",
          "VI",
          "guam",
          "GU",
          "american samoa",
          "AS",
          "northern mariana islands",
          "MP");

  private static final Pattern IATA_CODE = Pattern.compile("[A-Z]{3}");

  @Override
  public String input() {
    return "airports";
  }

  @Override
  public Class<Airport> type() {
    return Airport.class;
  }

  @Override
  public List<Field<?>> fields() {
    return ALL.fields();
  }

  @Override
  public List<FileLayout> getFileLayouts() {
    return FILE_LAYOUTS;
  }

  /** The BTS keeps a row for each period in which an airport's name or position differed. */
  @Override
  public boolean isSuperseded(CleanRow row) {
    return Boolean.FALSE.equals(row.get(LATEST));
  }

  /** Any field may decide who keeps a code. */
  @Override
  public void addNeeded(Set<String> fields) {
    fields.addAll(fieldNames());
  }

  @Override
  public Optional<String> validateColumns(Binding columns) {
    return columns.hasAny(IATA) && columns.size() > 1
        ? Optional.empty()
        : Optional.of("expected a code such as IATA_CODE, and a name, a country or a position");
  }

  @Override
  public Airport build(CleanRow row) {
    Position position = row.get(POSITION);
    return new Airport(
        isSuperseded(row) ? null : row.get(IATA),
        row.get(NAME),
        Boolean.TRUE.equals(row.get(CLOSED)) ? "closed" : row.get(TYPE),
        row.get(COUNTRY),
        row.get(MUNICIPALITY),
        row.get(ELEVATION),
        position == null ? row.get(LATITUDE) : position.latitude(),
        position == null ? row.get(LONGITUDE) : position.longitude());
  }

  @Override
  public PCollection<Airport> complete(PCollection<Airport> airports) {
    return airports.apply(new UniqueCodes());
  }

  @Override
  public Slice<Airport> complete(Slice<Airport> airports) {
    return action -> UniqueCodes.settle(airports, action);
  }

  /** Lists put {@code 0} and the FAA's identifiers, such as {@code 00M}, where there is no code. */
  private static Cell<String> iata(String text, Conventions conventions) {
    Cell<String> cell = Texts.codeOrUnknown(text, conventions);
    String code = cell.value();
    if (code == null || IATA_CODE.matcher(code).matches()) {
      return cell;
    }
    return code.length() <= 4 ? Cell.unknown() : Cell.lost(Problem.UNREADABLE);
  }

  private static Cell<String> type(String text, Conventions unused) {
    return Texts.meansUnknown(text)
        ? Cell.unknown()
        : Cell.of(text.toLowerCase(Locale.ROOT).replace(' ', '_'));
  }

  private static Cell<String> country(String text, Conventions conventions) {
    String code = US_CODES.get(text.toLowerCase(Locale.ROOT));
    if (code != null) {
      return Cell.of(code);
    }
    return text.length() <= 3 ? Texts.code(text, conventions) : Texts.name(text, conventions);
  }

  /** The longitude, a comma, and the latitude. */
  private static Cell<Position> position(String text, Conventions unused) {
    int comma = text.contains(", ") ? text.indexOf(", ") : text.indexOf(',');
    if (comma <= 0 || comma == text.length() - 1) {
      return Texts.meansUnknown(text) ? Cell.unknown() : Cell.lost(Problem.UNREADABLE);
    }
    Cell<Double> longitude = TO_180.clean(degrees(text.substring(0, comma)), Conventions.US);
    Cell<Double> latitude = TO_90.clean(degrees(text.substring(comma + 1)), Conventions.US);
    if (latitude.value() != null && longitude.value() != null) {
      return Cell.of(new Position(latitude.value(), longitude.value()));
    }
    boolean outOfRange =
        latitude.problem() == Problem.OUT_OF_RANGE || longitude.problem() == Problem.OUT_OF_RANGE;
    return Cell.lost(outOfRange ? Problem.OUT_OF_RANGE : Problem.UNREADABLE);
  }

  /** Degrees have no thousands, so a comma in them is the decimal mark. */
  private static String degrees(String text) {
    return Texts.trim(text).replace(',', '.');
  }
}
