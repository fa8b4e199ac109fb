package dev.contrail.layouts;

import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.FileLayout.RowType;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every known layout. Order matters: a file has the first layout whose signature it matches, and of
 * two aliases of a field that a file has, the earlier one is read. A field's own name needs no
 * alias.
 */
public final class KnownLayouts {
  private static final RowType FLIGHT = new RowType("flights", "a flight", true);
  private static final RowType TICKET = new RowType("tickets", "a ticket", true);
  private static final RowType AIRPORT = new RowType("airports", "an airport", true);
  private static final RowType READING = new RowType("readings", "a reading", true);

  /** The three tables of the DOT's ticket surveys, which describe the same trips. */
  public static final RowType ITINERARY = new RowType("tickets", "a whole itinerary", true);

  public static final RowType MARKET = new RowType("tickets", "one direction of a trip", true);
  public static final RowType COUPON = new RowType("tickets", "one flight of a ticket", false);

  /** A table that a recording app exports beside the readings. */
  public static final RowType RECORDING_METADATA =
      new RowType("readings", "a description of a recording", false);

  /** A file with one of these has single flights, whatever totals were joined to them. */
  private static final String[] FLIGHT_COLUMNS = {
    "FL_DATE", "FlightDate", "DayofMonth", "DEP_DELAY", "DEPARTURE_DELAY", "TAIL_NUM", "Tail_Number"
  };

  public static final List<FileLayout> ALL =
      Stream.of(
              listFlightSummaries(),
              listFlights(),
              listFlightExtracts(),
              listTickets(),
              listAirports(),
              listReadings())
          .flatMap(List::stream)
          .map(FileLayout.Builder::build)
          .toList();

  private KnownLayouts() {}

  /** The layouts that an input, such as {@code flights}, reads or refuses. */
  public static List<FileLayout> forInput(String input) {
    return ALL.stream().filter(layout -> layout.rowType().input().equals(input)).toList();
  }

  private static List<FileLayout.Builder> listFlightSummaries() {
    return List.of(
        declare("BTS delay causes", summarize("the monthly totals of a carrier at an airport"))
            .signature("arr_flights")
            .signature("carrier_ct")
            .signature("arr_cancelled", "arr_diverted")
            .exclusion(FLIGHT_COLUMNS),
        declare("BTS T-100 segment", summarize("the monthly totals of a carrier on a route"))
            .signature("DEPARTURES_PERFORMED")
            .signature("DEPARTURES_SCHEDULED")
            .signature("RAMP_TO_RAMP")
            .exclusion(FLIGHT_COLUMNS),
        declare("BTS T-100 market", summarize("the monthly totals of a carrier in a market"))
            .signature("PASSENGERS", "FREIGHT")
            .signature("PASSENGERS", "MAIL")
            .signature("PASSENGERS", "UNIQUE_CARRIER")
            .signature("PASSENGERS", "CARRIER", "MONTH")
            .signature("PASSENGERS", "ORIGIN", "MONTH")
            .exclusion(FLIGHT_COLUMNS)
            .exclusion("date", "day", "flight", "FLIGHT_NUMBER", "ARR_DELAY", "CANCELLED", "fare"),
        declare("contrail results", summarize("the totals of a group of flights"))
            .signature("flights", "dep_delay_avg"));
  }

  private static FileLayout.Builder declare(String name, RowType rowType) {
    return new FileLayout.Builder(name, rowType);
  }

  private static RowType summarize(String description) {
    return new RowType("flights", description, false);
  }

