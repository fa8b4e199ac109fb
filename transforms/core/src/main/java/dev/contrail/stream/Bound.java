package dev.contrail.stream;

import dev.contrail.io.output.Table;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * What bounds the state of an input: windows that a {@link Watermark} closes.
 *
 * @param delay how far the watermark stays behind the slowest active device
 * @param idleTimeout how long a device counts as active after its last record
 * @param device whose clock a record's time is from
 */
public record Bound<T, A>(
    Duration delay,
    Duration idleTimeout,
    SerializableFunction<T, @Nullable String> device,
    Closer<A> closer)
    implements Serializable {

  /** Takes the windows that end by a time out of an accumulator. */
  @FunctionalInterface
  public interface Closer<A> extends Serializable {
    List<Table<?>> close(A accumulator, long time);
  }
}
