package dev.contrail.stream.feed;

import dev.contrail.io.files.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** Finds the values whose content may be a prefix of a table's, with one read of its first 4 KB. */
final class ContentIndex<V> {
  /** By the length of the head sample, and then by its checksum. */
  private final SortedMap<Integer, Map<Long, List<V>>> values = new TreeMap<>();

  static byte[] readHead(Source source) throws IOException {
    try (InputStream in = source.openFrom(0)) {
      return in.readNBytes(Fingerprint.SAMPLE_BYTES);
    }
  }

  void add(ContentDigest digest, V value) {
    add(
        (int) Math.min(Fingerprint.SAMPLE_BYTES, digest.getLength()),
        digest.fingerprint().head(),
        value);
  }

  void add(byte[] head, V value) {
    add(head.length, Fingerprint.computeChecksum(head), value);
  }

  private void add(int headLength, long headChecksum, V value) {
    if (headLength > 0) {
      values
          .computeIfAbsent(headLength, _ -> new HashMap<>())
          .computeIfAbsent(headChecksum, _ -> new ArrayList<>())
          .add(value);
    }
  }

  /** Returns the values whose head sample is a prefix of {@code head}. */
  List<V> findCandidates(byte[] head) {
    List<V> candidates = new ArrayList<>();
    CRC32 checksum = new CRC32();
    int position = 0;
    for (Map.Entry<Integer, Map<Long, List<V>>> sample :
        values.headMap(head.length + 1).entrySet()) {
      checksum.update(head, position, sample.getKey() - position);
      position = sample.getKey();
      candidates.addAll(sample.getValue().getOrDefault(checksum.getValue(), List.of()));
    }
    return candidates;
  }
}
