package dev.contrail.io.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.types.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes CSV without rounding. Null is an empty field, and an empty text is two quotes. */
public final class CsvLibrary extends TextLibrary {
  private final boolean escapeFormulas;

  /**
   * {@code escapeFormulas} applies {@link FormulaEscaper} to column names and non-numeric values.
   */
  public CsvLibrary(boolean escapeFormulas) {
    this.escapeFormulas = escapeFormulas;
  }

  @Override
  RowWriter rows(OutputStream out, List<Column> columns, boolean first) {
    // With no comma in the file, a reader might take a mark in the texts for the separator.
    boolean lone = columns.size() == 1 && columns.getFirst().type().kind() == Kind.TEXT;
    return new CsvRowWriter(out, columns, first, lone, escapeFormulas);
  }

  /** Returns a writer for a pipe, which quotes only the fields that require it. */
  public RowWriter createPrinter(OutputStream out, List<Column> columns, boolean header) {
    return new CsvRowWriter(out, columns, header, false, escapeFormulas);
  }

  private static final class CsvRowWriter implements RowWriter {
    private final CsvWriter csv;
    private final ColumnType[] types;
    private final boolean escapeFormulas;
    private final @Nullable String[] cells;

    /** The column that gets two quotes in a row of nulls, which would otherwise be a blank line. */
    private final int nullMarkerIndex;

    private long escapedCellCount;

    CsvRowWriter(
        OutputStream out,
        List<Column> columns,
        boolean header,
        boolean alwaysQuote,
        boolean escapeFormulas) {
      this.csv =
          CsvWriter.builder()
              .lineDelimiter(LineDelimiter.LF)
              .quoteStrategy(alwaysQuote ? QuoteStrategies.ALWAYS : QuoteStrategies.EMPTY)
              .build(out);
      this.types = columns.stream().map(Column::type).toArray(ColumnType[]::new);
      this.escapeFormulas = escapeFormulas;
      this.cells = new String[columns.size()];
      // Two quotes are read as null in any column but one of text.
      this.nullMarkerIndex =
          IntStream.range(0, columns.size())
              .filter(index -> columns.get(index).type().kind() != Kind.TEXT)
              .findFirst()
              .orElse(0);
      if (header) {
        csv.writeRecord(Column.names(columns).stream().map(this::escapeText).toList());
      }
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
      boolean allNull = true;
      for (int index = 0; index < cells.length; index++) {
        Object value = row[index];
        String text = value == null ? null : Values.text(value, types[index]);
        cells[index] = text == null || value instanceof Number ? text : escapeText(text);
        allNull &= value == null;
      }
      if (allNull) {
        cells[nullMarkerIndex] = "";
      }
      try {
        csv.writeRecord(cells);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }

    private String escapeText(String text) {
      String cell = escapeFormulas ? FormulaEscaper.escape(text) : text;
      escapedCellCount += cell.length() == text.length() ? 0 : 1;
      return cell;
    }

    @Override
    public long getEscapedCellCount() {
      return escapedCellCount;
    }

    @Override
    public void close() throws IOException {
      csv.close();
    }
  }
}
