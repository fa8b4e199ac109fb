package dev.contrail.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CsvOptions;
import dev.contrail.io.layout.FileContext;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Mapping;
import dev.contrail.io.layout.MisfitException;
import dev.contrail.io.layout.MisfitException.Kind;
import dev.contrail.io.text.LineWindow;
import dev.contrail.io.text.Shape;
import dev.contrail.io.text.TextHead;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the header in the first lines of a file: the first line that fits the layout or, if any
 * would, the first that is no title.
 */
public final class HeaderFinder {
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=(.)\"?");

  private final byte[] head;
  private final Layout<?> layout;
  private final Mapping mapping;
  private final List<String> lines = new ArrayList<>();
  private final List<Integer> lineEnds = new ArrayList<>();

  /** The index of the first line that may belong to the table. */
  private int from;

  private HeaderFinder(byte[] head, Layout<?> layout, Mapping mapping) {
    this.head = head;
    this.layout = layout;
    this.mapping = mapping;
    LineWindow window = TextHead.openLines(head);
    while (window.hasLines() && lines.size() < TextHead.MAX_LINES) {
      lines.add(window.take(lines.size() + 1));
      lineEnds.add(window.position());
    }
  }

  /**
   * The shape of the file that starts with these bytes.
   *
   * @param doubtful whether a text must look like a table to be taken for one
   * @throws MisfitException if no line among the first is a header of the layout
   */
  public static Shape find(byte[] head, Layout<?> layout, Mapping mapping, boolean doubtful)
      throws MisfitException {
    HeaderFinder finder = new HeaderFinder(head, layout, mapping);
    return finder.find(finder.listDialects(), doubtful);
  }

  /** The same for the text of a sheet. */
  public static Shape findInSheet(byte[] head, Layout<?> layout, Mapping mapping, boolean doubtful)
      throws MisfitException {
    return new HeaderFinder(head, layout, mapping).find(List.of(Dialect.SHEET), doubtful);
  }

  /**
   * A header that fits proves its delimiter, so one run may have files with and without the flag's.
   */
  private List<Dialect> listDialects() {
    CsvOptions options = mapping.csv();
    Matcher hint = EXCEL_HINT.matcher(lines.isEmpty() ? "" : lines.getFirst());
    String separators = Dialect.SEPARATORS;
    if (hint.matches() && !hint.group(1).equals("\"")) {
      from = 1;
      separators = hint.group(1);
    }
    if (options.delimiter() != null) {
      separators = options.delimiter() + (layout.isVerbatim() ? "" : separators);
    }
    return separators
        .chars()
        .distinct()
        .filter(separator -> options.quote() == null || separator != options.quote())
        .mapToObj(c -> Dialect.of((char) c, options.quote(), lines, layout.isVerbatim()))
        .toList();
  }

  private CsvShape find(List<Dialect> dialects, boolean doubtful) throws MisfitException {
    if (lines.isEmpty()) {
      throw new MisfitException(TextHead.FIRST_LINE_TOO_LONG, Kind.NO_TABLE);
    }
    if (layout.isVerbatim()) {
      return findAny(dialects, doubtful);
    }
    Binding nearest = null;
    for (int line = from; line < lines.size(); line++) {
      for (Dialect dialect : dialects) {
        List<String> fields = dialect.split(lines.get(line));
        Optional<List<String>> implied =
            mapping.isPositional() ? Optional.empty() : layout.headerFor(fields);
        Binding binding = bindByName(implied.orElse(fields), line);
        FileLayout known = binding.getFileLayout();
        if (known != null && !known.rowType().isRecord()) {
          throw MisfitException.of(layout, binding, Kind.OTHER_TABLE);
        }
        if (layout.misfit(binding).isEmpty() && binding.readsHeader()) {
          return createShape(dialect, binding, line, implied.isEmpty() ? line + 1 : line);
        }
        if (nearest == null || rank(binding) > rank(nearest)) {
          nearest = binding;
        }
      }
    }
    if (mapping.isPositional()) {
      return findByPosition(dialects, doubtful);
    }
    if (nearest == null || layout.misfit(nearest).isEmpty()) {
      throw new MisfitException(
          "has no header in its first " + TextHead.MAX_LINES + " lines", Kind.NO_TABLE);
    }
    MisfitException misfit =
        MisfitException.of(
            layout,
            nearest,
            dialects.stream().anyMatch(this::isTabular) ? Kind.OTHER_TABLE : Kind.NO_TABLE);
    throw suggestDelimiter(nearest).map(misfit::withHint).orElse(misfit);
  }

  /** A mapped number is a name in a row that numbers its columns, or if it is no position. */
  private Binding bindByName(List<String> header, int line) {
    Map<String, String> headers = new HashMap<>(mapping.headers());
    if (mapping.isPositional() && !RowShapes.isNumbering(header)) {
      headers.values().removeAll(listPositions(header.size()));
    }
    Binding binding = new Binding(layout, header, mapping.withHeaders(headers));
    FileLayout known = binding.getFileLayout();
    Map<String, String> titleValues =
        known == null ? Map.of() : known.parseTitles(lines.subList(from, line));
    return titleValues.isEmpty()
        ? binding
        : new Binding(
            layout,
            header,
            mapping.withHeaders(headers),
            new FileContext(known, Set.of(), titleValues));
  }

  private static List<String> listPositions(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(String::valueOf).toList();
  }

  private CsvShape findByPosition(List<Dialect> dialects, boolean doubtful) throws MisfitException {
    TableStart start =
        findStart(dialects, doubtful, row -> row.stream().noneMatch(RowShapes::isValue));
    Binding binding = new Binding(layout, listPositions(start.fields().size()), mapping);
    if (layout.misfit(binding).isPresent()) {
      throw MisfitException.of(layout, binding, Kind.OTHER_TABLE);
    }
    // A header of unknown names is skipped like a title.
    boolean hasHeader =
        start.hasNamesAboveValues() && start.fields().stream().noneMatch(RowShapes::isValue);
    int firstRow = hasHeader ? start.nextLine() : start.line();
    return createShape(start.dialect(), binding, firstRow, firstRow);
  }

  private CsvShape findAny(List<Dialect> dialects, boolean doubtful) throws MisfitException {
    TableStart start = findStart(dialects, doubtful, row -> layout.headerFor(row).isEmpty());
    Optional<List<String>> implied = layout.headerFor(start.fields());
    Binding binding = new Binding(layout, implied.orElse(start.fields()), mapping);
    return createShape(
        start.dialect(),
        binding,
        start.line(),
        implied.isEmpty() ? start.nextLine() : start.line());
  }

  private TableStart findStart(
      List<Dialect> dialects, boolean doubtful, Predicate<List<String>> mayBeHeader)
      throws MisfitException {
    return TableStart.find(lines, from, dialects, mayBeHeader, layout::isKnownHeader)
        .filter(found -> found.regular() || !doubtful)
        .orElseThrow(() -> new MisfitException("does not start with a table", Kind.NO_TABLE));
  }

  private Optional<String> suggestDelimiter(Binding binding) {
    return binding.header().size() == 1 && mapping.csv().delimiter() == null
        ? Dialect.suggestDelimiter(lines)
        : Optional.empty();
  }

  /**
   * Of the lines that do not fit, the likeliest header has most known columns, then most columns.
   */
  private static long rank(Binding binding) {
    return ((long) binding.size() << 32) + binding.header().size();
  }

  /**
   * @param line the index of the header, or of the first row if there is none
   * @param headerLines the number of lines before the first row
   */
  private CsvShape createShape(Dialect dialect, Binding binding, int line, int headerLines)
      throws MisfitException {
    binding.requireFewColumns();
    Optional<String> repeated = binding.repeatedColumn();
    if (repeated.isPresent()) {
      throw new MisfitException(
          "has two columns named " + repeated.get() + " on line " + (line + 1), Kind.FAULTY);
    }
    boolean named = headerLines > line;
    List<String> notes = new ArrayList<>();
    int titleCount = countTitles(dialect, binding, line, named);
    if (titleCount > 0) {
      notes.add(
          "skipped: %d line(s) above the %s of %s"
              .formatted(titleCount, named ? "header" : "first row", mapping.file()));
    }
    if (!dialect.sheet()) {
      suggestDelimiter(binding)
          .ifPresent(hint -> notes.add(mapping.file() + " is read as one column. " + hint));
    }
    int width = findWidth(dialect, binding, headerLines);
    // CRCRLF counts as two line ends, and so would put a null after every row.
    boolean hasNullLines =
        layout.isVerbatim() && width == 1 && !new String(head, ISO_8859_1).contains("\r\r\n");
    int offset = headerLines == 0 ? 0 : lineEnds.get(headerLines - 1);
    return new CsvShape(
        dialect, binding, named, width, headerLines, offset, hasNullLines, List.copyOf(notes));
  }

  /** Counts the lines above {@code line} that are not blank, and refuses any that may be data. */
  private int countTitles(Dialect dialect, Binding binding, int line, boolean named)
      throws MisfitException {
    int titleCount = 0;
    for (int above = from; above < line; above++) {
      if (dialect.isBlank(lines.get(above))) {
        continue;
      }
      List<String> fields = dialect.split(lines.get(above));
      if (RowShapes.isData(fields, binding.header().size())
          || (!named && !fields.isEmpty() && RowShapes.isValue(fields.getFirst()))) {
        throw new MisfitException(
            "has data on line %d, above what looks like its start on line %d"
                .formatted(above + 1, line + 1),
            Kind.FAULTY);
      }
      titleCount++;
    }
    return titleCount;
  }

  /**
   * The number of fields that most rows have, where that differs from the header only by empty ones
   * at the end. Every row is held to it, so that a stray separator cannot shift values unseen.
   */
  private int findWidth(Dialect dialect, Binding binding, int headerLines) {
    int named = binding.names().size();
    while (named > 0 && binding.names().get(named - 1).isEmpty()) {
      named--;
    }
    Map<Integer, Integer> votes = new TreeMap<>();
    for (String line : lines.subList(headerLines, lines.size())) {
      List<String> fields = dialect.split(line);
      if (fields.size() >= named
          && !dialect.isBlank(line)
          && fields.stream().skip(binding.names().size()).allMatch(String::isBlank)) {
        votes.merge(fields.size(), 1, Integer::sum);
      }
    }
    int width = binding.names().size();
    for (Map.Entry<Integer, Integer> vote : votes.entrySet()) {
      if (vote.getValue() > votes.getOrDefault(width, 0)) {
        width = vote.getKey();
      }
    }
    return width;
  }

  private boolean isTabular(Dialect dialect) {
    List<Integer> widths = lines.stream().limit(5).map(line -> dialect.split(line).size()).toList();
    return widths.size() > 1 && widths.getFirst() > 2 && Set.copyOf(widths).size() == 1;
  }
}
