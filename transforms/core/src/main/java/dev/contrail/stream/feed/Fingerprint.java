package dev.contrail.stream.feed;

import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.zip.CRC32;

/** Checksums of the first and the last 4 KB of the first {@code length} bytes of some content. */
public record Fingerprint(long length, long head, long tail) implements Serializable {
  static final Fingerprint NONE = new Fingerprint(0, 0, 0);
  static final int SAMPLE_BYTES = 4096;

  /** Samples the stored bytes of a file, in constant time. */
  static Fingerprint of(String path, long length) throws IOException {
    int sampleLength = (int) Math.min(SAMPLE_BYTES, length);
    try (SeekableByteChannel file = Storage.open(path)) {
      return new Fingerprint(
          length,
          readChecksum(file, 0, sampleLength),
          readChecksum(file, length - sampleLength, sampleLength));
    }
  }

  boolean isPrefixOf(FileFinder.Found file) throws IOException {
    return file.size() >= length && equals(of(file.path(), length));
  }

  private static long readChecksum(SeekableByteChannel file, long offset, int length)
      throws IOException {
    return computeChecksum(Channels.newInputStream(file.position(offset)).readNBytes(length));
  }

  static long computeChecksum(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }
}