  private static List<FileLayout.Builder> listFlights() {
    return List.of(
        declare("airline challenge flights", FLIGHT)
            .signature("FL_DATE", "OCCUPANCY_RATE")
            .alias("occupancy", "OCCUPANCY_RATE"),
        declare("BTS on-time", FLIGHT)
            .signature("FL_DATE", "OP_UNIQUE_CARRIER")
            .signature("FL_DATE", "OP_CARRIER")
            .signature("FL_DATE", "UNIQUE_CARRIER")
            .signature("FL_DATE", "CARRIER")
            .signature("Reporting_Airline")
            .exclusion("MKT_UNIQUE_CARRIER", "MKT_CARRIER")
            .alias("flight_date", "FL_DATE", "FlightDate")
            .alias("day", "DayofMonth")
            .alias(
                "carrier",
                "OP_UNIQUE_CARRIER",
                "UNIQUE_CARRIER",
                "Reporting_Airline",
                "OP_CARRIER",
                "CARRIER",
                "IATA_CODE_Reporting_Airline")
            .alias(
                "flight_number",
                "OP_CARRIER_FL_NUM",
                "FL_NUM",
                "FlightNum",
                "Flight_Number_Reporting_Airline")
            .alias("tail_number", "TAIL_NUM")
            .alias("origin", "ORIGIN")
            .alias("origin_state", "ORIGIN_STATE_ABR")
            .alias("destination", "DEST")
            .alias("scheduled_departure", "CRS_DEP_TIME")
            .alias("scheduled_arrival", "CRS_ARR_TIME")
            .alias("actual_departure", "DEP_TIME")
            .fallback("cancelled", "canceled"),
        declare("BTS marketing carrier on-time", FLIGHT)
            .signature("Marketing_Airline_Network")
            .signature("MKT_UNIQUE_CARRIER")
            .signature("MKT_CARRIER")
            .alias("carrier", "Operating_Airline", "IATA_Code_Operating_Airline")
            .fallback(
                "carrier",
                "MKT_UNIQUE_CARRIER",
                "Marketing_Airline_Network",
                "MKT_CARRIER",
                "IATA_Code_Marketing_Airline")
            .alias("flight_number", "Flight_Number_Operating_Airline")
            .fallback("flight_number", "MKT_CARRIER_FL_NUM", "Flight_Number_Marketing_Airline"),
        declare("BTS detailed statistics", FLIGHT)
            .signature("Carrier Code", "Date (MM/DD/YYYY)")
            .alias("carrier", "Carrier Code")
            .alias("scheduled_departure", "Scheduled departure time")
            .alias("scheduled_arrival", "Scheduled Arrival Time")
            .alias("actual_departure", "Actual departure time")
            .localAlias("actual_arrival", "Actual Arrival Time")
            .localAlias("actual_elapsed", "Actual elapsed time")
            .alias("taxi_out", "Taxi-Out time")
            .alias("taxi_in", "Taxi-In time")
            .alias("air_time", "Airborne Time")
            .alias("carrier_delay", "Delay Carrier")
            .alias("weather_delay", "Delay Weather")
            .alias("nas_delay", "Delay National Aviation System")
            .alias("security_delay", "Delay Security")
            .alias("late_aircraft_delay", "Delay Late Aircraft Arrival")
            .title("Origin Airport", "^\\W*Origin Airport:.*\\((\\w{3})\\)")
            .title("Origin State", "^\\W*Origin Airport:[^:]*[^\\w:]([A-Z]{2}):")
            .title("Destination Airport", "^\\W*Destination Airport:.*\\((\\w{3})\\)")
            .footer("^\\W*SOURCE: Bureau of Transportation Statistics")
            .zeroFilled());
  }

