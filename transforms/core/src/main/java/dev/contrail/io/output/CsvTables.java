package dev.contrail.io.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.FormulaEscaper;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.types.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes tables as CSV for people: rounded, free of locale, and safe to open in a spreadsheet. */
public final class CsvTables {
  private static final int PLACES = 6;
  private static final long SCALE = 1_000_000;
  private static final double MOST_QUICK = 1e9;
  private static final DateTimeFormatter INSTANT =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private CsvTables() {}

  static RowWriter writer(String path, List<Column> columns) throws IOException {
    Lines lines = new Lines(Storage.create(path), columns.size());
    lines.write(Column.names(columns).toArray());
    return lines;
  }

  /** The text of each value of a row. */
  public static String[] cells(List<?> row) {
    return row.stream().map(CsvTables::format).toArray(String[]::new);
  }

  /** The text of one value. */
  public static String format(@Nullable Object value) {
    if (value instanceof Double number) {
      return decimal(number);
    }
    if (value instanceof Instant time) {
      return INSTANT.format(time);
    }
    if (value instanceof String text) {
      return FormulaEscaper.escape(text);
    }
    return value == null ? "" : value.toString();
  }

  private static String decimal(double number) {
    if (Math.abs(number) < MOST_QUICK) {
      byte[] digits = new byte[Lines.LONGEST_NUMBER];
      return new String(digits, 0, putDecimal(number, digits, 0), ISO_8859_1);
    }
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number)
            .setScale(PLACES, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : "";
  }

  /** Many times faster than BigDecimal. Gives the place after the number. */
  private static int putDecimal(double number, byte[] to, int start) {
    long scaled = (long) (Math.abs(number) * SCALE + 0.5);
    int at = start;
    if (number < 0 && scaled > 0) {
      to[at++] = '-';
    }
    at = NumberOutput.outputLong(scaled / SCALE, to, at);
    if (scaled % SCALE > 0) {
      // The leading 1 keeps the fraction's zeros, and becomes the point.
      int point = at;
      at = NumberOutput.outputLong(SCALE + scaled % SCALE, to, at);
      to[point] = '.';
      while (to[at - 1] == '0') {
        at--;
      }
    }
    return at;
  }

  /**
   * Numbers and plain words need no quotes, and go straight into the buffer. Any other cell is the
   * CSV library's.
   */
  private static final class Lines implements RowWriter {
    static final int LONGEST_NUMBER = 24;

    private final OutputStream out;
    private final byte[] buffer = new byte[1 << 16];
    private final @Nullable Object[] lastOthers;
    private final byte[][] lastCells;
    private final StringWriter cell = new StringWriter();
    private final CsvWriter csv =
        CsvWriter.builder().bufferSize(0).lineDelimiter(LineDelimiter.LF).build(cell);
    private int at;

    Lines(OutputStream out, int columns) {
      this.out = out;
      this.lastOthers = new Object[columns];
      this.lastCells = new byte[columns][];
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
      for (int column = 0; column < row.length; column++) {
        if (at > buffer.length - 2 * LONGEST_NUMBER) {
          flush();
        }
        Object value = row[column];
        if (value instanceof Double number && Math.abs(number) < MOST_QUICK) {
          at = putDecimal(number, buffer, at);
        } else if (value instanceof Long whole) {
          at = NumberOutput.outputLong(whole, buffer, at);
        } else if (value != null && !(value instanceof String text && putWord(text))) {
          putOther(value, column);
        }
        buffer[at++] = (byte) (column == row.length - 1 ? '\n' : ',');
      }
    }

    private boolean putWord(String text) {
      int length = text.length();
      for (int i = 0; i < length; i++) {
        char c = text.charAt(i);
        if (i == LONGEST_NUMBER || c < '0' || c > 'z' || c == '=' || c == '@') {
          return false;
        }
        buffer[at + i] = (byte) c;
      }
      at += length;
      return true;
    }

    private void putOther(Object value, int column) throws IOException {
      if (!value.equals(lastOthers[column])) {
        cell.getBuffer().setLength(0);
        csv.writeRecord(format(value));
        lastOthers[column] = value;
        lastCells[column] = cell.toString().getBytes(UTF_8);
      }
      int length = lastCells[column].length - 1;
      if (at + length >= buffer.length) {
        flush();
        out.write(lastCells[column], 0, length);
      } else {
        System.arraycopy(lastCells[column], 0, buffer, at, length);
        at += length;
      }
    }

    private void flush() throws IOException {
      out.write(buffer, 0, at);
      at = 0;
    }

    @Override
    public void close() throws IOException {
      try (out) {
        flush();
      }
    }
  }
}
