package dev.contrail.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.FileLayout;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Mapping;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Ending;
import dev.contrail.io.text.LineWindow;
import dev.contrail.io.text.Rows;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Splits delimited text into rows.
 *
 * <p>A row that does not parse is rejected by its first line alone, and reading resumes on the
 * next. So a quote that is never closed costs one row, and not all those after it.
 */
final class CsvRows extends Rows {

  private final Layout<?> layout;
  private final CsvShape shape;
  private final CleanRow row;
  private final FieldHandler fields;
  private final RowSink sink;

  /** What an empty line stands for; null if empty lines are skipped. */
  private final @Nullable CleanRow nullRow;

  /** The empty lines since the last row, which count only if another row follows. */
  private long emptyLineCount;

  CsvRows(Layout<?> layout, CsvShape shape, Conventions conventions, RowSink sink) {
    super(layout);
    this.layout = layout;
    this.shape = shape;
    this.row = new CleanRow(layout, conventions, sink);
    this.fields = createFieldHandler(layout, shape, row);
    this.sink = sink;
    this.nullRow = shape.hasNullLines() ? new CleanRow(layout, conventions, sink) : null;
    if (nullRow != null) {
      nullRow.begin(nullRow.columns(shape.binding()));
    }
  }

  private static FieldHandler createFieldHandler(Layout<?> layout, CsvShape shape, CleanRow row) {
    if (shape.dialect().sheet()) {
      return SheetFields.of(row, shape.binding(), layout.isVerbatim());
    }
    return shape.dialect().terminated()
        ? TerminatedFields.of(row, shape.binding(), shape)
        : new FieldHandler(row, shape.binding(), shape.dialect().spaced());
  }

  @Override
  public Set<String> fields() {
    return shape.binding().provided();
  }

  @Override
  protected RowSink sink() {
    return sink;
  }

  @Override
  protected void parse(LineWindow window, Ending ending) {
    while (goesOn() && window.hasLines()) {
      long linesBefore = window.line() - 1;
      Text text = new Text(window.lines());
      try {
        parseUntilMalformed(window, text, linesBefore);
      } catch (CsvParseException e) {
        if (e.getCause() != null) {
          throw e;
        }
        long line = linesBefore + fields.line();
        window.seek(line);
        if (text.exhausted && window.canShowMore()) {
          return;
        }
        if (text.exhausted && window.isLast() && ending != Ending.FINAL) {
          leaveUnfinished();
        } else {
          misquoted(line, window.take(line));
        }
      }
    }
  }

  /** R writes a quote inside a field with a backslash before it. Any other stray one is a fault. */
  private void misquoted(long line, String text) {
    String doubled = text.replace("\\\"", "\"\"");
    if (!doubled.equals(text)
        && !shape.dialect().split(doubled).isEmpty()
        && shape.dialect().parser().ofSingleCsvRecord(fields, doubled).hasWidth(shape.width())
        && row.flaw() == null) {
      sink.accept(line, row);
    } else {
      sink.reject(line, "a quote is not closed, or text follows its end" + getQuoteHint(), text);
    }
  }

  private void parseUntilMalformed(LineWindow window, Text text, long linesBefore) {
    CsvReader.CsvReaderBuilder parser = shape.dialect().parser().skipEmptyLines(nullRow == null);
    for (FieldHandler parsed : parser.build(fields, text)) {
      long line = linesBefore + parsed.line();
      if (nullRow != null && countEmptyLine(nullRow, line)) {
        continue;
      }
      boolean whole = parsed.hasWidth(shape.width());
      if (whole && !row.isSuspect()) {
        sink.accept(line, row);
      } else if (!examine(line, window.peek(line), whole)) {
        if (goesOn()) {
          window.seek(line + 1);
        }
        return;
      }
    }
    // The parser counts line ends, and the last line may have none.
    window.passAll(linesBefore + fields.line() + (window.endsMidLine() ? 1 : 0));
  }

  /** Counts the current line if it is empty, and else hands on the nulls before it. */
  private boolean countEmptyLine(CleanRow nulls, long line) {
    if (fields.getFieldCount() == 0) {
      emptyLineCount++;
      return true;
    }
    for (; emptyLineCount > 0; emptyLineCount--) {
      sink.accept(line - emptyLineCount, nulls);
    }
    return false;
  }

  /** Deals with a row that may be no data. Returns whether the parser is still on a row's start. */
  private boolean examine(long line, String text, boolean whole) {
    FileLayout known = shape.binding().getFileLayout();
    if (shape.dialect().isBlank(text) || (known != null && known.isFooter(text))) {
      return true;
    }
    if (known != null && !layout.isVerbatim() && hasOtherTitleValue(known, text)) {
      fail("the title of a second table, of another airport; give each table as a file of its own");
      return false;
    }
    List<String> cells = shape.dialect().split(text);
    Binding header = new Binding(layout, cells, Mapping.NONE);
    if (!shape.binding().isPositional()
        && !named(header).isEmpty()
        && named(header).equals(named(shape.binding()))) {
      return true;
    }
    if (!layout.isVerbatim() && layout.validateColumns(header).isEmpty()) {
      fail("a second header, with other columns; give each table as a file of its own");
      return false;
    }
    String reason;
    if (cells.stream()
        .map(Texts::trim)
        .filter(c -> !c.isEmpty())
        .limit(1)
        .anyMatch(Texts::meansTotal)) {
      reason = CleanRow.TOTALS;
    } else if (cells.isEmpty() && !whole) {
      reason = "a quote is not closed, or its row has the wrong number of fields" + getQuoteHint();
    } else if (!whole) {
      reason = widthMismatch();
    } else {
      reason = row.flaw();
    }
    if (reason == null) {
      sink.accept(line, row);
      return true;
    }
    sink.reject(line, reason, shape.dialect().asWritten(text));
    return whole || !cells.isEmpty();
  }

  /** A copy is refused at its first such row, so the reason names the way out. */
  private String getQuoteHint() {
    return layout.isVerbatim() ? " (--quote=none reads quotes as text)" : "";
  }

  private boolean hasOtherTitleValue(FileLayout known, String text) {
    Map<String, String> values = shape.binding().getContext().titleValues();
    return !values.isEmpty()
        && !values.entrySet().containsAll(known.parseTitles(List.of(text)).entrySet());
  }

  private String widthMismatch() {
    int found = fields.getFieldCount();
    int expected = found == shape.width() ? shape.binding().header().size() : shape.width();
    return (found < expected ? "too few" : "too many")
        + " fields: "
        + found
        + " instead of "
        + expected;
  }

  private static List<String> named(Binding binding) {
    List<String> names = new ArrayList<>(binding.names());
    while (!names.isEmpty() && names.getLast().isEmpty()) {
      names.removeLast();
    }
    return names;
  }

  /** Tells a quote that the text ended in from one that is misplaced. */
  private static final class Text extends InputStreamReader {
    private boolean exhausted;

    Text(InputStream bytes) {
      super(bytes, UTF_8);
    }

    @Override
    public int read(char[] chars, int offset, int length) throws IOException {
      int count = super.read(chars, offset, length);
      exhausted = count < 0;
      return count;
    }
  }
}
