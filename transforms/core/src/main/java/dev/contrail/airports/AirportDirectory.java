package dev.contrail.airports;

import static java.util.Comparator.comparing;

import dev.contrail.io.output.Table;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * The airports by their codes. Where several bear one code, it goes to the largest open one, and
 * among equals to the first by name.
 */
public final class AirportDirectory implements Accumulator<Airport, AirportDirectory> {
  private static final List<String> SIZES =
      List.of("large_airport", "medium_airport", "small_airport");

  static final Comparator<Airport> BEST_CLAIM_FIRST =
      comparing(Airport::isClosed)
          .thenComparingInt(AirportDirectory::sizeRank)
          .thenComparing(Table.by(Airport::name))
          .thenComparing(Airport::toString);

  private final Map<String, Airport> byCode = new HashMap<>();

  public static AccumulatorFn<Airport, AirportDirectory, AirportDirectory> combineFn() {
    return AccumulatorFn.of(AirportDirectory::new);
  }

  /** The directory of some bounded airports, as a side input that every window sees. */
  public static PCollectionView<AirportDirectory> viewOf(PCollection<Airport> airports) {
    if (airports.isBounded() != PCollection.IsBounded.BOUNDED) {
      throw new IllegalArgumentException("the airports must be bounded");
    }
    return airports
        // With an early trigger of the input, a pane would hold only some of the airports.
        .apply(
            Window.<Airport>into(new GlobalWindows())
                .triggering(DefaultTrigger.of())
                .discardingFiredPanes())
        .apply("Directory", Combine.globally(combineFn()).asSingletonView());
  }

  @Override
  public void add(Airport airport) {
    if (airport.iata() != null) {
      byCode.merge(airport.iata(), airport, BinaryOperator.minBy(BEST_CLAIM_FIRST));
    }
  }

  @Override
  public void merge(AirportDirectory other) {
    other.byCode.values().forEach(this::add);
  }

  @Override
  public void pack(Packer out) {
    out.putAll(byCode.values());
  }

  @Override
  public void unpack(Unpacker in) {
    in.getAll(Airport.class, this::add);
  }

  /** The airport of a code; null if the code is unknown or no airport bears it. */
  public @Nullable Airport get(@Nullable String code) {
    return byCode.get(code);
  }

  /** The airports that have a code, in no order. */
  public Collection<Airport> airports() {
    return Collections.unmodifiableCollection(byCode.values());
  }

  private static int sizeRank(Airport airport) {
    int rank = airport.type() == null ? -1 : SIZES.indexOf(airport.type());
    return rank < 0 ? SIZES.size() : rank;
  }
}
