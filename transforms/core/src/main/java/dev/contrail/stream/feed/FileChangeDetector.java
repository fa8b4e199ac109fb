package dev.contrail.stream.feed;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.io.Bookmark;
import dev.contrail.io.Follower;
import dev.contrail.io.PendingRow;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Partitions;
import dev.contrail.io.files.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Updates the marks of a ledger for one listing of the files, so that each row is counted once.
 *
 * <p>A table is identified by its decompressed content and its partition values, not by its path.
 * When content leaves its path, its mark becomes {@code GONE}. A table that starts with that
 * content takes over the bookmark; this covers renaming, compression and copy-and-truncate
 * rotation. A table that repeats one that still exists is recorded as a copy.
 */
final class FileChangeDetector {
  /** A file with more content than this is checked by its fingerprint alone when it grows. */
  private static final long MAX_VERIFIED_BYTES = 4 << 20;

  /** A table that is not a copy, with the current mark of its file. */
  private record Original(FileMark mark, TableContent table) {}

  private final Follower<?> reader;
  private final Map<String, FileFinder.Found> files = new LinkedHashMap<>();
  private final Map<String, FileMark> committedMarks;
  private final Map<String, FileMark> marks = new TreeMap<>();
  private final Map<String, FileMark> changes = new TreeMap<>();
  private final Map<Long, String> pathsByTableId = new HashMap<>();
  private final ContentIndex<Long> tableIds = new ContentIndex<>();
  private final Map<String, List<String>> goneNamesByPath = new HashMap<>();
  private final Map<Long, List<String>> goneNamesByModified = new HashMap<>();

  FileChangeDetector(Ledger ledger, List<FileFinder.Found> listing, Follower<?> reader) {
    this.reader = reader;
    listing.forEach(file -> files.put(file.path(), file));
    ledger.files().forEach(this::store);
    committedMarks = Map.copyOf(marks);
    ledger.files().forEach(this::detectRemoval);
    for (FileMark mark : marks.values()) {
      mark.getTables().stream()
          .filter(table -> !table.copy())
          .forEach(table -> tableIds.add(table.digest(), table.id()));
      if (mark.state() == FileMark.State.GONE) {
        goneNamesByPath
            .computeIfAbsent(mark.getOriginalPath(), _ -> new ArrayList<>())
            .add(mark.path());
        goneNamesByModified
            .computeIfAbsent(mark.modified(), _ -> new ArrayList<>())
            .add(mark.path());
      }
    }
    listing.forEach(this::updateCopies);
  }

  FileMark getMark(String path) {
    return marks.getOrDefault(path, FileMark.createUnread(path));
  }

  Ledger getChanges() {
    return new Ledger(
        changes.values().stream()
            .filter(mark -> {
              FileMark committed = committedMarks.get(mark.path());
              return committed == null ? !mark.isTombstone() : !mark.equals(committed);
            })
            .toList(),
        List.of());
  }

  /** Returns the latest content that left {@code path} and was not found in another file. */
  Optional<FileMark> findPreviousVersion(String path) {
    return goneNamesByPath.getOrDefault(path, List.of()).stream()
        .map(this::getMark)
        .filter(mark -> mark.state() == FileMark.State.GONE && mark.isBegun())
        .max(comparingLong(FileMark::modified));
  }

  /** Returns a piece for each pending row whose file was removed and was not found elsewhere. */
  List<Feed.Piece> createPendingRowPieces() {
    List<Feed.Piece> pieces = new ArrayList<>();
    for (FileMark mark : marks.values()) {
      PendingRow row = mark.contents().pendingRow();
      if (mark.state() == FileMark.State.GONE && row != null) {
        pieces.add(new PendingRowPiece(mark, row));
      }
    }
    return pieces;
  }

  void update(FileMark mark) {
    changes.put(mark.path(), mark);
    store(mark);
  }

  private void store(FileMark mark) {
    marks.put(mark.path(), mark);
    mark.getTables().stream()
        .filter(table -> !table.copy())
        .forEach(table -> pathsByTableId.put(table.id(), mark.path()));
    if (mark.isTombstone()) {
      marks.remove(mark.path());
    }
  }

  private Optional<Original> findOriginal(long id) {
    return Optional.ofNullable(pathsByTableId.get(id))
        .map(this::getMark)
        .flatMap(mark ->
            mark.getTables().stream()
                .filter(table -> table.id() == id && !table.copy())
                .findAny()
                .map(table -> new Original(mark, table)));
  }

