package dev.contrail.pipelines.run;

import static java.util.Comparator.comparingLong;

import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.format.Format;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.output.TableFiles;
import dev.contrail.io.types.Column;
import dev.contrail.pipelines.console.Figure;
import dev.contrail.rows.Outlet;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Sink;
import dev.contrail.rows.Stages;
import dev.contrail.tables.write.Staged;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A table of an analysis that grows with its input, so that each worker writes parts of it. */
record PartsTable(String name, Collected<Staged> parts, OutputFolder output, Format format) {
  /** Adds the steps that write a plan's rows. */
  static PartsTable of(String name, Plan rows, Stages stages, OutputFolder output, Format format) {
    String folder = output.scratch();
    List<Column> columns = rows.columns();
    Outlet<Staged> files =
        Outlet.of(
            SerializableCoder.of(Staged.class),
            (place, sides, results) ->
                writer(place, folder + "/" + UUID.randomUUID(), columns, format, results));
    return new PartsTable(
        name, Collected.of(name, rows.into(files, stages), folder), output, format);
  }

  private static Sink writer(
      int place, String path, List<Column> columns, Format format, Consumer<Staged> results) {
    RowWriter file = Uncheck.get(() -> TableFiles.writer(path, columns, format));
    return new Sink() {
      private long rows;

      @Override
      public void accept(@Nullable Object[] row) {
        try {
          file.write(row);
          rows++;
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }

      @Override
      public void finish() {
        Uncheck.run(file::close);
        results.accept(new Staged(place, "", path, rows));
      }
    };
  }

  /**
   * Stages the parts once the job has run, and adds their names to a list. One with no rows stays
   * only if all have none.
   */
  Figure stage(List<String> files) throws IOException {
    List<Staged> all = parts.required();
    List<Staged> filled =
        all.stream().filter(part -> part.rows() > 0).sorted(comparingLong(Staged::order)).toList();
    int number = 0;
    for (Staged part : filled.isEmpty() ? all.subList(0, 1) : filled) {
      String file =
          TableFiles.name(String.format(Locale.ROOT, "%s/part-%05d", name, number++), format);
      output.stageFile(part.path(), file);
      files.add(file);
    }
    return new Figure("Rows of " + name, Figure.whole(all.stream().mapToLong(Staged::rows).sum()));
  }
}
