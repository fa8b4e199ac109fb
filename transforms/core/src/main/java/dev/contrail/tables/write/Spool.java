package dev.contrail.tables.write;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.files.Storage;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.PackedRows;
import dev.contrail.stats.Packer;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows by a key, keeping their order within each. What memory cannot hold waits in a file.
 */
final class Spool implements Closeable {
  private static final int MOST_BYTES = 16 << 20;

  private record Block(long offset, int length) {}

  private static final class Queue {
    final List<Block> spilled = new ArrayList<>();
    Packer rest = new Packer();
  }

  private final List<Column> columns;
  private final String path;
  private final Map<String, Queue> queues = new HashMap<>();
  private @Nullable OutputStream file;
  private long fileSize;
  private int held;

  Spool(List<Column> columns, String path) {
    this.columns = columns;
    this.path = path;
  }

  void add(String key, @Nullable Object[] row) throws IOException {
    Packer rest = queues.computeIfAbsent(key, k -> new Queue()).rest;
    int before = rest.size();
    PackedRows.pack(rest, columns, row);
    held += rest.size() - before;
    if (held > MOST_BYTES) {
      spill();
    }
  }

  private void spill() throws IOException {
    if (file == null) {
      file = new BufferedOutputStream(Storage.create(path));
    }
    for (Queue queue : queues.values()) {
      if (queue.rest.size() > 0) {
        file.write(queue.rest.toBytes());
        queue.spilled.add(new Block(fileSize, queue.rest.size()));
        fileSize += queue.rest.size();
        queue.rest = new Packer();
      }
    }
    held = 0;
  }

  /** The keys, in their order. No row may be added after this. */
  List<String> keys() throws IOException {
    endFile();
    return queues.keySet().stream().sorted().toList();
  }

  /** Hands on the rows of a key, and forgets them. */
  void drain(String key, IOConsumer<@Nullable Object[]> action) throws IOException {
    Queue queue = requireNonNull(queues.remove(key));
    if (!queue.spilled.isEmpty()) {
      try (SeekableByteChannel in = Storage.open(path)) {
        for (Block block : queue.spilled) {
          ByteBuffer bytes = ByteBuffer.allocate(block.length());
          IOUtils.readFully(in.position(block.offset()), bytes);
          PackedRows.unpack(bytes.array(), columns, action);
        }
      }
    }
    PackedRows.unpack(queue.rest.toBytes(), columns, action);
  }

  private void endFile() throws IOException {
    OutputStream open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public void close() throws IOException {
    endFile();
    if (fileSize > 0) {
      Storage.delete(path);
    }
  }
}
