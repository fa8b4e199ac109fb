package dev.contrail.stats;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.contrail.airports.Airport;
import dev.contrail.airports.AirportDirectory;
import dev.contrail.airports.AirportTables;
import dev.contrail.flights.Flight;
import dev.contrail.flights.FlightRollup;
import dev.contrail.flights.FlightRules;
import dev.contrail.flights.FlightTables;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.Table;
import dev.contrail.io.output.TableFiles;
import dev.contrail.routes.Assumption;
import dev.contrail.routes.FareRollup;
import dev.contrail.routes.Network;
import dev.contrail.routes.RouteModel;
import dev.contrail.routes.RouteTables;
import dev.contrail.routes.TrafficRollup;
import dev.contrail.tickets.Ticket;
import dev.contrail.tickets.TicketRollup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.util.CoderUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However records are shared out, encoded and merged, each accumulator gives one answer. */
class MergeOrderTest {
  @TempDir Path scratch;

  @Test
  void flights() throws Exception {
    assertOneAnswer(
        FlightRollup.combineFn(FlightRules.DEFAULT), FlightTables::of, MergeOrderTest::flight);
  }

  @Test
  void tickets() throws Exception {
    assertOneAnswer(TicketRollup.combineFn(), TicketRollup::tables, MergeOrderTest::ticket);
  }

  @Test
  void routes() throws Exception {
    RouteModel model =
        RouteModel.DEFAULT.with(Assumption.MIN_FARE, 15).with(Assumption.MIN_TICKETS, 2);
    AirportDirectory airports =
        AirportDirectory.combineFn()
            .apply(
                Stream.of("AAA", "BBB", "CCC")
                    .map(code ->
                        new Airport(code, null, "large_airport", "US", null, null, null, null))
                    .toList());
    Random random = new Random(1);
    TrafficRollup flights =
        TrafficRollup.combineFn(model)
            .apply(Stream.generate(() -> flight(random)).limit(200).toList());
    FareRollup tickets =
        FareRollup.combineFn(model)
            .apply(Stream.generate(() -> ticket(random)).limit(200).toList());
    assertOneAnswer(
        TrafficRollup.combineFn(model),
        side -> new RouteTables(new Network(side, tickets, airports), model).tables(),
        MergeOrderTest::flight);
    assertOneAnswer(
        FareRollup.combineFn(model),
        side -> new RouteTables(new Network(flights, side, airports), model).tables(),
        MergeOrderTest::ticket);
  }

  @Test
  void airports() throws Exception {
    assertOneAnswer(
        AirportDirectory.combineFn(),
        directory -> AirportTables.of(directory, Map.of("AAA", 1L, "ZZZ", 2L)),
        r ->
            new Airport(
                code(r),
                code(r),
                oneOf(r, "closed", "large_airport", "heliport"),
                "US",
                null,
                number(r),
                null,
                null));
  }

  private <T, A> void assertOneAnswer(
      CombineFn<T, A, A> fn, Function<A, List<Table<?>>> tables, Function<Random, T> record)
      throws Exception {
    Coder<A> coder = fn.getAccumulatorCoder(CoderRegistry.createDefault(), null);
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      List<T> records =
          new ArrayList<>(
              Stream.generate(() -> record.apply(random)).limit(random.nextInt(300)).toList());
      String expected = render(tables.apply(fn.apply(records)));

      Collections.shuffle(records, random);
      List<A> parts =
          new ArrayList<>(
              Stream.generate(fn::createAccumulator).limit(1 + random.nextInt(12)).toList());
      records.forEach(r -> fn.addInput(parts.get(random.nextInt(parts.size())), r));
      while (parts.size() > 1) {
        A into = CoderUtils.clone(coder, parts.remove(random.nextInt(parts.size())));
        A other = parts.remove(random.nextInt(parts.size()));
        String before = render(tables.apply(other));
        parts.add(fn.mergeAccumulators(List.of(into, other)));
        assertThat("a merge changes only its first", render(tables.apply(other)), is(before));
      }
      assertThat("seed " + seed, render(tables.apply(parts.getFirst())), is(expected));
    }
  }

  private String render(List<Table<?>> tables) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Table<?> table : tables) {
      TableFiles.write(table, scratch.toString(), Format.CSV);
      text.append(Files.readString(scratch.resolve(table.name() + ".csv")));
    }
    return text.toString();
  }

  private static Flight flight(Random r) {
    return new Flight(
        oneOf(r, LocalDate.of(2019, 1, 31), LocalDate.of(2019, 2, 1)),
        code(r),
        code(r),
        code(r),
        code(r),
        code(r),
        code(r),
        oneOf(r, 0, 23),
        number(r),
        number(r),
        flag(r),
        oneOf(r, "A", "C", "X"),
        flag(r),
        number(r),
        number(r),
        number(r),
        number(r),
        number(r),
        number(r),
        number(r),
        number(r),
        number(r),
        number(r));
  }

  private static Ticket ticket(Random r) {
    return new Ticket(
        null, null, null, null, code(r), null, code(r), null, code(r), flag(r), number(r),
        number(r), flag(r));
  }

  private static String code(Random random) {
    return oneOf(random, "AAA", "BBB", "CCC");
  }

  private static Boolean flag(Random random) {
    return oneOf(random, true, false, false);
  }

  /** Quarters add up exactly, so any difference is a fault and not rounding. */
  private static Double number(Random random) {
    return oneOf(random, -3.0, 0.0, 0.25, 15.0, 15.5, 90.0);
  }

  /** One of these, or unknown. */
  @SafeVarargs
  private static <V> V oneOf(Random random, V... values) {
    int index = random.nextInt(values.length + 1);
    return index == values.length ? null : values[index];
  }
}
