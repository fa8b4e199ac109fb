package dev.contrail.io.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Decompresses the concatenated members of a file. Zero bytes after a gzip or bzip2 member are
 * block padding, and are skipped. Any other trailing data fails: it may be a corrupt member.
 */
final class DecompressingStream extends InputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  private final CompressorStreamFactory factory =
      new CompressorStreamFactory(/* decompressUntilEOF= */ false);
  private final String codec;
  private final InputStream compressed;
  private InputStream member = InputStream.nullInputStream();
  private boolean started;

  /** {@code codec} is a name in {@link CompressorStreamFactory}. */
  DecompressingStream(String codec, InputStream compressed) {
    this.codec = codec;
    this.compressed = new BufferedInputStream(compressed, BUFFER_BYTES);
  }

  @Override
  public int read() throws IOException {
    byte[] single = new byte[1];
    return readNBytes(single, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(single[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    int count = member.read(bytes, offset, length);
    while (count < 0 && skipPadding()) {
      openMember();
      count = member.read(bytes, offset, length);
    }
    return count;
  }

  /** Returns whether any data follows the padding. */
  private boolean skipPadding() throws IOException {
    int next;
    do {
      compressed.mark(1);
      next = compressed.read();
    } while (next == 0);
    compressed.reset();
    return next > 0;
  }

  private void openMember() throws IOException {
    member.close();
    try {
      member = factory.createCompressorInputStream(codec, CloseShieldInputStream.wrap(compressed));
      started = true;
    } catch (CompressorException e) {
      // It is no IOException in the older version of the library that Spark brings.
      String reason =
          started
              ? "the archive is damaged: the data after a complete " + codec + " member is invalid"
              : "the archive is damaged or cut short";
      throw StorageException.findIn(e).orElseGet(() -> new IOException(reason, e));
    }
  }

  @Override
  public void close() throws IOException {
    try (compressed) {
      member.close();
    }
  }
}
