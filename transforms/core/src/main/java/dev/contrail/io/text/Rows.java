package dev.contrail.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.RowSink;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Splits UTF-8 text into rows. Every line that is not blank, nor a header, reaches a sink. */
public abstract class Rows {
  /** The most bytes that a row may have. */
  public static final int MAX_ROW_BYTES = 1 << 20;

  protected static final String TOO_LONG =
      "the row is longer than the limit of " + MAX_ROW_BYTES + " bytes";

  /**
   * How reading ended.
   *
   * @param lines the lines that were passed
   * @param bytes the bytes of those lines
   * @param midLine whether the last of them has no end
   * @param unfinished whether a row is left that later text may finish
   * @param fault what is wrong with the next line, if it makes the whole file unreadable
   * @param fields those of the record that the rows had columns for
   */
  public record End(
      long lines,
      long bytes,
      boolean midLine,
      boolean unfinished,
      @Nullable String fault,
      Set<String> fields)
      implements Serializable {}

  private @Nullable String fault;
  private boolean unfinished;
  private final boolean exact;

  protected Rows(Layout<?> layout) {
    exact = layout.isVerbatim();
  }

  /**
   * Reads a text that starts on a row.
   *
   * @param expectedBytes about how long the text is
   */
  public final End read(InputStream text, long expectedBytes, Ending ending) throws IOException {
    fault = null;
    unfinished = false;
    LineWindow window = new LineWindow(MAX_ROW_BYTES, expectedBytes, ending == Ending.GROWING);
    while (goesOn() && window.slide(text)) {
      if (!window.hasLines() && window.isLast()) {
        unfinished = true;
      } else if (!window.hasLines() && !window.canShowMore()) {
        fault = TOO_LONG;
      } else if (exact && window.seekUndecodable()) {
        fault = "its bytes are not UTF-8; give --encoding";
        break;
      }
      parse(window, ending);
    }
    return end(window);
  }

  /** Reads a short text in place. */
  public final End read(byte[] text, Ending ending) {
    fault = null;
    unfinished = false;
    LineWindow window = new LineWindow(text, ending != Ending.GROWING);
    parse(window, ending);
    return end(window);
  }

  /** Reads a text that came by itself, and so can spoil no other. */
  public void readMessage(byte[] message) {
    String spoilt = read(message, Ending.FINAL).fault();
    if (spoilt != null) {
      sink().reject(1, spoilt, new String(message, UTF_8));
    }
  }

  /** The fields of the record that the rows so far had columns for. */
  public abstract Set<String> fields();

  protected abstract RowSink sink();

  /** Parses the window's lines, but for a last row that runs past them. */
  protected abstract void parse(LineWindow window, Ending ending);

  protected final boolean goesOn() {
    return fault == null && !unfinished;
  }

  /** Stops at the current line, which makes the whole file unreadable. */
  protected final void fail(String cause) {
    fault = cause;
  }

  /** Stops at the current line, whose row later text may finish. */
  protected final void leaveUnfinished() {
    unfinished = true;
  }

  private End end(LineWindow window) {
    return new End(
        window.line() - 1,
        window.bytesPassed(),
        window.isMidLine(),
        unfinished,
        fault,
        Set.copyOf(fields()));
  }
}
