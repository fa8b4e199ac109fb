package dev.contrail.stream.feed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.contrail.RefusedException;
import dev.contrail.io.Follower;
import dev.contrail.io.InputSummary;
import dev.contrail.io.LastLine;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Source;
import dev.contrail.io.files.Storage;
import dev.contrail.rows.Plan;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Watches files: new ones once their size has stood, and the lines that text files gain. */
final class FolderFeed implements Feed {
  private static final long serialVersionUID = 1;

  /** How long past its settling a last row must stay without an end to be taken as whole. */
  private static final long LAST_LINE_MILLIS = 30_000;

  /** A file that has grown without a pause for this many settling times is a log, and is begun. */
  private static final int SETTLINGS_OF_A_LOG = 10;

  private static final long MAX_DEFERRAL_MILLIS = 30_000;
  private static final long MIN_RETRY_DELAY_MILLIS = 1_000;
  private static final long MAX_RETRY_DELAY_MILLIS = 60_000;

  /**
   * Since when a file has had something unread, and since when it has stood as it is.
   *
   * @param appended whether it grew after rows of it were counted. A buffered log often ends inside
   *     a value for a long time, so its last row has no timeout.
   */
  private record Sighting(
      long size, long modified, long pendingSince, long stillSince, boolean appended)
      implements Serializable {}

  /** The variants of a file without counted rows, cached until it changes. */
  private record Variants(FileFinder.Found file, Map<String, String> tablesByVariant)
      implements Serializable {}

  private final List<String> items;
  private final Set<String> excludedFolders;
  private Map<String, Sighting> sightings = new HashMap<>();
  private Map<String, Variants> variantsByPath = new HashMap<>();
  private boolean listed;

  FolderFeed(String input, Set<String> excludedFolders) {
    this.items = FileFinder.items(input).stream().map(Storage::absolute).toList();
    this.excludedFolders = excludedFolders.stream().map(Storage::absolute).collect(toSet());
  }

  @Override
  public String address() {
    return String.join(",", items);
  }

  @Override
  public void check(Ledger read) {
    if (items.isEmpty()) {
      throw new RefusedException("no file or folder was named");
    }
    for (String item : items) {
      if (FileFinder.isMissing(item)) {
        throw new RefusedException("there is no file or folder " + item);
      }
      if (isExcluded(item + "/")) {
        throw new RefusedException(item + " cannot be watched, as the run writes there");
      }
    }
  }

  @Override
  public List<CountedTable> findMissingTables(List<CountedTable> tables, Follower<?> reader)
      throws IOException {
    Map<String, FileFinder.Found> files = new HashMap<>();
    listFiles().forEach(file -> files.put(file.path(), file));
    Set<CountedTable> missing = new LinkedHashSet<>();
    Set<String> unchangedNames = new HashSet<>();
    ContentIndex<CountedTable> index = new ContentIndex<>();
    for (CountedTable table : tables) {
      FileFinder.Found file = files.get(table.path());
      if (file != null && file.size() == table.size() && file.modified() == table.modified()) {
        unchangedNames.add(table.path() + table.entry());
      } else {
        missing.add(table);
        index.add(table.digest(), table);
      }
    }
    for (FileFinder.Found file : files.values()) {
      try {
        for (Source source : missing.isEmpty() ? List.<Source>of() : reader.listSources(file)) {
          if (!unchangedNames.contains(source.name())) {
            for (CountedTable table : index.findCandidates(ContentIndex.readHead(source))) {
              if (missing.contains(table) && table.digest().isPrefixOf(source)) {
                missing.remove(table);
              }
            }
          }
        }
      } catch (IOException | RefusedException _) {
        // An unreadable file supplies no rows.
      }
    }
    return List.copyOf(missing);
  }

  private List<FileFinder.Found> listFiles() throws IOException {
    return FileFinder.watch(items).stream()
        .filter(file -> !isExcluded(file.path()))
        .sorted(
            Comparator.comparingLong(FileFinder.Found::modified)
                .thenComparing(FileFinder.Found::path))
        .toList();
  }

