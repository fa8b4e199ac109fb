package dev.contrail.io.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One table: a file, an entry of a zip or a sheet of a workbook, compressed or not. Whatever its
 * text is stored as, it opens as UTF-8 with no byte-order mark.
 *
 * @param entry null for a file of its own
 * @param compression the name of its codec in Commons Compress, or null
 * @param markLength the bytes of its byte-order mark
 */
public record Source(
    FileFinder.Found file,
    @Nullable Entry entry,
    @Nullable String compression,
    String encoding,
    int markLength)
    implements Serializable {

  private static final int START_BYTES = 256;
  private static final Set<String> CODECS =
      Set.of(
          CompressorStreamFactory.GZIP,
          CompressorStreamFactory.BZIP2,
          CompressorStreamFactory.ZSTANDARD);

  /**
   * The sources that a file holds: itself, the visible entries of a zip, or a workbook's sheets.
   */
  public static List<Source> in(FileFinder.Found file, String encoding) throws IOException {
    if (!Zipped.isZip(file)) {
      return List.of(inspect(file, null, encoding));
    }
    List<Zipped> entries = Zipped.in(file);
    if (Sheet.areIn(entries)) {
      return Sheet.in(file, entries).stream()
          .map(sheet -> new Source(file, sheet, null, UTF_8.name(), 0))
          .toList();
    }
    List<Source> sources = new ArrayList<>();
    for (Zipped entry : entries) {
      if (!FileFinder.isHidden(entry.name().replaceFirst("^\\./", ""))) {
        sources.add(inspect(file, entry, encoding));
      }
    }
    return List.copyOf(sources);
  }

  private static Source inspect(FileFinder.Found file, @Nullable Entry entry, String encoding)
      throws IOException {
    String compression;
    try (InputStream in = new Source(file, entry, null, encoding, 0).stored(n -> {})) {
      compression = compression(new ByteArrayInputStream(in.readNBytes(12)));
    }
    Source unmarked = new Source(file, entry, compression, encoding, 0);
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(unmarked.inflated(n -> {}))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      ByteOrderMark mark = in.getBOM();
      return mark == null
          ? unmarked
          : new Source(file, entry, compression, mark.getCharsetName(), mark.length());
    }
  }

  private static @Nullable String compression(InputStream start) {
    try {
      String codec = CompressorStreamFactory.detect(start);
      return CODECS.contains(codec) ? codec : null;
    } catch (CompressorException _) {
      return null;
    }
  }

  /** The name that reports give it. */
  public String name() {
    return entry == null ? file.path() : file.path() + "!" + entry.name();
  }

  /** Its bytes as stored; for an entry, once taken out. */
  public long size() {
    return entry == null ? file.size() : entry.size();
  }

  /** Whether {@link #openLines} works: its text lies in the file byte for byte. */
  public boolean isSplittable() {
    return !isArchived() && isUtf8();
  }

  /** Whether it is compressed or in a zip, and so shows if it was cut short. */
  public boolean isArchived() {
    return entry != null || compression != null;
  }

  /** The bytes of its text, or an estimate if it is compressed. */
  public long textSize() {
    return compression == null ? size() - markLength : size() * 6;
  }

  /** Opens the whole text, and tells {@code progress} of the stored bytes as they are read. */
  public InputStream open(LongConsumer progress) throws IOException {
    return open(progress, false);
  }

  /** The same, but if {@code exact} it fails at bytes that another encoding than UTF-8 lacks. */
  public InputStream open(LongConsumer progress, boolean exact) throws IOException {
    InputStream in = inflated(progress);
    in.skipNBytes(markLength);
    if (isUtf8()) {
      return in;
    }
    Charset charset = Charset.forName(encoding);
    Reader text =
        exact
            ? new InputStreamReader(in, charset.newDecoder())
            : new InputStreamReader(in, charset);
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }

  /** Its first bytes, which need not be text. */
  public byte[] start() throws IOException {
    try (InputStream in = inflated(bytes -> {})) {
      return in.readNBytes(START_BYTES);
    }
  }

  /** Opens its bytes for reading in any order. An archived one is unpacked to a temporary file. */
  public SeekableByteChannel openSeekable() throws IOException {
    if (!isArchived()) {
      return file.open();
    }
    SeekableByteChannel copy =
        Files.newByteChannel(
            Files.createTempFile("contrail-", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try (InputStream in = inflated(bytes -> {})) {
      in.transferTo(Channels.newOutputStream(copy));
      return copy.position(0);
    } catch (IOException e) {
      copy.close();
      throw e;
    }
  }

  /**
   * Opens the lines that start in {@code [from, to)} of the text. Ranges that meet share no byte
   * and miss none.
   */
  public InputStream openLines(long from, long to, LongConsumer progress) throws IOException {
    SeekableByteChannel channel = file.open();
    long start = lineStart(channel, markLength + from);
    long end = lineStart(channel, markLength + Math.min(to, textSize()));
    return counted(Storage.range(channel, start, end), progress);
  }

  /** Opens the text from this byte of it on. */
  public InputStream openFrom(long offset) throws IOException {
    if (isSplittable()) {
      return file.range(markLength + offset, file.size());
    }
    InputStream text = open(bytes -> {});
    try {
      text.skipNBytes(offset);
      return text;
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  private long lineStart(SeekableByteChannel channel, long position) throws IOException {
    if (position == markLength) {
      return position;
    }
    InputStream in =
        new BufferedInputStream(Channels.newInputStream(channel.position(position - 1)));
    int previous = in.read();
    for (long at = position; at < file.size(); at++) {
      int next = in.read();
      if (previous == '\n' || (previous == '\r' && next != '\n')) {
        return at;
      }
      previous = next;
    }
    return file.size();
  }

  private boolean isUtf8() {
    return Charset.forName(encoding).equals(UTF_8);
  }

  private InputStream inflated(LongConsumer progress) throws IOException {
    InputStream stored = stored(progress);
    return compression == null ? stored : new DecompressingStream(compression, stored);
  }

  private InputStream stored(LongConsumer progress) throws IOException {
    return counted(entry == null ? file.range(0, file.size()) : entry.open(file), progress);
  }

  private static InputStream counted(InputStream in, LongConsumer progress) {
    return new ProxyInputStream(in) {
      @Override
      protected void afterRead(int count) {
        progress.accept(Math.max(count, 0));
      }
    };
  }
}
