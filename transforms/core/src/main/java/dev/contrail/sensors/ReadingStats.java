package dev.contrail.sensors;

import dev.contrail.stats.CombineByKey;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ReadingSummary} of readings by any key.
 *
 * <p>Readings whose key is unknown form one group with a null key. It works in any windows and
 * triggers, bounded or not, and holds and shuffles one accumulator for each key and window.
 */
public final class ReadingStats<K>
    extends PTransform<PCollection<Reading>, PCollection<KV<K, ReadingSummary>>> {
  private static final long serialVersionUID = 1;

  private final SerializableFunction<Reading, K> key;
  private final @Nullable Coder<K> keyCoder;

  private ReadingStats(SerializableFunction<Reading, K> key, @Nullable Coder<K> keyCoder) {
    this.key = key;
    this.keyCoder = keyCoder;
  }

  /** Groups by a text, number, enum or schema type, such as {@code Reading::user}. */
  public static <K> ReadingStats<K> by(SerializableFunction<Reading, K> key) {
    return new ReadingStats<>(key, null);
  }

  /** One summary for each window that has a reading. */
  public static PTransform<PCollection<Reading>, PCollection<ReadingSummary>> total() {
    return Combine.globally(ReadingMeasures.combineFn()).withoutDefaults();
  }

  /** Gives the coder of a key of any other type. */
  public ReadingStats<K> withKeyCoder(Coder<K> coder) {
    return new ReadingStats<>(key, coder);
  }

  @Override
  public PCollection<KV<K, ReadingSummary>> expand(PCollection<Reading> readings) {
    return readings.apply(new CombineByKey<>(key, keyCoder, ReadingMeasures.combineFn()));
  }
}
