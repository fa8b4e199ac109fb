package dev.contrail.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.contrail.io.files.Storage;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Field;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.values.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.KV;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes and compares the fingerprints of rows: 128 bits of the SHA-256 of a row's named columns,
 * in the order of their names, so that equal rows match across files whose columns are reordered.
 */
final class Fingerprints implements RowSink {
  /** A fingerprint, then the task's id and the row's number in it. */
  private static final int ENTRY_BYTES = 24;

  private static final int ENTRIES_PER_FILE = 1 << 20;

  /** The entries of one partition in one file. */
  record Block(String path, long offset, int length) implements Serializable {}

  private final Task task;
  private final String folder;
  private final Consumer<KV<Integer, Block>> blocks;
  private final List<ByteArrayOutputStream> buffers;

  private final MessageDigest sha256 = createSha256();
  private List<Integer> columns = List.of();
  private byte[] header = {};
  private @Nullable Binding binding;
  private int rows;

  Fingerprints(Task task, int partitions, String folder, Consumer<KV<Integer, Block>> blocks) {
    this.task = task;
    this.folder = folder;
    this.blocks = blocks;
    this.buffers =
        new ArrayList<>(Stream.generate(ByteArrayOutputStream::new).limit(partitions).toList());
  }

  void write(Layout<?> layout) {
    for (Part part : task.parts()) {
      part.read(layout, this);
    }
    flush();
  }

  @Override
  public boolean wantsRaw() {
    return true;
  }

  private void bind(Binding next) {
    binding = next;
    List<String> names = next.columns().stream().map(Field::normalize).toList();
    columns =
        IntStream.range(0, names.size())
            .filter(column -> !names.get(column).isEmpty())
            .boxed()
            .sorted(comparing(names::get))
            .toList();
    header = sha256.digest(columns.stream().map(names::get).collect(joining("\n")).getBytes(UTF_8));
  }

  @Override
  public void accept(long line, CleanRow row) {
    if (row.binding() != binding) {
      bind(row.binding());
    }
    RawRow raw = requireNonNull(row.raw());
    StringBuilder text = new StringBuilder(256);
    for (int column : columns) {
      String value = Texts.trim(raw.text(column));
      text.append(value.length()).append(':').append(value);
    }
    sha256.update(header);
    ByteBuffer entry = ByteBuffer.wrap(sha256.digest(text.toString().getBytes(UTF_8)));
    entry.putInt(16, task.id()).putInt(20, rows);
    buffers
        .get(Math.floorMod(entry.getLong(8), buffers.size()))
        .write(entry.array(), 0, ENTRY_BYTES);
    rows = Math.incrementExact(rows);
    if (rows % ENTRIES_PER_FILE == 0) {
      flush();
    }
  }

  @Override
  public void reject(long line, String reason, String text) {}

  private void flush() {
    // A new name each time, so that two attempts at one task never write the same file.
    String path = folder + "/" + UUID.randomUUID();
    List<KV<Integer, Block>> written = new ArrayList<>();
    try (OutputStream out = Storage.create(path)) {
      long offset = 0;
      for (int partition = 0; partition < buffers.size(); partition++) {
        ByteArrayOutputStream buffer = buffers.set(partition, new ByteArrayOutputStream());
        if (buffer.size() > 0) {
          buffer.writeTo(out);
          written.add(KV.of(partition, new Block(path, offset, buffer.size())));
          offset += buffer.size();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    written.forEach(blocks);
  }

  /** The rows of one partition that repeat an earlier row, by task. */
  static Map<Integer, IntStream.Builder> repeats(Iterable<Block> partition) throws IOException {
    Map<UUID, Long> firstPlace = new HashMap<>();
    Map<Integer, IntStream.Builder> repeats = new HashMap<>();
    for (Block block : partition) {
      ByteBuffer entries = read(block);
      while (entries.hasRemaining()) {
        firstPlace.merge(
            new UUID(entries.getLong(), entries.getLong()),
            entries.getLong(),
            (one, other) -> {
              long later = Math.max(one, other);
              repeats
                  .computeIfAbsent((int) (later >> 32), id -> IntStream.builder())
                  .add((int) later);
              return Math.min(one, other);
            });
      }
    }
    return repeats;
  }

  private static ByteBuffer read(Block block) throws IOException {
    try (SeekableByteChannel channel = Storage.open(block.path())) {
      ByteBuffer entries = ByteBuffer.allocate(block.length());
      IOUtils.readFully(channel.position(block.offset()), entries);
      return entries.flip();
    }
  }

  static MessageDigest createSha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