  @Override
  public Plan plan(Ledger read, Follower<?> reader, Pace pace, long now, boolean last)
      throws IOException {
    List<FileFinder.Found> files = listFiles();
    FileChangeDetector detector = new FileChangeDetector(read, files, reader);
    InputSummary summary =
        new InputSummary(read.getBookmarks(), findUnreadVariants(files, detector, reader));
    PlanBuilder builder = new PlanBuilder(detector, summary, pace, now, last);
    builder.addFiles(files);
    // A file of the backlog may turn out to continue a removed one, and to complete its last row.
    if (builder.backlog == Backlog.NONE || last) {
      builder.pieces.addAll(builder.detector.createPendingRowPieces());
    }
    sightings = builder.pendingFiles;
    listed = true;
    return new Plan(builder.pieces, builder.detector.getChanges(), builder.backlog);
  }

  private Map<String, String> findUnreadVariants(
      List<FileFinder.Found> files, FileChangeDetector detector, Follower<?> reader) {
    Map<String, Variants> current = new HashMap<>();
    Map<String, String> tablesByVariant = new HashMap<>();
    for (FileFinder.Found file : files) {
      if (detector.getMark(file.path()).isBegun()) {
        continue;
      }
      Variants variants = variantsByPath.get(file.path());
      if (variants == null || !variants.file.equals(file)) {
        try {
          variants = new Variants(file, reader.createValidator().findVariants(file));
        } catch (IOException | RefusedException _) {
          // The read fails in the same way, and reports the cause.
          continue;
        }
      }
      current.put(file.path(), variants);
      variants.tablesByVariant.forEach(tablesByVariant::putIfAbsent);
    }
    variantsByPath = current;
    return tablesByVariant;
  }

  /** Selects the files of one micro-batch. */
  private final class PlanBuilder {
    private final FileChangeDetector detector;
    private final InputSummary summary;
    private final Pace pace;
    private final long now;
    private final boolean last;
    private final Map<String, Sighting> pendingFiles = new HashMap<>();
    private final List<Piece> pieces = new ArrayList<>();
    private Backlog backlog = Backlog.NONE;
    private long byteCount;
    private int fileCount;
    private final Set<String> newPaths = new HashSet<>();

    PlanBuilder(
        FileChangeDetector detector, InputSummary summary, Pace pace, long now, boolean last) {
      this.summary = summary;
      this.detector = detector;
      this.pace = pace;
      this.now = now;
      this.last = last;
    }

    void addFiles(List<FileFinder.Found> files) {
      for (FileFinder.Found file : files) {
        FileMark mark = detector.getMark(file.path());
        if (!mark.isBegun() && !mark.matches(file)) {
          newPaths.add(file.path());
        }
      }
      files.forEach(this::addFile);
    }

    private void addFile(FileFinder.Found file) {
      FileMark mark = detector.getMark(file.path());
      boolean deferred = mark.matches(file) && mark.state() == FileMark.State.DEFERRED;
      boolean unchanged = mark.matches(file) && !mark.needsDigest() && !deferred;
      Long retryMillis = findRetryMillis(mark);
      boolean unfinished =
          mark.state() == FileMark.State.UNFINISHED || mark.state() == FileMark.State.CUT;
      if (unchanged && !unfinished && retryMillis == null) {
        return;
      }
      Sighting sighting = updateSighting(file, mark, now);
      pendingFiles.put(file.path(), sighting);
      long settleMillis = pace.settle().toMillis();
      long stableMillis = now - sighting.stillSince;
      LastLine lastLine =
          last
              ? LastLine.READ
              : !sighting.appended && stableMillis >= settleMillis + LAST_LINE_MILLIS
                  ? LastLine.READ_IF_USABLE
                  : LastLine.WAIT;
      if (unchanged) {
        boolean due =
            retryMillis == null
                ? lastLine != LastLine.WAIT && mark.state() == FileMark.State.UNFINISHED
                : now >= retryMillis;
        if (last || due) {
          identifyTables(file, lastLine == LastLine.WAIT, true)
              .ifPresent(identified -> addPiece(file, identified, lastLine, retryMillis != null));
        }
      } else if (fileCount == pace.maxFilesPerTrigger()
          || (deferred
              && !newPaths.isEmpty()
              && now - sighting.pendingSince < MAX_DEFERRAL_MILLIS)) {
        raiseBacklog(Backlog.WAITING);
      } else if (byteCount >= pace.workers() * Pace.BYTES_PER_WORKER) {
        raiseBacklog(Backlog.READY);
      } else {
        boolean settled =
            deferred
                || stableMillis >= settleMillis
                || now - sighting.pendingSince >= SETTLINGS_OF_A_LOG * settleMillis;
        addChangedFile(file, mark, settled, lastLine);
      }
    }

