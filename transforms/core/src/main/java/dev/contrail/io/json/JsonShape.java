package dev.contrail.io.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.FileContext;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Mapping;
import dev.contrail.io.layout.MisfitException;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Ending;
import dev.contrail.io.text.Rows;
import dev.contrail.io.text.Shape;
import dev.contrail.io.text.TextHead;
import dev.contrail.io.values.Conventions;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The shape of JSON Lines: one object on each line.
 *
 * @param binding of all the keys that the first rows use
 */
public record JsonShape(Binding binding, Mapping mapping) implements Shape {
  private static final int FIRST_LOOK = 1024;
  private static final Pattern OBJECT = Pattern.compile("(?m)^[ \\t]*\\{\\s*\"");
  private static final Pattern DOCUMENT =
      Pattern.compile("\\s*(\\[\\s*\\{\\s*\"|\\{ *[\\r\\n]\\s*\")");

  /** The shape of messages, which have no first rows to go by. */
  public static JsonShape ofMessages(Layout<?> layout, Mapping mapping) {
    return new JsonShape(new Binding(layout, List.of(), mapping, FileContext.MESSAGE), mapping);
  }

  /** Whether a text is JSON. Its first line may be cut or malformed, like any other. */
  public static boolean recognizes(byte[] head) {
    String start = new String(head, 0, Math.min(head.length, FIRST_LOOK), ISO_8859_1);
    return DOCUMENT.matcher(start).lookingAt()
        || start.lines().filter(line -> !line.isBlank()).limit(2).anyMatch(OBJECT.asPredicate());
  }

  /**
   * The shape of the file that starts with these bytes.
   *
   * @throws MisfitException if the keys there do not fit the layout
   */
  public static JsonShape find(byte[] head, Layout<?> layout, Mapping mapping)
      throws MisfitException {
    if (DOCUMENT.matcher(new String(head, ISO_8859_1)).lookingAt()) {
      throw new MisfitException(
          "is one JSON document, not JSON Lines; save it with one object on each line",
          MisfitException.Kind.OTHER_TABLE);
    }
    // Most files show their kind at once, and there may be thousands of them.
    Binding binding = keys(Arrays.copyOf(head, Math.min(head.length, FIRST_LOOK)), layout, mapping);
    if (layout.misfit(binding).isPresent()
        || !mapping.headers().isEmpty()
        || !binding.provided().containsAll(layout.identity())
        || !binding.provided().containsAll(layout.getFileScopedFields(binding))) {
      binding = keys(head, layout, mapping);
    }
    if (layout.misfit(binding).isPresent() && !TextHead.openLines(head).hasLines()) {
      throw new MisfitException(TextHead.FIRST_LINE_TOO_LONG, MisfitException.Kind.OTHER_TABLE);
    }
    if (layout.misfit(binding).isPresent()) {
      throw MisfitException.of(layout, binding, MisfitException.Kind.OTHER_TABLE);
    }
    return new JsonShape(binding, mapping).withFields(layout, List.of());
  }

  @Override
  public JsonShape withFields(Layout<?> layout, Collection<String> fields) {
    Set<String> fileFields = new HashSet<>(layout.getFileScopedFields(binding));
    fileFields.retainAll(fields);
    fileFields.addAll(binding.getBoundFields());
    FileContext context =
        new FileContext(binding.getFileLayout(), Set.copyOf(fileFields), Map.of());
    return new JsonShape(new Binding(layout, binding.header(), mapping, context), mapping);
  }

  private static Binding keys(byte[] text, Layout<?> layout, Mapping mapping)
      throws MisfitException {
    JsonRows rows =
        new JsonRows(layout, mapping, FileContext.HEADER_ONLY, Conventions.US, RowSink.ignoring());
    Rows.End end = rows.read(text, Ending.FINAL);
    if (end.fault() != null) {
      throw new MisfitException(
          "cannot be read at line " + (end.lines() + 1) + ": " + end.fault(),
          MisfitException.Kind.FAULTY);
    }
    return new Binding(layout, rows.keys(), mapping);
  }

  @Override
  public Format format() {
    return Format.JSONL;
  }

  @Override
  public boolean named() {
    return true;
  }

  @Override
  public int headerLines() {
    return 0;
  }

  @Override
  public int dataOffset() {
    return 0;
  }

  @Override
  public boolean favoursPoint() {
    return true;
  }

  @Override
  public String label() {
    return "json lines";
  }

  @Override
  public Rows rows(Layout<?> layout, Conventions conventions, RowSink sink) {
    return new JsonRows(layout, mapping, binding.getContext(), conventions, sink);
  }
}
