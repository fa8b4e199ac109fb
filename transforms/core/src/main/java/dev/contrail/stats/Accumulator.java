package dev.contrail.stats;

/**
 * A measure in plain Java. Its result must not depend on the order of the records, nor on how they
 * are shared among accumulators that are then merged.
 *
 * @param <T> the records
 * @param <A> the class itself
 */
public interface Accumulator<T, A extends Accumulator<T, A>> {
  void add(T record);

  /** Adds all that another has seen. Leaves that one unchanged, and shares nothing mutable. */
  void merge(A other);

  /** Writes what it has seen. Its settings need no writing, as its factory has them. */
  void pack(Packer out);

  /** Takes on what {@link #pack} wrote. It is called only on a new accumulator. */
  void unpack(Unpacker in);
}
