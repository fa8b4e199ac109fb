package dev.contrail.io.values;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of cleaning one text.
 *
 * @param value null where it is unknown
 */
public record Cell<V>(@Nullable V value, @Nullable Problem problem, @Nullable Clue clue) {
  public static <V> Cell<V> of(V value) {
    return new Cell<>(value, null, null);
  }

  /** A value that the file itself gives as unknown, which is no problem. */
  public static <V> Cell<V> unknown() {
    return new Cell<>(null, null, null);
  }

  /** A value that becomes unknown through this problem. */
  public static <V> Cell<V> lost(Problem problem) {
    return new Cell<>(null, problem, null);
  }

  public Cell<V> with(Problem found) {
    return new Cell<>(value, found, clue);
  }

  public Cell<V> with(@Nullable Clue shown) {
    return new Cell<>(value, problem, shown);
  }

  /** Converts a known value, which is out of range if the conversion gives null. */
  public <W> Cell<W> map(Function<V, @Nullable W> conversion) {
    if (value == null) {
      return new Cell<>(null, problem, clue);
    }
    W converted = conversion.apply(value);
    return new Cell<>(converted, converted == null ? Problem.OUT_OF_RANGE : problem, clue);
  }
}
