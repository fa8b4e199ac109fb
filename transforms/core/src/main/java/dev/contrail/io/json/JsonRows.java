package dev.contrail.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.FileContext;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Mapping;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Ending;
import dev.contrail.io.text.LineWindow;
import dev.contrail.io.text.Rows;
import dev.contrail.io.types.JsonValues;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON object from each line. Each is read by its own keys, so a key that is left out is
 * unknown, and a malformed line costs no other.
 */
final class JsonRows extends Rows {

  private static final String TOO_DEEP =
      "its JSON is nested deeper than the limit of " + JsonValues.MOST_NESTING + " levels";
  private static final String TOO_WIDE = "it has " + Binding.TOO_MANY_COLUMNS;

  private final Layout<?> layout;
  private final Mapping mapping;
  private final FileContext context;
  private final RowSink sink;

  private final CleanRow row;
  private final JsonObject object;
  private final Set<String> found = new HashSet<>();
  private final Map<String, String> keysByName = new LinkedHashMap<>();
  private final CharsetDecoder decoder =
      UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
  private char[] chars = {};
  private long line;

  JsonRows(
      Layout<?> layout,
      Mapping mapping,
      FileContext context,
      Conventions conventions,
      RowSink sink) {
    super(layout);
    this.layout = layout;
    this.mapping = mapping;
    this.context = context;
    this.sink = sink;

    this.row = new CleanRow(layout, conventions, sink);
    this.object = new JsonObject(key -> row.raw() != null || mayHoldField(key));
  }

  /** An object's layout is known only once all its keys are, so each layout is tried. */
  private boolean mayHoldField(String key) {
    return new Binding(layout, List.of(key), mapping, context).readsHeader()
        || layout.getFileLayouts().stream()
            .filter(known -> !known.localAliases().isEmpty())
            .map(known -> new FileContext(known, null, Map.of()))
            .anyMatch(known -> new Binding(layout, List.of(key), mapping, known).readsHeader());
  }

  /** The keys that the rows so far have used, in one spelling each. */
  List<String> keys() {
    return List.copyOf(keysByName.values());
  }

  @Override
  public Set<String> fields() {
    return found;
  }

  @Override
  protected RowSink sink() {
    return sink;
  }

  @Override
  protected void parse(LineWindow window, Ending ending) {
    int end = decode(window.array(), window.position(), window.remaining());
    line = window.line();
    int start = 0;
    while ((start = parsePlainLines(start, end)) < end) {
      int at = start;
      while (at < end && !isLineEnd(chars[at])) {
        at++;
      }
      if (!Texts.trim(new String(chars, start, at - start)).isEmpty()) {
        examine(start, at, false);
      }
      if (!goesOn()) {
        window.seek(line);
        return;
      }
      line++;
      start = afterLineEnd(at, end);
    }
    window.passAll(line);
  }

  @Override
  public void readMessage(byte[] message) {
    line = 1;
    if (message.length > MAX_ROW_BYTES) {
      sink.reject(line, TOO_LONG, new String(message, 0, MAX_ROW_BYTES, UTF_8));
    } else {
      examine(0, decode(message, 0, message.length), true);
    }
  }

  /** Bytes that are not UTF-8 are marked in the text, and so cost only their own value. */
  private int decode(byte[] bytes, int offset, int length) {
    if (chars.length < length) {
      chars = new char[length];
    }
    CharBuffer text = CharBuffer.wrap(chars);
    decoder.reset().decode(ByteBuffer.wrap(bytes, offset, length), text, true);
    return text.position();
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }

  private int afterLineEnd(int at, int end) {
    return Math.min(end, at + (at + 1 < end && chars[at] == '\r' && chars[at + 1] == '\n' ? 2 : 1));
  }

  /**
   * Runs one parser over lines, up to the first that is anything but one usable object. Gives where
   * that starts.
   */
  private int parsePlainLines(int from, int end) {
    int start = from;
    int lines = 0;
    try (JsonParser parser = JsonValues.JSON.createParser(chars, from, end - from)) {
      while (parser.nextToken() == JsonToken.START_OBJECT && read(parser, false) == null) {
        JsonLocation location = parser.currentLocation();
        int at = start + location.getColumnNr() - 1;
        while (at < end && (chars[at] == ' ' || chars[at] == '\t')) {
          at++;
        }
        if (location.getLineNr() != ++lines || (at < end && !isLineEnd(chars[at]))) {
          break;
        }
        sink.accept(line++, row);
        start = afterLineEnd(at, end);
      }
    } catch (IOException _) {
      return start;
    }
    return start;
  }

  /** Reads a text that should be one object. */
  private void examine(int start, int end, boolean alone) {
    // Files that were joined end to end keep their byte-order marks.
    int from = start < end && chars[start] == '\uFEFF' ? start + 1 : start;
    String reason;
    try (JsonParser parser = JsonValues.JSON.createParser(chars, from, end - from)) {
      reason = readOnly(parser, alone);
    } catch (JsonEOFException _) {
      reason = "malformed JSON: it ends too early";
    } catch (StreamConstraintsException _) {
      reason = TOO_DEEP;
    } catch (JsonProcessingException e) {
      reason = "malformed JSON: " + e.getOriginalMessage().split(": | \\(", 2)[0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (reason == null) {
      sink.accept(line, row);
    } else if (!alone && (reason.equals(TOO_DEEP) || reason.equals(TOO_WIDE))) {
      fail(reason);
    } else {
      sink.reject(line, reason, new String(chars, start, end - start));
    }
  }

  /** Says why the parser's text cannot be used, if it cannot. */
  private @Nullable String readOnly(JsonParser parser, boolean alone) throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      return "not a JSON object";
    }
    String reason = read(parser, alone);
    if (parser.nextToken() != null) {
      return "more than one JSON value";
    }
    return reason;
  }

  private @Nullable String read(JsonParser parser, boolean alone) throws IOException {
    KeyPath path = object.read(parser, chars);
    KeyPath.Match match = path.match != null ? path.match : bind(path, alone);
    row.begin(match.columns());
    object.fill(row, chars);
    RawRow raw = row.raw();
    if (raw != null) {
      object.copyTo(raw, chars);
    }
    return match.fault() != null ? match.fault() : row.flaw();
  }

  private KeyPath.Match bind(KeyPath path, boolean alone) {
    Binding keys = new Binding(layout, path.keys(), mapping, context);
    found.addAll(keys.provided());
    for (int i = 0; i < keys.names().size() && keysByName.size() < Binding.MOST_COLUMNS; i++) {
      keysByName.putIfAbsent(keys.names().get(i), keys.header().get(i));
    }
    // No file vouches for a message. One that only leaves out its unknowns has no strange key.
    boolean strange = alone && keys.size() < keys.header().size();
    String fault =
        keys.repeatedColumn()
            .map(key -> "two keys named " + key)
            .or(() ->
                Optional.of(TOO_WIDE).filter(wide -> keys.header().size() > Binding.MOST_COLUMNS))
            .or(() -> layout.misfit(keys).filter(misfit -> strange))
            .orElse(null);
    KeyPath.Match match = new KeyPath.Match(row.columns(keys), fault);
    path.match = match;
    return match;
  }
}
