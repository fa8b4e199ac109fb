package dev.contrail.stream;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.format.Format;
import dev.contrail.io.output.Table;
import dev.contrail.io.output.TableFiles;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.PackedRows;
import dev.contrail.stats.Packer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;

/**
 * Stores the windows that the watermark has closed, and writes them as immutable output parts.
 *
 * <p>The output gains a part for each table whenever windows close. The checkpoint does not: it
 * appends the part's name and rows to one packed journal, and so can rebuild any part that the
 * output lacks. The journal of each closed table holds only its columns, and any parts from
 * checkpoint format 1.
 */
public final class ClosedWindows {
  /** The name of the packed journal, which is not an output table. */
  public static final String JOURNAL = "closed-windows";

  private static final Journal EMPTY =
      Journal.empty(
          JOURNAL,
          List.of(
              new Column("table", ColumnType.TEXT),
              new Column("part", ColumnType.TEXT),
              new Column("rows", ColumnType.BYTES)));

  /** The output parts in each part of the packed journal, so that it is read only once. */
  private final Map<String, List<String>> outputPartsByJournalPart = new HashMap<>();

  /** Adds the tables of newly closed windows to {@code journals}, which are keyed by table. */
  static void appendTables(
      List<Table<?>> tables,
      Map<String, Journal> journals,
      CheckpointFolder directory,
      long trigger) {
    Journal.Writer writer =
        new Journal.Writer(
            new CheckpointFolder(directory.path(), directory.run(), null),
            trigger,
            journals.getOrDefault(JOURNAL, EMPTY));
    for (Table<?> table : tables) {
      String name = LiveInput.CLOSED + table.name();
      List<Column> columns = table.columns();
      journals.putIfAbsent(name, Journal.empty(name, columns));
      Packer rows = new Packer();
      table.forEachRow(row -> PackedRows.pack(rows, columns, row.toArray()));
      if (rows.size() > 0) {
        writer.add(new Object[] {name, Journal.createPartName(trigger), rows.toBytes()});
      }
    }
    journals.put(JOURNAL, writer.journal());
  }

  /**
   * Writes the parts that are not yet published to {@code stagingDirectory}.
   *
   * @return the paths of all parts, relative to the output directory
   */
  public List<String> stageParts(
      InputState input,
      CheckpointFolder directory,
      Predicate<String> isPublished,
      String stagingDirectory) {
    Map<String, Journal> journals = new HashMap<>();
    input.journals().forEach(journal -> journals.put(journal.table(), journal));
    Journal packed = journals.getOrDefault(JOURNAL, EMPTY);
    Format format = requireNonNull(directory.format());
    List<String> allPaths = new ArrayList<>();
    for (int index = 0; index <= packed.parts().size(); index++) {
      String journalPart = index < packed.parts().size() ? packed.parts().get(index) : null;
      List<String> knownPaths = outputPartsByJournalPart.get(journalPart);
      if (knownPaths != null && knownPaths.stream().allMatch(isPublished)) {
        allPaths.addAll(knownPaths);
        continue;
      }
      List<String> paths = new ArrayList<>();
      packed
          .rows(index, directory)
          .forEach(row -> {
            Journal table = requireNonNull(journals.get((String) row[0]));
            String path = TableFiles.name(table.table() + "/" + row[1], format);
            paths.add(path);
            if (!isPublished.test(path)) {
              Journal rows =
                  new Journal(
                      table.table(), table.columns(), List.of(), (byte[]) requireNonNull(row[2]));
              Uncheck.run(
                  () -> Journal.writeTails(List.of(rows), stagingDirectory + "/" + path, format));
            }
          });
      if (journalPart != null) {
        outputPartsByJournalPart.put(journalPart, paths);
      }
      allPaths.addAll(paths);
    }
    return allPaths;
  }
}
