package dev.contrail.stream;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.Bookmark;
import dev.contrail.io.FileReport;
import dev.contrail.io.Rejected;
import dev.contrail.io.layout.Finding;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import dev.contrail.io.values.Evidence;
import dev.contrail.stats.Unpacker;
import dev.contrail.stream.feed.ContentDigest;
import dev.contrail.stream.feed.Feed;
import dev.contrail.stream.feed.FileMark;
import dev.contrail.stream.feed.Fingerprint;
import dev.contrail.stream.feed.Ledger;
import dev.contrail.stream.feed.PartitionMark;
import dev.contrail.stream.feed.TableContent;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Migrates checkpoint format 1 to the current records.
 *
 * <p>The components of the records below define format 1 and must never change. When a current
 * record changes, edit only the {@code migrate} method that constructs it. Accumulators and journal
 * tails pass through as opaque bytes.
 */
@SuppressWarnings("ArrayRecordComponent") // The records are never compared.
final class CheckpointFormat1 {
  static final int VERSION = 1;

  private CheckpointFormat1() {}

  static Checkpoint readCheckpoint(Unpacker unpacker) {
    return requireNonNull(unpacker.get(CheckpointV1.class)).migrate();
  }

  private static <S, T> List<T> migrateAll(List<S> stored, Function<S, T> migration) {
    return stored.stream().map(migration).toList();
  }

  /** An enum constant has the encoding of a record that holds its name. */
  private record EnumV1(String name) {}

  private record CheckpointV1(
      long number,
      List<String> settings,
      boolean last,
      EnumV1 backlog,
      @Nullable String sourceError,
      List<InputStateV1> inputs) {
    Checkpoint migrate() {
      return new Checkpoint(
          number,
          settings,
          last,
          Feed.Backlog.valueOf(backlog.name),
          sourceError,
          migrateAll(inputs, InputStateV1::migrate));
    }
  }

  private record InputStateV1(
      String name,
      LedgerV1 ledger,
      byte @Nullable [] accumulator,
      WatermarkV1 watermark,
      List<JournalV1> journals) {
    InputState migrate() {
      return new InputState(
          name,
          ledger.migrate(),
          accumulator,
          watermark.migrate(),
          migrateAll(journals, JournalV1::migrate));
    }
  }

  private record LedgerV1(List<FileMarkV1> files, List<PartitionMarkV1> partitions) {
    Ledger migrate() {
      return new Ledger(
          migrateAll(files, FileMarkV1::migrate), migrateAll(partitions, PartitionMarkV1::migrate));
    }
  }

  private record FileMarkV1(
      String path,
      long size,
      long modified,
      EnumV1 state,
      FingerprintV1 fingerprint,
      List<BookmarkV1> bookmarks,
      List<String> notes,
      @Nullable String refusal) {
    FileMark migrate() {
      // The fingerprint of the stored bytes is that of the content for an uncompressed file.
      ContentDigest digest = new ContentDigest(fingerprint.migrate(), null);
      List<TableContent> tables =
          migrateAll(
              bookmarks,
              bookmark ->
                  TableContent.create(bookmark.report.file.substring(path.length()), digest));
      // A rewritten file is detected again, and then handled by the current rules.
      boolean rewritten = state.name.equals("CHANGED");
      return new FileMark(
          path,
          rewritten ? -1 : size,
          modified,
          rewritten ? FileMark.State.READ : FileMark.State.valueOf(state.name),
          new FileMark.Contents(fingerprint.migrate(), tables, List.of(), null),
          migrateAll(bookmarks, BookmarkV1::migrate),
          rewritten ? List.of() : notes,
          refusal == null ? null : new FileMark.Refusal(refusal, null, 0));
    }
  }

  private record FingerprintV1(long length, long head, long tail) {
    Fingerprint migrate() {
      return new Fingerprint(length, head, tail);
    }
  }

  private record PartitionMarkV1(long first, long next, FileReportV1 report) {
    PartitionMark migrate() {
      return new PartitionMark(first, next, null, report.migrate());
    }
  }

  private record BookmarkV1(
      long offset, boolean midLine, ConventionsV1 conventions, FileReportV1 report) {
    Bookmark migrate() {
      return new Bookmark(offset, midLine, conventions.migrate(), report.migrate());
    }
  }

  private record ConventionsV1(EnumV1 dateOrder, EnumV1 decimalMark) {
    Conventions migrate() {
      return new Conventions(
          DateOrder.valueOf(dateOrder.name), DecimalMark.valueOf(decimalMark.name));
    }
  }

  private record FileReportV1(
      String file,
      String layout,
      long rowsKept,
      long rowsRejected,
      long rowsFiltered,
      long rowsDuplicate,
      SeenV1 seen) {
    FileReport migrate() {
      return new FileReport(
          file, layout, rowsKept, rowsRejected, rowsFiltered, rowsDuplicate, seen.migrate());
    }
  }

  private record SeenV1(
      long lines,
      List<String> fields,
      List<FindingV1> counts,
      List<SightingV1> clues,
      @Nullable RejectedV1 firstRejected) {
    FileReport.Seen migrate() {
      return new FileReport.Seen(
          lines,
          fields,
          migrateAll(counts, FindingV1::migrate),
          migrateAll(clues, SightingV1::migrate),
          firstRejected == null ? null : firstRejected.migrate());
    }
  }

  private record FindingV1(String column, String problem, long rows, String example) {
    Finding migrate() {
      return new Finding(column, problem, rows, example);
    }
  }

  private record SightingV1(EnumV1 clue, long line, String text) {
    Evidence.Sighting migrate() {
      return new Evidence.Sighting(Clue.valueOf(clue.name), line, text);
    }
  }

  private record RejectedV1(
      @Nullable String file, @Nullable Long line, String reason, String text) {
    Rejected migrate() {
      return new Rejected(file, line, reason, text);
    }
  }

  private record WatermarkV1(long millis, List<ClockV1> clocks) {
    Watermark migrate() {
      return new Watermark(millis, migrateAll(clocks, ClockV1::migrate));
    }
  }

  private record ClockV1(@Nullable String device, long latestEventMillis, long lastSeenMillis) {
    Watermark.Clock migrate() {
      return new Watermark.Clock(device, latestEventMillis, lastSeenMillis);
    }
  }

  private record JournalV1(String table, List<ColumnV1> columns, List<String> parts, byte[] tail) {
    Journal migrate() {
      return new Journal(table, migrateAll(columns, ColumnV1::migrate), parts, tail);
    }
  }

  private record ColumnV1(String name, ColumnTypeV1 type) {
    Column migrate() {
      return new Column(name, type.migrate());
    }
  }

  private record ColumnTypeV1(EnumV1 kind, int precision, int scale, List<ColumnV1> children) {
    ColumnType migrate() {
      return new ColumnType(
          Kind.valueOf(kind.name), precision, scale, migrateAll(children, ColumnV1::migrate));
    }
  }
}
