package dev.contrail.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;

/**
 * A window of whole lines that slides over UTF-8 text. The parser sees only fields, so this is what
 * gives back a bad row as it was written, and lets parsing resume on the line after it.
 *
 * <p>A line ends with LF, CR or CRLF, as it does for the parser.
 */
public final class LineWindow {
  /** Small enough that the text does not push the accumulators out of the processor's cache. */
  private static final int USUAL_BYTES = 1 << 16;

  private final int limit;
  private final boolean growing;
  private byte[] bytes;
  private CharBuffer decoded = CharBuffer.allocate(0);
  private int start;
  private int end;
  private int filled;
  private long line = 1;
  private boolean last;
  private long dropped;
  private boolean droppedMidLine;

  /**
   * A window that grows as far as {@code limit} to hold one row. In a text that is {@code growing},
   * a line counts only once its end is there.
   */
  LineWindow(int limit, long expectedBytes, boolean growing) {
    this.growing = growing;
    this.limit = limit;
    this.bytes = new byte[(int) Math.min(USUAL_BYTES, expectedBytes + 256)];
  }

  /** A window that does not slide, over the start of a text or, if {@code last}, all of it. */
  public LineWindow(byte[] text, boolean last) {
    this.limit = text.length;
    this.growing = false;
    this.bytes = text;
    this.filled = text.length;
    this.last = last;
    this.end = wholeLines();
  }

  /** Drops the lines that were passed and reads more. Returns false at the end of the text. */
  boolean slide(InputStream in) throws IOException {
    if (start == 0 && filled == bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.min(limit, 2 * bytes.length));
    }
    droppedMidLine = isMidLine();
    System.arraycopy(bytes, start, bytes, 0, filled - start);
    filled -= start;
    dropped += start;
    start = 0;
    if (!last) {
      filled += in.readNBytes(bytes, filled, bytes.length - filled);
      last = filled < bytes.length;
    }
    end = wholeLines();
    return filled > 0;
  }

  private int wholeLines() {
    if (last && !growing) {
      return filled;
    }
    // A CR at the very end may be the first half of a CRLF.
    int at = filled > 0 && bytes[filled - 1] == '\r' ? filled - 1 : filled;
    while (at > 0 && followsText(at)) {
      at--;
    }
    return at;
  }

  public boolean hasLines() {
    return start < end;
  }

  /** Whether the window reaches the end of the text. */
  public boolean isLast() {
    return last;
  }

  /** Whether sliding would show more of the text that follows the current line. */
  public boolean canShowMore() {
    return !last && (start > 0 || bytes.length < limit);
  }

  /** The number of the current line, from 1. */
  public long line() {
    return line;
  }

  /** The offset of the current line in the window. */
  public int position() {
    return start;
  }

  /** Whether the last line that was passed has no end. */
  boolean isMidLine() {
    return start == 0 ? droppedMidLine : followsText(start);
  }

  /** Whether the last of the lines has no end. */
  public boolean endsMidLine() {
    return end > 0 && followsText(end);
  }

  private boolean followsText(int at) {
    return bytes[at - 1] != '\n' && bytes[at - 1] != '\r';
  }

  /** The bytes of the text before the current line. */
  long bytesPassed() {
    return dropped + start;
  }

  /** The window itself, in which {@link #remaining} bytes of lines start at {@link #position}. */
  public byte[] array() {
    return bytes;
  }

  public int remaining() {
    return end - start;
  }

  /** The lines from the current one on. */
  public ByteArrayInputStream lines() {
    return new ByteArrayInputStream(bytes, start, end - start);
  }

  /** Passes all the lines, given the number of the one after them. */
  public void passAll(long nextLine) {
    start = end;
    line = nextLine;
  }

  /** Moves forward to a line. */
  public void seek(long target) {
    for (; line < target; line++) {
      start = lineEnd();
      if (start < end && bytes[start++] == '\r' && start < end && bytes[start] == '\n') {
        start++;
      }
    }
  }

  /** Moves forward to the first line whose bytes are not UTF-8, if there is one. */
  boolean seekUndecodable() {
    ByteBuffer lines = ByteBuffer.wrap(bytes, start, remaining());
    if (decoded.capacity() < remaining()) {
      decoded = CharBuffer.allocate(bytes.length);
    }
    boolean found = UTF_8.newDecoder().decode(lines, decoded.clear(), true).isError();
    while (found && lineEnd() <= lines.position()) {
      seek(line + 1);
    }
    return found;
  }

  /** Moves forward to a line, and gives its text. */
  public String peek(long target) {
    seek(target);
    return new String(bytes, start, lineEnd() - start, UTF_8);
  }

  /** Moves forward past a line, and gives its text. */
  public String take(long target) {
    String text = peek(target);
    seek(target + 1);
    return text;
  }

  private int lineEnd() {
    int at = start;
    while (at < end && bytes[at] != '\n' && bytes[at] != '\r') {
      at++;
    }
    return at;
  }
}
