package dev.contrail.flights;

import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stats.CombineByKey;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The flights with the longest departure delays by any key, the worst first.
 *
 * <p>Flights with no known delay are not ranked, and ties go by carrier, flight number, origin,
 * destination and tail number. Keys and windows are treated as {@link FlightStats} treats them. It
 * holds and shuffles at most the limit of flights for each key and window.
 */
public final class TopDelays<K>
    extends PTransform<PCollection<Flight>, PCollection<KV<K, List<Flight>>>> {
  private static final long serialVersionUID = 1;

  private final SerializableFunction<Flight, K> key;
  private final @Nullable Coder<K> keyCoder;
  private final int limit;

  private TopDelays(SerializableFunction<Flight, K> key, @Nullable Coder<K> keyCoder, int limit) {
    if (limit <= 0) {
      throw new IllegalArgumentException("the limit must be above 0, but is " + limit);
    }
    this.key = key;
    this.keyCoder = keyCoder;
    this.limit = limit;
  }

  /** The ten worst of each key, such as {@code Flight::flightDate}. */
  public static <K> TopDelays<K> by(SerializableFunction<Flight, K> key) {
    return new TopDelays<>(key, null, 10);
  }

  /** As {@link FlightStats#withKeyCoder}. */
  public TopDelays<K> withKeyCoder(Coder<K> coder) {
    return new TopDelays<>(key, coder, limit);
  }

  public TopDelays<K> withLimit(int flights) {
    return new TopDelays<>(key, keyCoder, flights);
  }

  @Override
  public PCollection<KV<K, List<Flight>>> expand(PCollection<Flight> flights) {
    int most = limit;
    CombineFn<Flight, LongestDelays, List<Flight>> worst =
        AccumulatorFn.of(
            () -> new LongestDelays(most),
            LongestDelays::flights,
            ListCoder.of(flights.getCoder()));
    return flights.apply(new CombineByKey<>(key, keyCoder, worst));
  }
}