    /**
     * A file is identified even before it has settled: a copy must be recorded no later than the
     * read that takes its original past the copy's end.
     */
    private void addChangedFile(
        FileFinder.Found file, FileMark mark, boolean settled, LastLine lastLine) {
      FileMark identified = identifyTables(file, true, settled || mark.isBegun()).orElse(null);
      if (identified == null) {
        return;
      }
      // No run resumes from the last checkpoint, so it must not be the only one with a file's rows.
      if (last || !(settled || identified.isBegun())) {
        detector.postpone(mark);
        raiseBacklog(Backlog.WAITING);
      } else {
        addPiece(file, identified, lastLine, false);
        byteCount += pieces.getLast().size();
        fileCount++;
      }
    }

    /** Returns the mark to read from; empty if the file is a copy or is unreadable. */
    private Optional<FileMark> identifyTables(
        FileFinder.Found file, boolean prefixIsCopy, boolean reportsFailure) {
      FileMark previous = detector.getMark(file.path());
      try {
        return Optional.of(detector.identifyTables(file, prefixIsCopy))
            .filter(mark -> !mark.matches(file));
      } catch (IOException | RefusedException e) {
        if (reportsFailure) {
          FileMark.Refusal refusal =
              FilePiece.describeFailure(file, e, getRetryMillis(file), summary);
          detector.update(detector.getMark(file.path()).toRefused(file, refusal));
        } else {
          detector.postpone(previous);
          raiseBacklog(Backlog.WAITING);
        }
        return Optional.empty();
      }
    }

    private void addPiece(
        FileFinder.Found file, FileMark mark, LastLine lastLine, boolean isRetry) {
      boolean mayDefer = !mark.isBegun() && newPaths.size() > 1 && newPaths.contains(file.path());
      FileMark previousVersion =
          !mark.isBegun() || mark.getTables().stream().anyMatch(TableContent::isUnread)
              ? detector.findPreviousVersion(file.path()).orElse(null)
              : null;
      pieces.add(
          new FilePiece(
              file,
              mark,
              lastLine,
              previousVersion,
              getRetryMillis(file),
              isRetry,
              summary,
              mayDefer));
    }

    /** Returns when to try a refused file again; null if not before it changes. */
    private @Nullable Long findRetryMillis(FileMark mark) {
      FileMark.Refusal refusal = mark.refusal();
      if (refusal == null || mark.state() == FileMark.State.CHANGED) {
        return null;
      }
      return refusal.summaryHash() == summary.computeHash()
          ? refusal.retryMillis()
          : Long.valueOf(now);
    }

    /** The delay grows with the time for which the file has been pending. */
    private long getRetryMillis(FileFinder.Found file) {
      long pendingMillis = now - requireNonNull(pendingFiles.get(file.path())).pendingSince;
      return now + Math.clamp(pendingMillis / 2, MIN_RETRY_DELAY_MILLIS, MAX_RETRY_DELAY_MILLIS);
    }

    private void raiseBacklog(Backlog level) {
      backlog = Collections.max(List.of(backlog, level));
    }
  }

  /** What was there before the run has stood since it was last written. */
  private Sighting updateSighting(FileFinder.Found file, FileMark mark, long now) {
    boolean appended = mark.isBegun() && mark.size() >= 0 && file.size() > mark.size();
    Sighting before = sightings.get(file.path());
    if (before == null) {
      return new Sighting(
          file.size(),
          file.modified(),
          now,
          listed ? now : Math.min(now, file.modified()),
          appended);
    }
    return before.size == file.size() && before.modified == file.modified()
        ? before
        : new Sighting(
            file.size(), file.modified(), before.pendingSince, now, appended || before.appended);
  }

  private boolean isExcluded(String path) {
    return excludedFolders.stream().anyMatch(folder -> path.startsWith(folder + "/"));
  }

  @Override
  public void close() {}
}