  private void detectRemoval(FileMark mark) {
    FileFinder.Found file = files.get(mark.path());
    boolean gone = mark.state() == FileMark.State.GONE;
    boolean hasUnreadLine =
        mark.contents().pendingRow() != null
            || (mark.state() == FileMark.State.UNFINISHED && !mark.bookmarks().isEmpty());
    if (!gone && !mark.isBegun() && !hasUnreadLine) {
      if (file == null) {
        update(FileMark.createTombstone(mark.path()));
        followChangedFile(mark);
      }
    } else if (file == null ? !gone : gone || !isContinuedBy(mark, file)) {
      FileMark.Refusal refusal =
          hasUnreadLine && mark.contents().pendingRow() == null
              ? new FileMark.Refusal(
                  mark.path()
                      + " was deleted or overwritten before its last line was read; that line was incomplete",
                  null,
                  0)
              : mark.refusal();
      update(FileMark.createTombstone(mark.path()));
      update(
          mark.withPath(file == null ? mark.path() : createVersionName(mark))
              .withState(FileMark.State.GONE)
              .withRefusal(refusal));
    }
  }

  private String createVersionName(FileMark mark) {
    long millis = mark.modified();
    while (marks.containsKey(mark.getVersionName(millis))) {
      millis++;
    }
    return mark.getVersionName(millis);
  }

  /** An edited file stays refused when it is renamed or compressed, which keep its time. */
  private void followChangedFile(FileMark mark) {
    if (mark.state() == FileMark.State.CHANGED) {
      files.values().stream()
          .filter(file -> file.modified() == mark.modified() && !marks.containsKey(file.path()))
          .findFirst()
          .ifPresent(
              file -> update(mark.withPath(file.path()).withStatus(file.size(), file.modified())));
    }
  }

  private boolean isContinuedBy(FileMark mark, FileFinder.Found file) {
    if (mark.matches(file)) {
      return true;
    }
    try {
      // A rewrite at the same size is compared in full when the file is identified.
      if (file.size() == mark.size() || !mark.contents().fingerprint().isPrefixOf(file)) {
        return false;
      }
      for (TableContent table : mark.getTables()) {
        ContentDigest digest = table.digest();
        if (digest.blockChecksum() != null
            && digest.getLength() <= MAX_VERIFIED_BYTES
            && !digest.isPrefixOf(openSource(file, table))) {
          return false;
        }
      }
      return true;
    } catch (IOException | RefusedException _) {
      // The read fails in the same way, and reports the cause.
      return true;
    }
  }

  private Source openSource(FileFinder.Found file, TableContent table) throws IOException {
    return reader.listSources(file).stream()
        .filter(source -> TableContent.getEntry(source).equals(table.entry()))
        .findAny()
        .orElseThrow(() -> new NoSuchFileException(file.path() + table.entry()));
  }

  /** Reacts to the originals of a file's copies having been removed or having grown. */
  private void updateCopies(FileFinder.Found file) {
    FileMark listedMark = getMark(file.path());
    if (!listedMark.matches(file) || listedMark.refusal() != null) {
      return;
    }
    for (TableContent copy : listedMark.getTables().stream().filter(TableContent::copy).toList()) {
      FileMark mark = getMark(file.path());
      Original original = findOriginal(copy.id()).orElse(null);
      if (original == null) {
        update(mark.toPending());
      } else if (original.mark.state() == FileMark.State.GONE) {
        FileMark adopting = mark.withoutTables(copy::equals).toPending();
        update(takeOver(adopting, copy.entry(), original, copy.digest()));
      } else if (original.table.digest().getLength() > copy.digest().getLength()
          && mark.matches(file)
          && mark.state() == FileMark.State.READ) {
        // Either the original is about to be truncated, or these are two different files.
        update(mark.withState(FileMark.State.UNFINISHED));
      }
    }
  }

  /** Moves a removed table to {@code mark}. {@code available} limits it to a shorter copy. */
  private FileMark takeOver(
      FileMark mark, String entry, Original removed, ContentDigest available) {
    boolean truncated = available.getLength() < removed.table.digest().getLength();
    Optional<Bookmark> bookmark =
        removed
            .mark
            .findBookmark(removed.table)
            .map(old -> old.withFile(mark.path() + entry))
            .map(old -> truncated ? old.withMaxOffset(available.getLength()) : old);
    update(getMark(removed.mark.path()).withoutTables(removed.table::equals));
    ContentDigest digest = truncated ? available : removed.table.digest();
    return addTable(
        mark,
        new TableContent(removed.table.id(), entry, digest, false),
        bookmark,
        removed.mark.contents().rowHashes());
  }

  private static FileMark addTable(
      FileMark mark, TableContent table, Optional<Bookmark> bookmark, List<Long> rowHashes) {
    return mark.withContents(
        new FileMark.Contents(
            mark.contents().fingerprint(),
            Stream.concat(mark.getTables().stream(), Stream.of(table)).toList(),
            RowSampler.mergeHashes(mark.contents().rowHashes(), rowHashes),
            null),
        Stream.concat(mark.bookmarks().stream(), bookmark.stream()).toList());
  }

