package dev.contrail.flights;

import dev.contrail.stats.CombineByKey;
import java.time.Duration;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The {@link FlightSummary} of flights by any key.
 *
 * <p>Flights whose key is unknown form one group with a null key, so the groups add up to the
 * input. It works in any windows and triggers, bounded or not, and holds and shuffles one small
 * accumulator for each key and window.
 */
public final class FlightStats<K>
    extends PTransform<PCollection<Flight>, PCollection<KV<K, FlightSummary>>> {
  private static final long serialVersionUID = 1;

  private final SerializableFunction<Flight, K> key;
  private final @Nullable Coder<K> keyCoder;
  private final FlightRules rules;

  private FlightStats(
      SerializableFunction<Flight, K> key, @Nullable Coder<K> keyCoder, FlightRules rules) {
    this.key = key;
    this.keyCoder = keyCoder;
    this.rules = rules;
  }

  /** Groups by a text, number, date, enum or schema type, such as {@code Flight::carrier}. */
  public static <K> FlightStats<K> by(SerializableFunction<Flight, K> key) {
    return new FlightStats<>(key, null, FlightRules.DEFAULT);
  }

  /** Gives the coder of a key of any other type. */
  public FlightStats<K> withKeyCoder(Coder<K> coder) {
    return new FlightStats<>(key, coder, rules);
  }

  /** Counts a flight as delayed if it leaves later than this. The default is 15 minutes. */
  public FlightStats<K> withDelayThreshold(Duration threshold) {
    double minutes = threshold.toMillis() / 60_000.0;
    return new FlightStats<>(key, keyCoder, new FlightRules(minutes, rules.seats()));
  }

  /** Sets the seats of every aircraft. The default is 200. */
  public FlightStats<K> withSeats(int seats) {
    return new FlightStats<>(key, keyCoder, new FlightRules(rules.delayThreshold(), seats));
  }

  @Override
  public PCollection<KV<K, FlightSummary>> expand(PCollection<Flight> flights) {
    return flights.apply(new CombineByKey<>(key, keyCoder, FlightMeasures.combineFn(rules)));
  }
}
