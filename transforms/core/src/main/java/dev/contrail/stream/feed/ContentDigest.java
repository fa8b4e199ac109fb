package dev.contrail.stream.feed;

import dev.contrail.io.files.Source;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a prefix of a table's decompressed content. Every byte is covered, and the digest can
 * be extended without reading the prefix again.
 *
 * @param blockChecksum a polynomial over the checksums of all complete 4 KB blocks; null if the
 *     digest was migrated from checkpoint format 1, which stored only the fingerprint
 */
public record ContentDigest(Fingerprint fingerprint, @Nullable Long blockChecksum)
    implements Serializable {
  static final ContentDigest EMPTY = new ContentDigest(Fingerprint.NONE, 0L);

  private static final int BLOCK_BYTES = Fingerprint.SAMPLE_BYTES;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  long getLength() {
    return fingerprint.length();
  }

  boolean isPrefixOf(Source source) throws IOException {
    ContentDigest actual = EMPTY.extend(source, getLength());
    return blockChecksum == null ? actual.fingerprint.equals(fingerprint) : equals(actual);
  }

  /** Returns the digest of all of {@code source}, of which this must describe a prefix. */
  ContentDigest extend(Source source) throws IOException {
    return extend(source, Long.MAX_VALUE);
  }

  private ContentDigest extend(Source source, long maxLength) throws IOException {
    if (blockChecksum == null) {
      return EMPTY.extend(source, maxLength);
    }
    long checksum = blockChecksum;
    long head = fingerprint.head();
    // The tail sample can reach into the last complete block, so that block is read again.
    long position = Math.max(0, getLength() / BLOCK_BYTES - 1) * BLOCK_BYTES;
    byte[] previousBlock = {};
    byte[] block = {};
    try (InputStream in = new BufferedInputStream(source.openFrom(position), BUFFER_BYTES)) {
      do {
        previousBlock = block;
        block = in.readNBytes(Math.clamp(maxLength - position, 0, BLOCK_BYTES));
        long blockCrc = Fingerprint.computeChecksum(block);
        head = position == 0 ? blockCrc : head;
        position += block.length;
        if (block.length == BLOCK_BYTES && position > getLength()) {
          checksum = checksum * MULTIPLIER + blockCrc;
        }
      } while (block.length == BLOCK_BYTES);
    }
    CRC32 tail = new CRC32();
    if (previousBlock.length > 0) {
      tail.update(previousBlock, block.length, BLOCK_BYTES - block.length);
    }
    tail.update(block);
    return new ContentDigest(new Fingerprint(position, head, tail.getValue()), checksum);
  }
}
