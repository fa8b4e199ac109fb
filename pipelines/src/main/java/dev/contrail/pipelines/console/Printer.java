package dev.contrail.pipelines.console;

import dev.contrail.io.format.CsvLibrary;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.layout.Slice;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.Values;
import dev.contrail.rows.Sink;
import java.io.BufferedOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Prints a query's rows: aligned for a person, and as CSV for a pipe. */
public final class Printer implements Sink {
  /** A person's rows are held until their widths are known. */
  private static final int MOST_ROWS_SHOWN = 1000;

  private static final int BUFFER = 1 << 16;
  private static final int ROWS_PER_CLOSED_CHECK = 1024;

  private final Console console;
  private final List<Column> columns;
  private final @Nullable RowWriter csv;
  private final List<List<String>> shown = new ArrayList<>();
  private long rows;
  private boolean outputClosed;

  /** Without a {@code header}, the rows go on from those of another. */
  public Printer(Console console, List<Column> columns, boolean header, boolean escapeFormulas) {
    this.console = console;
    this.columns = columns;
    this.csv =
        console.watchesOutput()
            ? null
            : new CsvLibrary(escapeFormulas)
                .createPrinter(
                    new BufferedOutputStream(CloseShieldOutputStream.wrap(console.out()), BUFFER),
                    columns,
                    header);
    shown.add(Column.names(columns));
  }

  public static void print(
      Console console,
      List<Column> columns,
      Slice<@Nullable Object[]> rows,
      boolean escapeFormulas) {
    Printer printer = new Printer(console, columns, true, escapeFormulas);
    rows.forEach(printer);
    printer.finish();
  }

  @Override
  public void accept(@Nullable Object[] row) {
    if (rows++ % ROWS_PER_CLOSED_CHECK == 0) {
      outputClosed = console.isOutputClosed();
    }
    if (outputClosed) {
      return;
    }
    if (csv != null) {
      Uncheck.run(() -> csv.write(row));
    } else if (rows <= MOST_ROWS_SHOWN) {
      shown.add(
          IntStream.range(0, row.length)
              .mapToObj(c -> row[c] == null ? "" : Values.text(row[c], columns.get(c).type()))
              .toList());
    }
  }

  @Override
  public void finish() {
    if (csv != null) {
      Uncheck.run(csv::close);
      EscapeNotice.print(console, csv.getEscapedCellCount(), "standard output");
    } else {
      List<String> lines =
          new ArrayList<>(Grid.lines(shown, c -> columns.get(c).type().isNumber()));
      lines.add(1, "-".repeat(lines.stream().mapToInt(String::length).max().orElseThrow()));
      lines.add(
          "("
              + Figure.whole(rows)
              + (rows == 1 ? " row" : " rows")
              + (rows > MOST_ROWS_SHOWN
                  ? ", of which these are the first; a pipe or --output gets all)"
                  : ")"));
      lines.forEach(console.out()::println);
    }
    console.out().flush();
  }
}
