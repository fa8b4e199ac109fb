package dev.contrail.tickets;

import dev.contrail.stats.CombineByKey;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The {@link TicketSummary} of tickets by any key.
 *
 * <p>Tickets whose key is unknown form one group with a null key. It works in any windows and
 * triggers, bounded or not, and holds and shuffles one small accumulator for each key and window.
 */
public final class TicketStats<K>
    extends PTransform<PCollection<Ticket>, PCollection<KV<K, TicketSummary>>> {
  private static final long serialVersionUID = 1;

  private final SerializableFunction<Ticket, K> key;
  private final @Nullable Coder<K> keyCoder;

  private TicketStats(SerializableFunction<Ticket, K> key, @Nullable Coder<K> keyCoder) {
    this.key = key;
    this.keyCoder = keyCoder;
  }

  /** Groups by a text, number, date, enum or schema type, such as {@code Ticket::route}. */
  public static <K> TicketStats<K> by(SerializableFunction<Ticket, K> key) {
    return new TicketStats<>(key, null);
  }

  /** Gives the coder of a key of any other type. */
  public TicketStats<K> withKeyCoder(Coder<K> coder) {
    return new TicketStats<>(key, coder);
  }

  @Override
  public PCollection<KV<K, TicketSummary>> expand(PCollection<Ticket> tickets) {
    return tickets.apply(new CombineByKey<>(key, keyCoder, TicketMeasures.combineFn()));
  }
}
