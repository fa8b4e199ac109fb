package dev.contrail.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contrail.io.format.Format;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Rows;
import dev.contrail.io.text.Shape;
import dev.contrail.io.values.Evidence;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Parses rows that come one by one. With no whole file to go by, it reads by the caller's
 * conventions or the American ones, and rejects a row that shows the opposite.
 */
final class MessageParser implements RowSink {
  /** Schema Registry's wire format starts with a zero byte and a four-byte schema id. */
  private static final int SCHEMA_PREFIX_BYTES = 5;

  private final RowSink sink;
  private final boolean json;
  private final Rows rows;
  private final Evidence contradictions = new Evidence();
  private byte[] current = {};

  MessageParser(Layout<?> layout, ReadSettings settings, Shape shape, RowSink sink) {
    this.sink = sink;
    this.json = shape.format() == Format.JSONL;
    this.rows = shape.rows(layout, settings.conventions(new Evidence()), this);
  }

  void parse(byte[] message) {
    boolean prefixed = json && message.length >= SCHEMA_PREFIX_BYTES && message[0] == 0;
    current = prefixed ? Arrays.copyOfRange(message, SCHEMA_PREFIX_BYTES, message.length) : message;
    if (prefixed && !startsJsonObject(current)) {
      reject(
          1,
          "the body after the Schema Registry prefix (schema id "
              + Integer.toUnsignedString(ByteBuffer.wrap(message).getInt(1))
              + ") is not a JSON object; Avro and Protobuf messages are not supported",
          new String(current, UTF_8));
    } else {
      rows.readMessage(current);
    }
  }

  private static boolean startsJsonObject(byte[] body) {
    int index = 0;
    while (index < body.length && Character.isWhitespace(body[index])) {
      index++;
    }
    return index < body.length && body[index] == '{';
  }

  /**
   * Encodes a message that was already decoded as UTF-8. Decoding may have replaced bytes of a
   * schema id by U+FFFD, which must become one byte again for the prefix to keep its length.
   */
  static byte[] encodeText(String message) {
    if (message.length() < SCHEMA_PREFIX_BYTES || message.charAt(0) != 0) {
      return message.getBytes(UTF_8);
    }
    String prefix = message.substring(0, SCHEMA_PREFIX_BYTES).replace('\uFFFD', '?');
    return (prefix + message.substring(SCHEMA_PREFIX_BYTES)).getBytes(UTF_8);
  }

  /** The clues of the rows that were rejected for their date order or decimal mark. */
  List<Evidence.Sighting> getContradictions() {
    return contradictions.sightings();
  }

  /** The fields of the record that the messages so far had columns for. */
  Set<String> fields() {
    return rows.fields();
  }

  @Override
  public void accept(long line, CleanRow row) {
    String contrary = row.contradiction();
    if (contrary == null) {
      sink.accept(line, row);
    } else {
      row.account(line, null, contradictions);
      reject(line, contrary, new String(current, UTF_8));
    }
  }

  @Override
  public void reject(long line, String reason, String text) {
    sink.reject(line, reason, text);
  }
}