  /** The BTS's flights as others publish them. */
  private static List<FileLayout.Builder> listFlightExtracts() {
    return List.of(
        declare("Data Expo", FLIGHT)
            .signature("Year", "DayofMonth", "FlightNum")
            .alias("scheduled_departure", "ScheduledDepTime")
            .alias("scheduled_arrival", "ScheduledArrTime")
            .alias("actual_departure", "ActualDepTime")
            // A year, a month, a day and a weekday; twelve fields on, two airports; eleven more.
            .headerless(
                "(19|20)\\d\\d,\\d\\d?,\\d\\d?,[1-7],([^,]*,){12}[A-Z]{3},[A-Z]{3}(,[^,]*){11},?",
                "Year,Month,DayofMonth,DayOfWeek,DepTime,CRSDepTime,ArrTime,CRSArrTime,"
                    + "UniqueCarrier,FlightNum,TailNum,ActualElapsedTime,CRSElapsedTime,AirTime,"
                    + "ArrDelay,DepDelay,Origin,Dest,Distance,TaxiIn,TaxiOut,Cancelled,"
                    + "CancellationCode,Diverted,CarrierDelay,WeatherDelay,NASDelay,SecurityDelay,"
                    + "LateAircraftDelay"),
        declare("Kaggle 2019 to 2023", FLIGHT)
            .signature("AIRLINE_CODE", "FL_DATE")
            .alias("carrier", "AIRLINE_CODE")
            .alias("flight_number", "FL_NUMBER")
            .localAlias("origin_city_name", "ORIGIN_CITY")
            .alias("carrier_delay", "DELAY_DUE_CARRIER")
            .alias("weather_delay", "DELAY_DUE_WEATHER")
            .alias("nas_delay", "DELAY_DUE_NAS")
            .alias("security_delay", "DELAY_DUE_SECURITY")
            .alias("late_aircraft_delay", "DELAY_DUE_LATE_AIRCRAFT"),
        declare("Kaggle 2015", FLIGHT)
            .signature("AIRLINE", "ORIGIN_AIRPORT", "DEPARTURE_DELAY")
            .alias("flight_date", "date", "ds")
            // A code here, but a name in other layouts.
            .fallback("carrier", "AIRLINE")
            .fallback("origin", "ORIGIN_AIRPORT")
            .fallback("destination", "DESTINATION_AIRPORT")
            .alias("actual_departure", "DEPARTURE_TIME")
            .fallback("dep_delay", "DEPARTURE_DELAY")
            .fallback("arr_delay", "ARRIVAL_DELAY")
            .fallback("cancellation_code", "CANCELLATION_REASON")
            .fallback("carrier_delay", "AIRLINE_DELAY")
            .fallback("nas_delay", "AIR_SYSTEM_DELAY"),
        declare("nycflights13", FLIGHT)
            .signature("dep_time", "carrier", "flight", "dest")
            .fallback("flight_number", "flight")
            .alias("scheduled_departure", "sched_dep_time")
            .alias("scheduled_arrival", "sched_arr_time"),
        // Elsewhere a column named delay is often a label of 0 or 1.
        declare("departure delays", FLIGHT)
            .signature("date", "delay", "distance", "origin", "destination")
            .exclusion("DEP_DELAY", "DEPARTURE_DELAY")
            .localAlias("dep_delay", "delay"));
  }

  private static List<FileLayout.Builder> listTickets() {
    return List.of(
        declare("DB1C coupon", COUPON).signature("RpYear", "SeqNum"),
        declare("DB1B coupon", COUPON)
            .signature("ItinID", "SeqNum")
            .signature("ItinID", "FareClass")
            .signature("ItinID", "CouponType")
            .signature("ItinID", "CouponGeoType")
            .exclusion("ItinFare", "MktFare", "MARKET_FARE", "fare"),
        declare(
                "DOT airfare report",
                new RowType("tickets", "the quarterly averages of a market", false))
            .signature("carrier_lg")
            .signature("nsmiles", "city1"),
        declare("airline challenge tickets", TICKET)
            .signature("ITIN_ID", "ITIN_FARE", "DESTINATION")
            .signature("ITIN_ID", "ITIN_FARE", "DEST")
            .alias("carrier", "REPORTING_CARRIER")
            .alias("origin_state", "ORIGIN_STATE_ABR")
            .alias("origin_state_name", "ORIGIN_STATE_NM")
            .alias("fare", "ITIN_FARE"),
        declare("DB1B ticket", ITINERARY)
            .signature("ItinID", "ItinFare")
            .signature("ItinFare", "DollarCred")
            .alias("itinerary_id", "ItinID")
            .alias("carrier", "RPCarrier")
            .alias("fare_credible", "DollarCred"),
        declare("DB1B market", MARKET)
            .signature("MktFare")
            .signature("MARKET_FARE")
            .signature("ItinID", "MktID")
            .fallback("destination", "Dest")
            .alias("market_fare", "MktFare")
            .alias("coupons", "MktCoupons", "MARKET_COUPONS"),
        declare("DB1C market", MARKET)
            .signature("MktAmount")
            .fallback("year", "RpYear", "SchFlYear")
            .fallback("quarter", "RpQuarter")
            .fallback("month", "RpMonth", "SchFlMonth")
            .fallback("carrier", "MktCarrier")
            .alias("market_fare", "MktAmount"),
        declare("DB1C ticket", ITINERARY)
            .signature("RpYear", "TotalAmount")
            .signature("PurchaseWindowGroup", "TotalAmount")
            .localAlias("fare", "TotalAmount"));
  }