  /**
   * Identifies each table of {@code file} as a continued table, a copy or a new table, and stores
   * the result as the file's mark. That mark matches the file if nothing is left to read.
   *
   * @param prefixIsCopy whether a strict prefix of another table is a copy too
   */
  FileMark identifyTables(FileFinder.Found file, boolean prefixIsCopy) throws IOException {
    FileMark known = getMark(file.path());
    FileMark mark =
        (known.isBegun() ? known : takeRenamedFile(file)).withoutTables(TableContent::copy);
    mark = mark.toPending();
    update(mark);
    if (!mark.isBegun()) {
      // Lets the worker detect that the file was replaced after it was identified.
      Fingerprint fingerprint = Fingerprint.of(file.path(), file.size());
      mark =
          mark.withContents(
              new FileMark.Contents(fingerprint, List.of(), List.of(), null), List.of());
    }
    for (Source source : reader.listSources(file)) {
      String entry = TableContent.getEntry(source);
      if (mark.getTables().stream().noneMatch(table -> table.entry().equals(entry))) {
        mark = identifyTable(mark, source, prefixIsCopy);
        update(mark);
      }
    }
    if (!mark.getTables().isEmpty() && mark.getTables().stream().allMatch(TableContent::copy)) {
      update(mark.withStatus(file.size(), file.modified()));
    }
    return getMark(file.path());
  }

  /** Recognizes a file that was only renamed without reading all of it. */
  private FileMark takeRenamedFile(FileFinder.Found file) throws IOException {
    for (String name : goneNamesByModified.getOrDefault(file.modified(), List.of())) {
      FileMark removed = getMark(name);
      if (removed.state() == FileMark.State.GONE
          && removed.size() == file.size()
          && removed.contents().fingerprint().isPrefixOf(file)) {
        update(FileMark.createTombstone(name));
        return removed.withPath(file.path());
      }
    }
    return FileMark.createUnread(file.path());
  }

  private FileMark identifyTable(FileMark mark, Source source, boolean prefixIsCopy)
      throws IOException {
    String entry = TableContent.getEntry(source);
    Map<String, @Nullable String> partitionValues = Partitions.of(source.name());
    byte[] head = ContentIndex.readHead(source);
    List<Original> candidates =
        tableIds.findCandidates(head).stream()
            .flatMap(id -> findOriginal(id).stream())
            .sorted(comparingLong(original -> -original.table.digest().getLength()))
            .toList();
    for (Original candidate : candidates) {
      boolean samePartition =
          candidate.mark.getPartitionValues(candidate.table).equals(partitionValues);
      ContentDigest digest = candidate.table.digest();
      if (candidate.mark.state() == FileMark.State.GONE) {
        // An equal modification time shows that the file was moved out of its partition.
        if ((samePartition || candidate.mark.modified() == source.file().modified())
            && digest.isPrefixOf(source)) {
          return takeOver(mark, entry, candidate, digest);
        }
      } else if (samePartition && isCopy(source, candidate, prefixIsCopy)) {
        ContentDigest copyDigest = ContentDigest.EMPTY.extend(source);
        TableContent copy = new TableContent(candidate.table.id(), entry, copyDigest, true);
        return addTable(mark, copy, Optional.empty(), List.of());
      }
    }
    TableContent table = TableContent.create(entry, ContentDigest.EMPTY);
    tableIds.add(head, table.id());
    return addTable(mark, table, Optional.empty(), List.of());
  }

  private boolean isCopy(Source source, Original original, boolean prefixIsCopy)
      throws IOException {
    FileFinder.Found originalFile = requireNonNull(files.get(original.mark.path()));
    try (InputStream actual = source.openFrom(0);
        InputStream expected = openSource(originalFile, original.table).openFrom(0)) {
      byte[] block;
      do {
        block = actual.readNBytes(Fingerprint.SAMPLE_BYTES);
        if (!Arrays.equals(block, expected.readNBytes(block.length))) {
          return false;
        }
      } while (block.length > 0);
      return prefixIsCopy || expected.read() < 0;
    } catch (IOException e) {
      if (original.table.isUnread()) {
        // One of the two is damaged. Its own read reports that, and must not block the other.
        return false;
      }
      throw e;
    }
  }

  /**
   * Reverts {@link #identifyTables} for a file that is not read yet, except for continued tables.
   */
  void postpone(FileMark previous) {
    FileMark mark = getMark(previous.path());
    if (mark.isBegun()) {
      update(mark.withoutTables(TableContent::isUnread));
    } else {
      update(previous.size() < 0 ? FileMark.createTombstone(previous.path()) : previous);
    }
  }
}
