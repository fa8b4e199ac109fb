package dev.contrail.tables.write;

import dev.contrail.io.files.Partitions;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Values;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one worker's rows as {@link Staged} files: one, or one for each partition. Only one is
 * open at a time, so the rows of partitions wait in a {@link Spool}.
 */
public final class Stager implements Consumer<@Nullable Object[]>, Closeable {
  static final int MOST_PARTITIONS = 10_000;

  private final Save save;
  private final Arrangement layout;
  private final int order;
  private final int[] places;
  private final int[] keyPlaces;

  /** The type of each value that must be cast, and null for the others. */
  private final @Nullable ColumnType[] casts;

  private final @Nullable Object[] stored;
  private final Map<List<@Nullable Object>, String> folders = new HashMap<>();
  private final List<Staged> staged = new ArrayList<>();
  private final Spool spool;
  private @Nullable RowWriter writer;
  private String path = "";
  private long rows;

  Stager(Save save, Arrangement layout, int order) {
    this.save = save;
    this.layout = layout;
    this.order = order;
    this.places = layout.places(layout.stored());
    this.keyPlaces = layout.places(layout.keys());
    this.stored = new Object[places.length];
    this.casts = new ColumnType[places.length];
    this.spool = new Spool(layout.stored(), save.newFile());
    for (int c = 0; c < places.length; c++) {
      ColumnType given = layout.given().get(places[c]).type();
      casts[c] = given.equals(layout.stored().get(c).type()) ? null : given;
    }
  }

  @Override
  public void accept(@Nullable Object[] row) {
    try {
      for (int c = 0; c < stored.length; c++) {
        ColumnType from = casts[c];
        stored[c] =
            from == null
                ? row[places[c]]
                : Values.cast(row[places[c]], from, layout.stored().get(c).type());
      }
      if (keyPlaces.length == 0) {
        write(stored);
      } else {
        spool.add(folder(row), stored);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw save.failure(e);
    }
  }

  private String folder(@Nullable Object[] row) {
    @Nullable Object[] key = new Object[keyPlaces.length];
    for (int k = 0; k < key.length; k++) {
      key[k] = row[keyPlaces[k]];
    }
    return folders.computeIfAbsent(Arrays.asList(key), this::folderOf);
  }

  private String folderOf(List<@Nullable Object> key) {
    save.requireFewPartitions(folders.size() + 1);
    StringBuilder folder = new StringBuilder();
    for (int k = 0; k < key.size(); k++) {
      Column column = layout.keys().get(k);
      Object value = key.get(k);
      folder
          .append(
              Partitions.folder(
                  column.name(), value == null ? null : Values.text(value, column.type())))
          .append('/');
    }
    return folder.toString();
  }

  private void write(@Nullable Object[] row) throws IOException {
    if (writer == null) {
      path = save.newFile();
      writer = save.writer(path, layout.stored());
    }
    writer.write(row);
    rows++;
  }

  private void endFile(String partition) throws IOException {
    RowWriter open = writer;
    writer = null;
    if (open != null) {
      open.close();
      staged.add(new Staged(order, partition, path, rows, open.getEscapedCellCount()));
    }
    rows = 0;
  }

  /** Completes the files, of which there are none for no rows. */
  public List<Staged> finish() {
    try {
      endFile("");
      for (String partition : spool.keys()) {
        spool.drain(partition, this::write);
        endFile(partition);
      }
      return List.copyOf(staged);
    } catch (IOException | IllegalArgumentException e) {
      throw save.failure(e);
    }
  }

  @Override
  public void close() throws IOException {
    try (spool) {
      endFile("");
    }
  }
}
