package dev.contrail.stream;

import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Format;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.output.TableFiles;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.PackedRows;
import dev.contrail.stats.Packer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * A table that only grows, as parts in the checkpoint folder that never change, and the rows since.
 *
 * @param table its folder in the output, such as {@code closed/tumbling}
 * @param parts the names of its files
 * @param tail the rows that are in no part yet, as {@link PackedRows}
 */
@SuppressWarnings("ArrayRecordComponent") // It is never changed or compared.
public record Journal(String table, List<Column> columns, List<String> parts, byte[] tail)
    implements Serializable {
  private static final int PART_BYTES = 1 << 21;

  /** Adds to a journal. A part that no checkpoint comes to list is never seen. */
  static final class Writer {
    private final CheckpointFolder folder;
    private final long trigger;
    private final Journal start;
    private final List<String> parts = new ArrayList<>();
    private Packer tail = new Packer();

    Writer(CheckpointFolder folder, long trigger, Journal start) {
      this.folder = folder;
      this.trigger = trigger;
      this.start = start;
      addAll(start);
    }

    void add(List<@Nullable Object> row) {
      add(row.toArray());
    }

    void add(@Nullable Object[] row) {
      PackedRows.pack(tail, start.columns, row);
      sealIfFull();
    }

    /** The rows that it has stay before the new ones. */
    void addAll(Journal other) {
      if (!other.parts.isEmpty()) {
        seal();
      }
      parts.addAll(other.parts);
      tail.append(other.tail);
      sealIfFull();
    }

    private void sealIfFull() {
      if (tail.size() >= PART_BYTES) {
        seal();
      }
    }

    /** Makes a part of the rows that are in none. */
    private void seal() {
      if (tail.size() == 0) {
        return;
      }
      String name = createPartName(trigger);
      Format format = folder.format();
      try {
        if (format == null) {
          try (OutputStream out = Storage.create(folder.part(start.table + "/" + name))) {
            out.write(tail.toBytes());
          }
        } else {
          name = TableFiles.name(name, format);
          writeTails(List.of(journal()), folder.part(start.table + "/" + name), format);
        }
        DurableCommit.syncFiles(List.of(folder.part(start.table + "/" + name)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      parts.add(name);
      tail = new Packer();
    }

    Journal journal() {
      return new Journal(start.table, start.columns, List.copyOf(parts), tail.toBytes());
    }
  }

  static String createPartName(long trigger) {
    return String.format(
        Locale.ROOT, "part-%09d-%x", trigger, ThreadLocalRandom.current().nextLong());
  }

  static Journal empty(String table, List<Column> columns) {
    return new Journal(table, columns, List.of(), new byte[0]);
  }

  /** Writes the rows that some journals of one table have in no part, as one file. */
  public static void writeTails(List<Journal> journals, String path, Format format)
      throws IOException {
    try (RowWriter writer = TableFiles.writer(path, journals.getFirst().columns, format)) {
      for (Journal journal : journals) {
        PackedRows.unpack(journal.tail, journal.columns, writer::write);
      }
    }
  }

  /**
   * The rows of one of its parts in a folder that keeps them packed; for the part after the last,
   * those of its tail.
   */
  public Slice<@Nullable Object[]> rows(int part, CheckpointFolder folder) {
    return action ->
        Uncheck.run(() -> {
          ByteArrayOutputStream packed = new ByteArrayOutputStream();
          if (part < parts.size()) {
            Storage.copy(folder.part(table + "/" + parts.get(part)), packed);
          } else {
            packed.write(tail);
          }
          PackedRows.unpack(packed.toByteArray(), columns, action::accept);
        });
  }

  /** All its rows, in such a folder. */
  public Slice<@Nullable Object[]> rows(CheckpointFolder folder) {
    return action ->
        IntStream.rangeClosed(0, parts.size()).forEach(part -> rows(part, folder).forEach(action));
  }

  /** The paths of its parts, from the output folder. */
  public List<String> paths() {
    return parts.stream().map(part -> table + "/" + part).toList();
  }
}
