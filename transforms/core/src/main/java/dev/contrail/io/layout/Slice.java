package dev.contrail.io.layout;

import java.io.Serializable;
import java.util.function.Consumer;

/**
 * A stretch of an input whose guesses are known to hold, so that any worker can read it rightly.
 */
@FunctionalInterface
public interface Slice<T> extends Serializable {
  /** Reads its records, in their order. */
  void forEach(Consumer<T> action);
}
