package dev.contrail.io;

import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Source;
import dev.contrail.io.format.Format;
import dev.contrail.io.json.JsonShape;
import dev.contrail.io.layout.CellCaches;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.text.Ending;
import dev.contrail.io.text.Rows;
import dev.contrail.io.text.Shape;
import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Evidence;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads an input a piece at a time, for a stream: what a file has gained, or some messages. Rows
 * are cleaned, counted and judged as in a batch. Get one from {@link ReadRecords#follow}.
 */
public final class Follower<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** What {@code inputs} calls the layout of messages. */
  public static final String MESSAGES = "json messages";

  /**
   * What came of reading on in a file.
   *
   * @param bookmarks of each of its tables
   * @param unfinished whether a last row was left
   * @param pendingRow that row, if it can be parsed as it is
   * @param notes one line for each thing that was skipped
   */
  public record Progress(
      List<Bookmark> bookmarks,
      boolean unfinished,
      @Nullable PendingRow pendingRow,
      List<String> notes) {}

  /** Hands each of some messages, with its offset, to a parser. */
  @FunctionalInterface
  public interface Messages {
    void forEach(ObjLongConsumer<byte[]> parser) throws IOException;
  }

  private record Stretch(Bookmark end, boolean unfinished) {}

  private final Recipe<T> recipe;

  Follower(Recipe<T> recipe) {
    this.recipe = recipe;
  }

  public Layout<T> layout() {
    return recipe.layout();
  }

  public Audit audit(List<FileReport> files) {
    return new Audit(recipe, files);
  }

  /** Reads messages that are one JSON object each. A rejected one has its offset as its line. */
  public FileReport readMessages(String source, Messages messages, Destination<T> destination)
      throws IOException {
    long[] offset = {0};
    RowCounter<T> counter =
        counter(destination, row -> new Rejected(source, offset[0], row.reason(), row.text()));
    Shape shape = JsonShape.ofMessages(layout(), recipe.settings().mapping());
    MessageParser parser = new MessageParser(layout(), recipe.settings(), shape, counter);
    messages.forEach((message, at) -> {
      offset[0] = at;
      parser.parse(message);
    });
    FileReport report = counter.finish(source, MESSAGES, parser.fields(), 0);
    return report.withClues(report.evidence().append(parser.getContradictions(), 0).sightings());
  }

  public InputValidator createValidator() {
    return new InputValidator(recipe);
  }

  /** Lists the parts of a file that may be tables: itself, its zip entries or its sheets. */
  public List<Source> listSources(FileFinder.Found file) throws IOException {
    return Source.in(file, recipe.settings().encoding());
  }

  /**
   * Reads the rows that a file has past its bookmarks.
   *
   * @param skippedTables the names of the tables not to read
   * @param summary of the other files, which decide what this one leaves open
   * @param attempt gives an empty destination, which replaces any that it gave before
   * @throws RefusedException if the file cannot be trusted; the destination must then be dropped
   */
  public Progress readOn(
      FileFinder.Found file,
      List<Bookmark> before,
      Set<String> skippedTables,
      LastLine last,
      InputSummary summary,
      Supplier<Destination<T>> attempt) {
    Input<T> input = Input.of(recipe, file);
    List<InputFile> tables =
        input.files().stream().filter(table -> !skippedTables.contains(table.name())).toList();
    Map<String, Bookmark> starts = new LinkedHashMap<>();
    before.forEach(bookmark -> starts.put(bookmark.report().file(), bookmark));
    InputConventions sampled = summary.createConventions(recipe.settings());
    for (InputFile table : tables) {
      starts.put(table.name(), createStart(table, starts.get(table.name()), sampled));
    }
    while (true) {
      Destination<T> destination = attempt.get();
      Map<String, Bookmark> ends = new LinkedHashMap<>(starts);
      InputConventions conventions = summary.createConventions(recipe.settings());
      boolean unfinished = false;
      PendingRow pendingRow = null;
      for (InputFile table : tables) {
        Stretch read = readOn(table, requireNonNull(starts.get(table.name())), last, destination);
        conventions.add(
            table.name(), read.end().report().evidence(), table.heading().favoursPoint());
        ends.put(table.name(), read.end());
        if (read.unfinished()) {
          unfinished = true;
          pendingRow = parsePendingRow(table, read.end());
        }
      }
      if (validateEnds(tables, starts, ends, conventions)) {
        return new Progress(List.copyOf(ends.values()), unfinished, pendingRow, input.notes());
      }
    }
  }

  /** Whether the date order of {@code table} is a guess that another file could disprove. */
  public boolean isDateOrderAssumed(Bookmark table, InputSummary summary) {
    return recipe.settings().dateOrder() == null
        && table.report().evidence().isDateOrderOpen()
        && !summary.hasAnyClue(Clue.DAY_FIRST, Clue.MONTH_FIRST);
  }

  private Bookmark createStart(
      InputFile table, @Nullable Bookmark stored, InputConventions conventions) {
    Heading heading = table.heading();
    Bookmark.Traits traits =
        new Bookmark.Traits(
            heading.favoursPoint(), layout().getVariant(table.name(), heading.binding()));
    if (stored != null) {
      // A new name must not change the variant of rows that are counted.
      return stored.traits().variant() == null ? stored.withTraits(traits) : stored;
    }
    Evidence sample = table.getSampledEvidence();
    conventions.add(table.name(), sample, heading.favoursPoint());
    return table
        .firstBookmark()
        .withTraits(traits)
        .withConventions(conventions.resolve(sample, heading.favoursPoint()));
  }

  /**
   * Returns whether every table was read by the right conventions; if not, corrects {@code starts}.
   */
  private boolean validateEnds(
      List<InputFile> tables,
      Map<String, Bookmark> starts,
      Map<String, Bookmark> ends,
      InputConventions conventions) {
    boolean valid = true;
    for (InputFile table : tables) {
      Bookmark start = requireNonNull(starts.get(table.name()));
      FileReport report = requireNonNull(ends.get(table.name())).report();
      boolean favoursPoint = table.heading().favoursPoint();
      conventions.check(table.name(), report.evidence(), favoursPoint);
      Conventions shown = conventions.resolve(report.evidence(), favoursPoint);
      if (report.evidence().allows(start.conventions(), shown)) {
        recipe.check(report, table.heading());
      } else {
        Optional<String> misreading =
            InputValidator.findMisreading(start.report().evidence(), start.conventions(), shown);
        if (misreading.isPresent()) {
          throw new RefusedException(table.name() + ": " + misreading.get());
        }
        starts.put(table.name(), start.withConventions(shown));
        valid = false;
      }
    }
    return valid;
  }

  private @Nullable PendingRow parsePendingRow(InputFile table, Bookmark start) {
    PendingRow.Collector<T> collector = new PendingRow.Collector<>();
    try {
      Bookmark end = read(table, start, Ending.FINAL, collector).end();
      return recipe.allows(end.report(), start.conventions())
          ? collector.createPendingRow(end)
          : null;
    } catch (RefusedException _) {
      // The row ends inside a quoted value.
      return null;
    }
  }

  private Stretch readOn(InputFile table, Bookmark start, LastLine last, Destination<T> to) {
    // An archive that opens at all is whole.
    boolean whole = last == LastLine.READ || table.source().isArchived();
    Stretch lines = read(table, start, whole ? Ending.FINAL : Ending.GROWING, to);
    // A JSON object that was cut does not parse, but a CSV row that was cut may.
    if (lines.unfinished()
        && (last == LastLine.READ_IF_USABLE || table.heading().format() == Format.JSONL)) {
      FileReport tried =
          read(table, lines.end(), Ending.FINAL, Destination.nowhere()).end().report();
      if (tried.rowsUsable() > lines.end().report().rowsUsable()) {
        return read(table, lines.end(), Ending.FINAL, to);
      }
    }
    return lines;
  }

  private Stretch read(InputFile table, Bookmark start, Ending ending, Destination<T> to) {
    FileReport before = start.midLine() ? start.report().withoutLastLine() : start.report();
    RowCounter<T> counter = counter(to, before::locate);
    try {
      Rows.End end = table.readOn(start, ending, layout(), counter);
      table.source().file().requireUnchanged();
      FileReport report =
          before.plus(counter.finish(table.name(), before.layout(), end.fields(), end.lines()));
      InputFile.requireNoFault(report, end);
      return new Stretch(
          end.bytes() == 0 && start.midLine()
              ? start
              : new Bookmark(
                  start.offset() + end.bytes(),
                  end.midLine(),
                  start.conventions(),
                  report,
                  start.traits()),
          end.unfinished());
    } catch (IOException e) {
      throw table.unreadable(e);
    }
  }

  private RowCounter<T> counter(Destination<T> destination, UnaryOperator<Rejected> locate) {
    Destination<T> located =
        new Destination<>() {
          @Override
          public boolean keep(T record) {
            return destination.keep(record);
          }

          @Override
          public void reject(Rejected row) {
            destination.reject(locate.apply(row));
          }
        };
    return new RowCounter<>(recipe, located, new BitSet(), new CellCaches());
  }
}
