package dev.contrail.pipelines.run;

import static java.util.Objects.requireNonNull;

import dev.contrail.beam.RecordType;
import dev.contrail.io.Audit;
import dev.contrail.io.FileReport;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.types.Column;
import dev.contrail.options.CsvOutputOptions;
import dev.contrail.options.FlagValues;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.Figure;
import dev.contrail.tables.read.Contents;
import dev.contrail.tables.write.Arrangement;
import dev.contrail.tables.write.Save;
import dev.contrail.tables.write.Staged;
import dev.contrail.tables.write.Target;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@code convert} and {@code sql} say and save of their inputs' rows, having no tables for
 * that.
 */
public final class Accounts {
  private static final int MOST_NOTES = 30;

  private Accounts() {}

  public static void tell(List<String> notes, Console console) {
    notes.stream().limit(MOST_NOTES).forEach(console::tell);
    if (notes.size() > MOST_NOTES) {
      console.tell("and " + (notes.size() - MOST_NOTES) + " more such notes");
    }
  }

  /**
   * Prepares to write a target from these files; null if its mode says to leave it, which the user
   * is then told.
   */
  public static @Nullable Save prepare(Target target, Set<String> sources, Console console)
      throws IOException {
    Save save = Save.prepare(target, sources).orElse(null);
    if (save == null) {
      console.tell(target.path() + " already exists, and is left as it is");
    }
    return save;
  }

  /** Where {@code --rejected} points, if it is given. */
  public static @Nullable Target rejectedTarget(
      @Nullable String path, @Nullable Target output, SaveMode mode, boolean escapeFormulas)
      throws IOException {
    Target rejected =
        path == null
            ? null
            : Target.of(path, Format.ofName(path).orElse(Format.CSV), null, List.of(), mode)
                .withEscapeFormulas(escapeFormulas);
    if (output != null
        && rejected != null
        && (output.holds(rejected.path()) || rejected.holds(output.path()))) {
      throw new UsageException(
          "--rejected must lie outside --output, or its rows would be read as part of that table");
    }
    return rejected;
  }

  /** Refuses a table that would lack a row. */
  public static Contents requireEveryRow(Contents contents) {
    return contents.requireEveryRow("; mend it, or give --rejected=PATH to set such rows aside");
  }

  public static Slice<@Nullable Object[]> rejectedRows(List<Audit> audits) {
    return action ->
        Audit.forEachRejected(audits, row -> action.accept(RecordType.values(row).toArray()));
  }

  /** Saves rows from this process, and returns the number of CSV cells that were escaped. */
  public static long save(Save save, List<Column> columns, Slice<@Nullable Object[]> rows)
      throws IOException {
    Arrangement layout = save.arrange(columns);
    List<Staged> files = save.stage(layout, 0, rows);
    save.publish(layout, files);
    return save.countEscapedCells(layout, files);
  }

  /** Parses {@code --escapeFormulas}. */
  public static boolean shouldEscapeFormulas(CsvOutputOptions options) {
    return requireNonNull(FlagValues.truth("escapeFormulas", options.getEscapeFormulas()));
  }

  /** Says how to see the rejected rows, if there are any. */
  public static void tellOfLost(Audit audit, Console console) {
    long lost = audit.count(FileReport::rowsRejected);
    if (lost > 0) {
      console.tell(
          Figure.whole(lost)
              + " row(s) cannot be used; --rejected=PATH keeps them, with their lines and reasons");
    }
  }

  public static Figure totals(Audit audit) {
    return Figure.rows(audit, "filtered", "repaired or unknown");
  }

  /** A line for each problem that values had. */
  public static List<Figure> findings(Audit audit) {
    return audit.findings().stream()
        .map(found ->
            new Figure(
                "",
                found.column()
                    + ": "
                    + Figure.whole(found.rows())
                    + " "
                    + found.problem()
                    + ", such as "
                    + found.example()))
        .toList();
  }
}