  private static List<FileLayout.Builder> listAirports() {
    return List.of(
        declare("OurAirports", AIRPORT)
            .signature("iata_code", "iso_country")
            .alias("iata", "iata_code")
            .alias("country", "iso_country")
            .alias("latitude", "latitude_deg")
            .alias("longitude", "longitude_deg"),
        declare("BTS master coordinates", AIRPORT)
            .signature("AIRPORT", "DISPLAY_AIRPORT_NAME")
            .signature("AIRPORT", "AIRPORT_IS_LATEST")
            .localAlias("iata", "AIRPORT")
            .alias("name", "DISPLAY_AIRPORT_NAME")
            .alias("country", "AIRPORT_COUNTRY_CODE_ISO")
            .fallback("country", "AIRPORT_COUNTRY_NAME")
            .alias("municipality", "DISPLAY_AIRPORT_CITY_NAME_FULL")
            .alias("is_closed", "AIRPORT_IS_CLOSED")
            .alias("is_latest", "AIRPORT_IS_LATEST"),
        declare("nycflights13 airports", AIRPORT)
            .signature("faa", "lat", "lon")
            .fallback("iata", "faa")
            .localAlias("elevation_ft", "alt"),
        declare("OpenFlights", AIRPORT)
            .signature("IATA", "ICAO", "Altitude", "DST")
            .localAlias("elevation_ft", "Altitude")
            // Its own type column tells airports from stations, and says nothing of their size.
            .localAlias("type")
            .headerless(
                "\\d+(,[^,]*){3}(,(\\w{3,4}|\\\\N|)){2}(,-?[\\d.]+){3},[^,]*,([A-Z]|\\\\N)(,[^,]*){0,3}",
                "Airport ID,Name,City,Country,IATA,ICAO,Latitude,Longitude,Altitude,Timezone,DST,Tz,Type,Source"),
        declare("Data Expo airports", AIRPORT)
            .signature("iata", "airport", "lat", "long")
            .fallback("name", "airport")
            .fallback("municipality", "city")
            .alias("latitude", "lat")
            .alias("longitude", "long", "lon"));
  }

  private static List<FileLayout.Builder> listReadings() {
    return List.of(
        declare("Sensor Logger metadata", RECORDING_METADATA)
            .signature("device name", "recording time")
            .signature("seconds_elapsed", "text"),
        declare("phyphox metadata", RECORDING_METADATA)
            .signature("event", "experiment time")
            .signature("property", "value"),
        declare("Heterogeneity Activity Recognition", READING)
            .signature("Creation_Time", "Arrival_Time")
            .alias("activity", "gt"),
        declare("Sensor Logger", READING)
            .signature("time", "seconds_elapsed")
            .exclusion("event_time", "Creation_Time")
            .localAlias("event_time", "time")
            .unit("time", "ns"),
        declare("phyphox", READING)
            .signature("Time (s)")
            .exclusion("event_time", "Creation_Time")
            .localAlias("event_time", "Time (s)")
            .fallback("x", listAxisColumns("x"))
            .fallback("y", listAxisColumns("y"))
            .fallback("z", listAxisColumns("z")));
  }

  private static String[] listAxisColumns(String axis) {
    return Stream.of(
            "Acceleration",
            "Accel",
            "Acc",
            "Linear Acceleration",
            "Gyroscope",
            "Gyro",
            "Magnetic field",
            "Gravity")
        .map(sensor -> sensor + axis)
        .toArray(String[]::new);
  }
}
