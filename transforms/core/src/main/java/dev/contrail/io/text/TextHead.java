package dev.contrail.io.text;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The first bytes of a text, which must show its shape. */
public final class TextHead {
  /** The header must be among this many lines. */
  public static final int MAX_LINES = 100;

  /** Room for a header and a row of {@link Rows#MAX_ROW_BYTES} each. */
  private static final int MAX_BYTES = 2 * Rows.MAX_ROW_BYTES;

  public static final String FIRST_LINE_TOO_LONG =
      "has a first line longer than the limit of " + MAX_BYTES + " bytes";

  private TextHead() {}

  /**
   * Reads {@link Shape#HEAD_BYTES}, or more if they have under {@link #MAX_LINES} lines. The result
   * ends with a line or with the text, unless the first line is too long.
   */
  public static byte[] read(InputStream text) throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    int lineCount = 0;
    int lastLineEnd = 0;
    while (lineCount < MAX_LINES && head.size() < MAX_BYTES) {
      byte[] chunk = text.readNBytes(Shape.HEAD_BYTES);
      if (chunk.length < Shape.HEAD_BYTES) {
        head.writeBytes(chunk);
        return head.toByteArray();
      }
      for (int i = 0; i < chunk.length; i++) {
        // A CR at the end of a chunk may be the first half of a CRLF.
        if (chunk[i] == '\n'
            || (chunk[i] == '\r' && i + 1 < chunk.length && chunk[i + 1] != '\n')) {
          lineCount++;
          lastLineEnd = head.size() + i + 1;
        }
      }
      head.writeBytes(chunk);
    }
    return lastLineEnd == 0 ? head.toByteArray() : Arrays.copyOf(head.toByteArray(), lastLineEnd);
  }

  /** The lines of a head; none if its first is too long. */
  public static LineWindow openLines(byte[] head) {
    return new LineWindow(head, head.length < MAX_BYTES);
  }
}
