package dev.contrail.io.sheets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A sheet as CSV in UTF-8, in which line N is row N. A sheet does not store empty cells, so each
 * row is filled up to the widest of the first ones.
 */
final class SheetText extends InputStream {
  /** As many as may come before a header. */
  private static final int HEAD_ROWS = 100;

  private final RowReader rows;
  private final Deque<RowReader.Row> head = new ArrayDeque<>();
  private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);
  private int lines;
  private int width = -1;

  /** Takes ownership of {@code rows}. */
  SheetText(RowReader rows) {
    this.rows = rows;
  }

  @Override
  public int read() throws IOException {
    return fill() ? line.read() : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    return length == 0 ? 0 : fill() ? line.read(bytes, offset, length) : -1;
  }

  private boolean fill() throws IOException {
    return line.available() > 0 || advance();
  }

  private boolean advance() throws IOException {
    if (width < 0) {
      for (RowReader.Row row; head.size() < HEAD_ROWS && (row = rows.readRow()) != null; ) {
        head.add(row);
      }
      width = head.stream().mapToInt(first -> first.fields().size()).max().orElse(0);
    }
    RowReader.Row next = head.isEmpty() ? rows.readRow() : head.remove();
    if (next == null) {
      return false;
    }
    // Rows need not be numbered, and then follow one another.
    int blank = Math.max(0, next.number() - lines - 1);
    lines += blank + 1;
    int missing = next.fields().isEmpty() ? 0 : Math.max(0, width - next.fields().size());
    String text = "\n".repeat(blank) + String.join(",", next.fields()) + ",".repeat(missing) + "\n";
    line = new ByteArrayInputStream(text.getBytes(UTF_8));
    return true;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
