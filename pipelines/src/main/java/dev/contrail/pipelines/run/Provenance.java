package dev.contrail.pipelines.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.contrail.io.FileReport;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.stream.Checkpoint;
import dev.contrail.stream.InputState;
import dev.contrail.stream.feed.ContentDigest;
import dev.contrail.stream.feed.CountedTable;
import dev.contrail.stream.feed.Fingerprint;
import dev.contrail.stream.feed.Ledger;
import dev.contrail.stream.feed.PartitionMark;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a stream leaves beside its tables, so that the same command knows them as its own and can
 * tell whether the source still has their rows. The file is a stored format: later releases read
 * it.
 *
 * @param settings as the checkpoint has them
 * @param rows all that were read for the tables
 * @param committedRows those without the rows that only the last snapshot of a run has, which the
 *     next run may read differently
 * @param starts each input's partitions, as {@code INPUT PARTITION FIRST_OFFSET [LOG_ID]}
 * @param tables each input's tables, as {@code INPUT PATH ENTRY SIZE MODIFIED LENGTH HEAD TAIL
 *     [BLOCK_CHECKSUM]}, with the path and the entry URL-encoded
 */
record Provenance(
    List<String> settings,
    long rows,
    long committedRows,
    List<String> starts,
    List<String> tables) {
  static final String FILE = ".stream";

  private static final String ROWS = "rows ";
  private static final String COMMITTED_ROWS = "committed ";
  private static final String START = "start ";
  private static final String TABLE = "table ";

  /** Describes the snapshot of {@code state}; a restart resumes from {@code committed}. */
  static Provenance of(Checkpoint state, Checkpoint committed) {
    List<String> starts = new ArrayList<>();
    List<String> tables = new ArrayList<>();

    for (InputState input : state.inputs()) {
      for (PartitionMark mark : input.ledger().partitions()) {
        starts.add(joinWords(input.name(), mark.name(), mark.first(), mark.logId()));
      }
      input.ledger().getCountedTables().forEach(table -> tables.add(formatTable(input, table)));
    }
    return new Provenance(state.settings(), countRows(state), countRows(committed), starts, tables);
  }

  private static long countRows(Checkpoint state) {
    return state.inputs().stream()
        .flatMap(input -> input.ledger().reports().stream())
        .mapToLong(FileReport::rowsRead)
        .sum();
  }

  /** That of the tables in an output directory, if a stream wrote them. */
  static Optional<Provenance> of(OutputFolder output) throws IOException {
    List<String> lines = output.readLines(FILE);
    List<String> settings = lines.stream().filter(line -> line.startsWith("--")).toList();
    return selectLines(ROWS, lines).stream()
        .findAny()
        .map(rows ->
            new Provenance(
                settings,
                Long.parseLong(rows),
                Long.parseLong(selectLines(COMMITTED_ROWS, lines).stream().findAny().orElse(rows)),
                selectLines(START, lines),
                selectLines(TABLE, lines)));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>(settings);
    lines.add(ROWS + rows);
    lines.add(COMMITTED_ROWS + committedRows);
    starts.forEach(start -> lines.add(START + start));
    tables.forEach(table -> lines.add(TABLE + table));
    return lines;
  }

  /** The ledger from which an input must be read again to give at least these tables. */
  Ledger start(String input) {
    return new Ledger(
        List.of(),
        selectLines(input + " ", starts).stream()
            .map(start -> start.split(" ", -1))
            .map(words ->
                PartitionMark.start(
                    words[0], Long.parseLong(words[1]), words.length > 2 ? words[2] : null))
            .toList());
  }

  List<CountedTable> getCountedTables(String input) {
    return selectLines(input + " ", tables).stream().map(Provenance::parseTable).toList();
  }

  private static String formatTable(InputState input, CountedTable table) {
    Fingerprint fingerprint = table.digest().fingerprint();
    return joinWords(
        input.name(),
        URLEncoder.encode(table.path(), UTF_8),
        URLEncoder.encode(table.entry(), UTF_8),
        table.size(),
        table.modified(),
        fingerprint.length(),
        fingerprint.head(),
        fingerprint.tail(),
        table.digest().blockChecksum());
  }

  private static CountedTable parseTable(String line) {
    String[] words = line.split(" ", -1);
    List<Long> numbers = Stream.of(words).skip(2).map(Long::valueOf).toList();
    return new CountedTable(
        URLDecoder.decode(words[0], UTF_8),
        URLDecoder.decode(words[1], UTF_8),
        numbers.get(0),
        numbers.get(1),
        new ContentDigest(
            new Fingerprint(numbers.get(2), numbers.get(3), numbers.get(4)),
            numbers.size() > 5 ? numbers.get(5) : null));
  }

  private static String joinWords(@Nullable Object... words) {
    return Stream.of(words).filter(Objects::nonNull).map(String::valueOf).collect(joining(" "));
  }

  /** Returns the lines that start with {@code prefix}, without it. */
  private static List<String> selectLines(String prefix, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }
}
