package dev.contrail.io.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ChecksumInputStream;

/**
 * An entry of a zip. It knows where its bytes lie, so that the zip's directory is read once, and
 * not again for each entry.
 *
 * @param method the code of its compression
 */
record Zipped(String name, long size, long offset, long storedSize, int method, long checksum)
    implements Entry {
  private static final int MOST_ENTRIES = 10_000;
  private static final int BUFFER = 1 << 16;
  private static final int ZSTD = 93;

  /** The records that end a zip, with the longest comment. */
  private static final int END_BYTES = 56 + 20 + 22 + 0xFFFF;

  static boolean isZip(FileFinder.Found file) throws IOException {
    try (InputStream in = file.range(0, file.size())) {
      byte[] magic = in.readNBytes(30);
      return ZipArchiveInputStream.matches(magic, magic.length);
    }
  }

  /** The entries of a zip that are no folders, by name. */
  static List<Zipped> in(FileFinder.Found file) throws IOException {
    // The library holds the whole directory, so its size is asked first.
    requireFew(declaredEntries(file));
    Map<String, Zipped> entries = new TreeMap<>();
    for (ZipArchiveEntry entry : directory(file)) {
      if (entry.getGeneralPurposeBit().usesEncryption()) {
        throw new IOException("the zip is encrypted; unpack it");
      }
      if (!entry.isDirectory() && entries.put(entry.getName(), of(entry)) != null) {
        throw new IOException("it holds two entries named " + entry.getName());
      }
    }
    requireFew(entries.size());
    return new ArrayList<>(entries.values());
  }

  private static Zipped of(ZipArchiveEntry entry) {
    return new Zipped(
        entry.getName(),
        entry.getSize(),
        entry.getDataOffset(),
        entry.getCompressedSize(),
        entry.getMethod(),
        entry.getCrc());
  }

  private static List<ZipArchiveEntry> directory(FileFinder.Found file) throws IOException {
    try (ZipFile zip = ZipFile.builder().setSeekableByteChannel(file.open()).get()) {
      return Collections.list(zip.getEntries());
    } catch (IOException e) {
      throw StorageException.findIn(e)
          .orElseGet(() -> new IOException("the zip is damaged or cut short", e));
    }
  }

  /** The count in the zip's end record, or in that of Zip64 if it does not fit there. */
  private static long declaredEntries(FileFinder.Found file) throws IOException {
    byte[] bytes;
    try (InputStream in = file.range(Math.max(0, file.size() - END_BYTES), file.size())) {
      bytes = in.readAllBytes();
    }
    String text = new String(bytes, ISO_8859_1);
    ByteBuffer numbers = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int end = text.lastIndexOf("PK\5\6", bytes.length - 22);
    int wideEnd = text.lastIndexOf("PK\6\6", end - 56);
    int count = end < 0 ? 0 : numbers.getChar(end + 10);
    return count == 0xFFFF && wideEnd >= 0 ? numbers.getLong(wideEnd + 32) : count;
  }

  private static void requireFew(long entries) throws IOException {
    if (entries > MOST_ENTRIES) {
      throw new IOException(
          "it has " + entries + " entries, more than the limit of " + MOST_ENTRIES + "; unpack it");
    }
  }

  /** It gives no more than its size, and fails at its end if a byte was changed. */
  @Override
  public InputStream open(FileFinder.Found file) throws IOException {
    InputStream stored = new BufferedInputStream(file.range(offset, offset + storedSize), BUFFER);
    try {
      return ChecksumInputStream.builder()
          .setInputStream(
              BoundedInputStream.builder().setInputStream(inflated(stored)).setMaxCount(size).get())
          .setChecksum(new CRC32())
          .setExpectedChecksumValue(checksum)
          .setCountThreshold(-1)
          .get();
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  private InputStream inflated(InputStream stored) throws IOException {
    if (method == ZipMethod.DEFLATED.getCode()) {
      DeflateParameters bare = new DeflateParameters();
      bare.setWithZlibHeader(false);
      return new DeflateCompressorInputStream(stored, bare);
    } else if (method == ZipMethod.ENHANCED_DEFLATED.getCode()) {
      return new Deflate64CompressorInputStream(stored);
    } else if (method == ZipMethod.BZIP2.getCode()) {
      return new BZip2CompressorInputStream(stored);
    } else if (method == ZSTD) {
      return new ZstdCompressorInputStream(stored);
    } else if (method != ZipMethod.STORED.getCode()) {
      throw new IOException(name + " is not compressed with deflate, bzip2 or zstd; unpack it");
    }
    return stored;
  }
}
