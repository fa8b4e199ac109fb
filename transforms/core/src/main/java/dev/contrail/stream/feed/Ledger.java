package dev.contrail.stream.feed;

import dev.contrail.io.Bookmark;
import dev.contrail.io.FileReport;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far each file or partition of an input has been read. */
public record Ledger(List<FileMark> files, List<PartitionMark> partitions) implements Serializable {
  public static final Ledger EMPTY = new Ledger(List.of(), List.of());

  /**
   * The ledger after these changes. A file's mark replaces its last, and a partition's adds to it.
   */
  public Ledger after(List<Ledger> changes) {
    Map<String, FileMark> byPath = new TreeMap<>();
    Map<String, PartitionMark> byName = new TreeMap<>();
    for (Ledger ledger : Stream.concat(Stream.of(this), changes.stream()).toList()) {
      ledger.files.forEach(mark -> byPath.put(mark.path(), mark));
      ledger.partitions.forEach(mark -> byName.merge(mark.name(), mark, PartitionMark::plus));
    }
    byPath.values().removeIf(FileMark::isTombstone);
    return new Ledger(List.copyOf(byPath.values()), List.copyOf(byName.values()));
  }

  /** The ledger of a restart: refused files are tried again, and lost ones are reported no more. */
  public Ledger retryingRefusals() {
    return new Ledger(
        files.stream()
            .map(mark ->
                mark.state() == FileMark.State.GONE
                    ? mark.withRefusal(null)
                    : mark.refusal() == null || mark.state() == FileMark.State.CHANGED
                        ? mark
                        : mark.toPending())
            .toList(),
        partitions);
  }

  /** A row of {@code inputs} for each table, refused file and partition. */
  public List<FileReport> reports() {
    return Stream.concat(
            files.stream().flatMap(FileMark::getReports),
            partitions.stream()
                .filter(mark -> mark.next() > mark.first())
                .map(PartitionMark::report))
        .toList();
  }

  /** How many files are in this state. */
  public long count(FileMark.State state) {
    return files.stream().filter(mark -> mark.state() == state).count();
  }

  public List<Bookmark> getBookmarks() {
    return files.stream().flatMap(mark -> mark.bookmarks().stream()).toList();
  }

  /** The tables of which any row has been read. */
  public List<CountedTable> getCountedTables() {
    List<CountedTable> tables = new ArrayList<>();
    forEachCountedTable((mark, table) ->
        tables.add(
            new CountedTable(
                mark.getOriginalPath(),
                table.entry(),
                mark.size(),
                mark.modified(),
                table.digest())));
    return tables;
  }

  private void forEachCountedTable(BiConsumer<FileMark, TableContent> action) {
    for (FileMark mark : files) {
      for (TableContent table : mark.getTables()) {
        if (mark.findBookmark(table).filter(read -> read.report().rowsRead() > 0).isPresent()) {
          action.accept(mark, table);
        }
      }
    }
  }

  /**
   * Whether rows are held back: an unterminated last row, a deferred file, or a strict prefix of
   * another table.
   */
  public boolean hasPendingRows() {
    return count(FileMark.State.UNFINISHED) + count(FileMark.State.DEFERRED) > 0
        || files.stream()
            .anyMatch(
                mark -> mark.state() == FileMark.State.GONE && mark.contents().pendingRow() != null)
        || !findCopies().stream().allMatch(Copy::exact);
  }

  /** One line for each table that was skipped. */
  public List<String> notes() {
    return Stream.concat(
            files.stream().flatMap(mark -> mark.notes().stream()),
            findCopies().stream()
                .filter(Copy::exact)
                .map(copy ->
                    "skipped: " + copy.name + " has the same content as " + copy.originalName))
        .toList();
  }

  private record Copy(String name, String originalName, boolean exact) {}

  private List<Copy> findCopies() {
    Map<Long, Map.Entry<String, ContentDigest>> originals = new HashMap<>();
    forEachCountedTable((mark, table) ->
        originals.put(table.id(), Map.entry(mark.path() + table.entry(), table.digest())));
    List<Copy> copies = new ArrayList<>();
    for (FileMark mark : files) {
      for (TableContent table : mark.getTables()) {
        Map.Entry<String, ContentDigest> original = originals.get(table.id());
        if (table.copy() && original != null && mark.state() != FileMark.State.GONE) {
          copies.add(
              new Copy(
                  mark.path() + table.entry(),
                  original.getKey(),
                  original.getValue().getLength() <= table.digest().getLength()));
        }
      }
    }
    return copies;
  }

  /** Why files, as they now are, cannot be read. */
  public List<String> refusals() {
    return files.stream()
        .map(FileMark::refusal)
        .filter(Objects::nonNull)
        .map(FileMark.Refusal::message)
        .toList();
  }

  /** One line for each table that became equal to another only after both had been read. */
  public List<String> findDoubleCounts() {
    record Identity(ContentDigest digest, Map<String, @Nullable String> partitionValues) {}
    Map<Identity, String> names = new HashMap<>();
    List<String> errors = new ArrayList<>();
    forEachCountedTable((mark, table) -> {
      String name = mark.path() + table.entry();
      Identity identity = new Identity(table.digest(), mark.getPartitionValues(table));
      // The entries of a migrated zip share the fingerprint of the archive.
      String other = table.digest().blockChecksum() == null ? null : names.put(identity, name);
      if (other != null) {
        errors.add(
            name
                + " now has the same content as "
                + other
                + ", and the rows of both are counted; to count them once, restart with"
                + " --mode=overwrite and a new --checkpointDir");
      }
    });
    return errors;
  }
}
