package dev.contrail.stream.feed;

import dev.contrail.io.Bookmark;
import dev.contrail.io.FileReport;
import dev.contrail.io.PendingRow;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Partitions;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far a file has been read.
 *
 * @param size its size when it was last read, or -1 if a read is pending
 * @param modified its modification time then
 * @param refusal why the bytes past the bookmarks cannot be read
 */
public record FileMark(
    String path,
    long size,
    long modified,
    State state,
    Contents contents,
    List<Bookmark> bookmarks,
    List<String> notes,
    @Nullable Refusal refusal)
    implements Serializable {
  private static final String VERSION_SEPARATOR = " as of ";
  private static final Pattern VERSION_SUFFIX =
      Pattern.compile(VERSION_SEPARATOR + "[-+\\d]+T[:.\\d]+Z$");

  /** What is left to do with a file that does not change. */
  public enum State {
    READ,
    /**
     * Its last row has no line terminator, or it is a strict prefix of another file. It is read if
     * it stays so.
     */
    UNFINISHED,
    /** Its last row has no line terminator and is not usable. Only the last snapshot has it. */
    CUT,
    /** Its date order is open, and it waits for the files that arrived with it. */
    DEFERRED,
    /** It replaced a file that was read, and may repeat rows of that file. */
    CHANGED,
    /** Its content is no longer at its path. Its rows still count. */
    GONE
  }

  /**
   * Identifies what has been read.
   *
   * @param fingerprint of the stored bytes, which tells an append from a rewrite
   * @param rowHashes a sample of the rows, from {@link RowSampler}
   */
  public record Contents(
      Fingerprint fingerprint,
      List<TableContent> tables,
      List<Long> rowHashes,
      @Nullable PendingRow pendingRow)
      implements Serializable {
    static final Contents NONE = new Contents(Fingerprint.NONE, List.of(), List.of(), null);
  }

  /**
   * Why a file cannot be read.
   *
   * @param retryMillis the wall-clock time of the next attempt after an I/O error; null if only a
   *     change of the file or of the input can help
   * @param summaryHash from {@link dev.contrail.io.InputSummary#computeHash}, at the time of the
   *     refusal
   */
  public record Refusal(String message, @Nullable Long retryMillis, int summaryHash)
      implements Serializable {}

  static FileMark createUnread(String path) {
    return new FileMark(path, -1, -1, State.READ, Contents.NONE, List.of(), List.of(), null);
  }

  /** Creates the change that removes a path from the ledger. */
  static FileMark createTombstone(String path) {
    return createUnread(path).withState(State.GONE);
  }

  boolean isTombstone() {
    return state == State.GONE && bookmarks.isEmpty();
  }

  boolean matches(FileFinder.Found file) {
    return size == file.size() && modified == file.modified() && state != State.GONE;
  }

  /** Whether any of its rows count. A file without such rows is read from its start each time. */
  boolean isBegun() {
    return bookmarks.stream().anyMatch(bookmark -> bookmark.report().rowsRead() > 0);
  }

  /** Whether it was migrated from checkpoint format 1 and has not been read since. */
  boolean needsDigest() {
    return refusal == null
        && getTables().stream().anyMatch(table -> table.digest().blockChecksum() == null);
  }

  List<TableContent> getTables() {
    return contents.tables;
  }

  Optional<Bookmark> findBookmark(TableContent table) {
    String name = path + table.entry();
    return bookmarks.stream().filter(bookmark -> bookmark.report().file().equals(name)).findAny();
  }

  /** The key in the ledger of a version of the file that was replaced. */
  String getVersionName(long versionMillis) {
    return path + VERSION_SEPARATOR + Instant.ofEpochMilli(versionMillis);
  }

  /** The path without the suffix of {@link #getVersionName}. */
  String getOriginalPath() {
    return state == State.GONE ? VERSION_SUFFIX.matcher(path).replaceFirst("") : path;
  }

  Map<String, @Nullable String> getPartitionValues(TableContent table) {
    return Partitions.of(getOriginalPath() + table.entry());
  }

  FileMark withState(State newState) {
    return new FileMark(path, size, modified, newState, contents, bookmarks, notes, refusal);
  }

  FileMark withStatus(long newSize, long newModified) {
    return new FileMark(path, newSize, newModified, state, contents, bookmarks, notes, refusal);
  }

  FileMark withRefusal(@Nullable Refusal newRefusal) {
    return new FileMark(path, size, modified, state, contents, bookmarks, List.of(), newRefusal);
  }

  FileMark withContents(Contents newContents, List<Bookmark> newBookmarks) {
    return new FileMark(path, size, modified, state, newContents, newBookmarks, notes, refusal);
  }

  FileMark withPath(String newPath) {
    List<Bookmark> renamed =
        bookmarks.stream()
            .map(old -> old.withFile(newPath + old.report().file().substring(path.length())))
            .toList();
    return new FileMark(newPath, size, modified, state, contents, renamed, List.of(), refusal);
  }

  FileMark withoutTables(Predicate<TableContent> isRemoved) {
    List<TableContent> kept = getTables().stream().filter(isRemoved.negate()).toList();
    return withContents(
        new Contents(contents.fingerprint, kept, contents.rowHashes, contents.pendingRow),
        kept.stream().flatMap(table -> findBookmark(table).stream()).toList());
  }

  /** The same rows, in a file that must be read from its bookmarks. */
  FileMark toPending() {
    return new FileMark(path, -1, -1, State.READ, contents, bookmarks, List.of(), null);
  }

  FileMark toRefused(FileFinder.Found file, Refusal cause) {
    return withoutTables(TableContent::isUnread)
        .withState(State.READ)
        .withStatus(file.size(), file.modified())
        .withRefusal(cause);
  }

  /** The rows of {@code inputs}. */
  Stream<FileReport> getReports() {
    if (state == State.CHANGED) {
      return Stream.concat(
          bookmarks.stream().map(Bookmark::report),
          Stream.of(FileReport.start(path, "refused: changed after it was read", 0)));
    }
    return refusal != null && bookmarks.isEmpty()
        ? Stream.of(FileReport.start(path, "refused", 0))
        : bookmarks.stream().map(Bookmark::report);
  }
}
