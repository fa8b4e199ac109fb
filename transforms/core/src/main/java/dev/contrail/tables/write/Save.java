package dev.contrail.tables.write;

import dev.contrail.RefusedException;
import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.files.FolderLock;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Format;
import dev.contrail.io.format.FormatLibrary;
import dev.contrail.io.format.FormulaEscaper;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.types.Column;
import dev.contrail.tables.read.PartitionSchema;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * One run's saving of a table. Workers {@linkplain #stager stage} files in a hidden folder, under
 * names that no reader takes for data, and the target changes only when all are {@linkplain
 * #publish published}.
 *
 * @param run tells its files from those of any other
 * @param old the columns that are appended to, if any are
 * @param adopted files of a folder that it replaces, though contrail did not write them
 * @param scratch the directory of its staged and temporary files
 */
public record Save(
    Target target, String run, List<Column> old, List<String> adopted, String scratch)
    implements Serializable {
  /** A write whose client holds the {@linkplain #reserve reservation}, which clears its files. */
  public Save(Target target, String run, List<Column> old, List<String> adopted) {
    this(target, run, old, adopted, parts(target) + "/" + run);
  }

  /**
   * Checks what can be checked before any row is read. Gives nothing if the target is to be left as
   * it is.
   *
   * @param inputs the files that the rows come from, if the target is itself an input
   * @throws RefusedException if the mode does not allow the target to be written
   */
  public static Optional<Save> prepare(Target target, Set<String> inputs) throws IOException {
    if (target.folder() && Storage.isFile(target.path())) {
      throw new RefusedException(target.path() + " is a file, not a folder");
    }
    if (target.mode() == SaveMode.IGNORE && !target.files().isEmpty()) {
      return Optional.empty();
    }
    requireAllowed(target);
    List<String> adopted =
        target.folder() && target.mode() == SaveMode.OVERWRITE
            ? foreign(target, inputs)
            : List.of();
    for (String file : adopted) {
      // A zip may hold more than was read from it.
      if (!inputs.contains(file) || file.toLowerCase(Locale.ROOT).endsWith(".zip")) {
        throw new RefusedException(
            file
                + " was not written by contrail, which will not remove it, and would be read with the new table; move it away");
      }
    }
    String run = UUID.randomUUID().toString().substring(24);
    return Optional.of(
        new Save(
            target,
            run,
            target.mode() == SaveMode.APPEND ? Existing.columns(target) : List.of(),
            adopted));
  }

  private static void requireAllowed(Target target) throws IOException {
    if (target.mode() == SaveMode.ERROR && !target.files().isEmpty()) {
      throw new RefusedException(
          target.path()
              + " already exists; give --mode=overwrite or --mode=append, or another path");
    }
  }

  private static List<String> foreign(Target target, Set<String> inputs) throws IOException {
    Set<String> ours = OutputFolder.filesOf(target.path());
    return Stream.concat(target.tableFiles().stream(), inputs.stream().filter(target::holds))
        .distinct()
        .filter(file -> !ours.contains(file))
        .toList();
  }

  /**
   * Locks the target until the result is closed, and deletes what this run or a killed one has
   * left.
   */
  public static Closeable reserve(Target target) {
    return reserve(target, Duration.ZERO);
  }

  static Closeable reserve(Target target, Duration lockTimeout) {
    try {
      boolean isNew = !Storage.isFolder(target.path());
      Closeable lock = FolderLock.acquire(target.work(), target.path(), lockTimeout);
      try {
        Storage.deleteFolder(parts(target));
        JobCommitter.deleteExpiredJobs(target);
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
      return () -> {
        try (lock) {
          Storage.deleteFolder(parts(target));
        }
        // Another run may have its lock there by now.
        Storage.deleteIfEmpty(target.work());
        if (isNew && target.folder()) {
          Storage.deleteIfEmpty(target.path());
        }
      };
    } catch (IOException e) {
      throw new RefusedException(target.path() + " cannot be written: " + Storage.reason(e), e);
    }
  }

  private static String parts(Target target) {
    return target.work() + "/parts";
  }

  /** The columns whose types the new rows should take if they can. */
  public List<Column> preferred() {
    FormatLibrary library = target.format().library();
    Stream<Column> dataColumns =
        target.format().isColumnar()
            ? old.stream()
                .map(column -> new Column(column.name(), column.type().withLeaves(library::stored)))
            : Stream.empty();
    return Stream.concat(dataColumns, target.readPartitionSchema().stream()).toList();
  }

  /**
   * Lays out rows with these columns.
   *
   * @throws RefusedException if they cannot be partitioned or appended as the target says
   */
  public Arrangement arrange(List<Column> columns) {
    return Arrangement.of(columns, target, old);
  }

  /** A writer of some of the rows, which come at this place among the others. */
  public Stager stager(Arrangement layout, int order) {
    return new Stager(this, layout, order);
  }

  /** Stages all the rows of a slice. */
  public List<Staged> stage(Arrangement layout, int order, Slice<@Nullable Object[]> rows)
      throws IOException {
    try (Stager stager = stager(layout, order)) {
      rows.forEach(stager);
      return stager.finish();
    }
  }

  /** Returns the number of CSV cells, header cells included, that this write escapes. */
  public long countEscapedCells(Arrangement layout, Collection<Staged> files) {
    // The header of a single file is written when its pieces are joined.
    boolean joinsHeader =
        target.format() == Format.CSV
            && target.escapeFormulas()
            && !target.folder()
            && old.isEmpty();
    return files.stream().mapToLong(Staged::escapedCellCount).sum()
        + Column.names(layout.stored()).stream()
            .filter(name -> joinsHeader && FormulaEscaper.needsEscape(name))
            .count();
  }

  /** Where a single-file target is assembled before its rename. */
  String getJoinedPath() {
    return scratch + "/joined.tmp";
  }

  /** A new name each time, so that two attempts at the same rows never write one file. */
  String newFile() {
    return scratch() + "/" + UUID.randomUUID() + ".tmp";
  }

  RowWriter writer(String path, List<Column> columns) throws IOException {
    FormatLibrary library = target.getLibrary();
    return target.folder()
        ? library.writer(path, columns, target.codec())
        : library.pieceWriter(path, columns, target.codec());
  }

  void requireFewPartitions(long count) {
    if (count > Stager.MOST_PARTITIONS) {
      throw new RefusedException(
          String.join(",", target.partitionBy())
              + " would make more than the limit of "
              + Stager.MOST_PARTITIONS
              + " partitions");
    }
  }

  /** A value that the format cannot hold is the input's fault; a full disk is not. */
  RuntimeException failure(Exception cause) {
    String start = target.path() + " cannot be written: ";
    if (!(cause instanceof IOException io)) {
      return new RefusedException(start + cause.getMessage(), cause);
    }
    IOException named = new IOException(start + Storage.reason(io));
    named.addSuppressed(cause);
    return new UncheckedIOException(named);
  }

  /** Makes the staged files the target's, and gives their new paths. */
  public List<String> publish(Arrangement layout, Collection<Staged> files) {
    return publish(layout, files, () -> {});
  }

  /** {@code beforeRename} runs when a single-file target is complete at {@link #getJoinedPath}. */
  List<String> publish(Arrangement layout, Collection<Staged> files, IORunnable beforeRename) {
    try {
      requireAllowed(target);
      requireFewPartitions(files.stream().map(Staged::partition).distinct().count());
      List<Staged> all = new ArrayList<>(files);
      all.sort(Comparator.comparingInt(Staged::order).thenComparing(Staged::path));
      if (all.isEmpty() && layout.keys().isEmpty() && (old.isEmpty() || !target.folder())) {
        // With no rows, a file still shows the columns.
        all.add(new Staged(0, "", newFile(), 0));
        writer(all.getFirst().path(), layout.stored()).close();
      }
      return target.folder()
          ? publishParts(layout.keys(), all)
          : publishFile(layout.stored(), all, beforeRename);
    } catch (IOException | IllegalArgumentException e) {
      throw failure(e);
    }
  }

  private List<String> publishFile(
      List<Column> columns, List<Staged> pieces, IORunnable beforeRename) throws IOException {
    String whole = getJoinedPath();
    target
        .getLibrary()
        .join(
            old.isEmpty() ? null : target.path(),
            pieces.stream().map(Staged::path).toList(),
            whole,
            columns,
            target.codec());
    beforeRename.run();
    DurableCommit.publishFile(whole, target.path());
    return List.of(target.path());
  }

  private List<String> publishParts(List<Column> keys, List<Staged> parts) throws IOException {
    try (OutputFolder output = OutputFolder.open(target.path())) {
      List<String> kept = target.mode() == SaveMode.APPEND ? output.names() : List.of();
      int keptPartCount = kept.size() - (kept.contains(PartitionSchema.FILE_NAME) ? 1 : 0);
      List<String> names = new ArrayList<>();
      for (Staged part : parts) {
        String name =
            part.partition()
                + String.format(Locale.ROOT, "part-%05d-%s", keptPartCount + names.size(), run)
                + target.format().extension(target.codec());
        output.stageFile(part.path(), name);
        names.add(name);
      }
      // The schema is published first, so that a reader of the directory never sees a part without
      // it.
      Set<String> manifest = new LinkedHashSet<>();
      if (!keys.isEmpty() && !parts.isEmpty()) {
        String schemaPath = newFile();
        PartitionSchema.write(
            schemaPath, PartitionSchema.merge(target.readPartitionSchema(), keys));
        output.stageFile(schemaPath, PartitionSchema.FILE_NAME);
        manifest.add(PartitionSchema.FILE_NAME);
      }
      manifest.addAll(kept);
      manifest.addAll(names);
      output.adopt(adopted);
      output.publish(List.copyOf(manifest));
      return names.stream().map(name -> target.path() + "/" + name).toList();
    }
  }
}
