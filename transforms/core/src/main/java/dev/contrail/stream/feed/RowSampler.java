package dev.contrail.stream.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contrail.beam.RecordType;
import dev.contrail.io.Destination;
import dev.contrail.io.Rejected;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes records on, samples their hashes, and looks for the rows of an earlier version of the
 * file. Records are compared, not bytes, so an edit is also found if it changes the formatting.
 */
final class RowSampler<T> implements Destination<T> {
  private static final int MAX_SAMPLES = 24;

  private final Destination<T> destination;
  private final Set<Long> earlierHashes;
  private final List<T> samples = new ArrayList<>();
  private @Nullable T lastRecord;
  private long rowCount;
  private long nextSampleIndex;
  private boolean earlierRowFound;

  RowSampler(Destination<T> destination, List<Long> earlierHashes) {
    this.destination = destination;
    this.earlierHashes = Set.copyOf(earlierHashes);
  }

  @Override
  public boolean keep(T record) {
    if (rowCount++ == nextSampleIndex) {
      samples.add(record);
      nextSampleIndex += 1 + nextSampleIndex / 2;
    }
    lastRecord = record;
    if (!earlierRowFound && !earlierHashes.isEmpty()) {
      earlierRowFound = earlierHashes.contains(computeHash(record));
    }
    return destination.keep(record);
  }

  @Override
  public void reject(Rejected row) {
    destination.reject(row);
  }

  boolean hasRows() {
    return rowCount > 0;
  }

  boolean hasEarlierRow() {
    return earlierRowFound;
  }

  /** Returns the hashes of the last row and of rows at geometrically growing indexes. */
  List<Long> getHashes() {
    return Stream.concat(samples.stream(), Stream.ofNullable(lastRecord))
        .map(RowSampler::computeHash)
        .toList();
  }

  /** Returns at most {@link #MAX_SAMPLES} evenly spaced hashes, with the first and the last. */
  static List<Long> mergeHashes(List<Long> older, List<Long> newer) {
    List<Long> all = Stream.concat(older.stream(), newer.stream()).distinct().toList();
    return all.size() <= MAX_SAMPLES
        ? all
        : IntStream.range(0, MAX_SAMPLES)
            .mapToObj(i -> all.get(i * (all.size() - 1) / (MAX_SAMPLES - 1)))
            .toList();
  }

  /** Checkpoints store the result. Nulls are left out, so that adding a column changes no hash. */
  private static long computeHash(Object record) {
    RecordType type = RecordType.of(record.getClass());
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < type.size(); i++) {
      Object value = type.get(record, i);
      if (value != null) {
        text.append(type.name(i)).append('=').append(value).append('\n');
      }
    }
    return UUID.nameUUIDFromBytes(text.toString().getBytes(UTF_8)).getMostSignificantBits();
  }
}
