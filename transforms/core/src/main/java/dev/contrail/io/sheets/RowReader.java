package dev.contrail.io.sheets;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a worksheet part, with each cell as a CSV field. */
final class RowReader implements Closeable {
  private static final int MAX_ROW_NUMBER = 1 << 20;
  private static final int MAX_COLUMN_COUNT = 1 << 14;

  /** A row without its trailing empty fields. {@code number} starts at 1, and is 0 if absent. */
  record Row(int number, List<String> fields) {}

  private final XmlPart xml;
  private final SharedStrings strings;
  private final List<NumberFormat> styles;
  private final Cells cells;

  /** Takes ownership of {@code xml} and {@code strings}. */
  RowReader(XmlPart xml, SharedStrings strings, List<NumberFormat> styles, Cells cells) {
    this.xml = xml;
    this.strings = strings;
    this.styles = styles;
    this.cells = cells;
  }

  /** Returns the next stored row, or null after the last. */
  @Nullable Row readRow() throws IOException {
    if (!xml.findElement("row", "worksheet")) {
      return null;
    }
    int number = parseIndex(xml.getAttribute("r"), 0);
    if (number > MAX_ROW_NUMBER) {
      throw XmlPart.createFormatError("row number " + number + " exceeds " + MAX_ROW_NUMBER);
    }
    List<String> fields = new ArrayList<>();
    for (int columnIndex = 0; xml.findElement("c", "row"); columnIndex++) {
      columnIndex = parseColumnIndex(xml.getAttribute("r"), columnIndex);
      String field = readCell();
      while (!field.isEmpty() && fields.size() <= columnIndex) {
        fields.add("");
      }
      if (!field.isEmpty()) {
        fields.set(columnIndex, field);
      }
    }
    return new Row(number, fields);
  }

  private String readCell() throws IOException {
    String type = xml.getAttribute("t");
    int styleIndex = parseIndex(xml.getAttribute("s"), Integer.MAX_VALUE);
    String value = null;
    boolean formula = false;
    for (String element; (element = xml.nextElement("c")) != null; ) {
      switch (element) {
        case "v" -> value = xml.readText();
        case "is" -> value = xml.readRichText(element);
        case "f" -> formula = true;
        default -> {}
      }
    }
    if (type.equals("s") && value != null && !value.isEmpty()) {
      value = strings.getString(parseIndex(value, 0));
    }
    NumberFormat format = styleIndex < styles.size() ? styles.get(styleIndex) : NumberFormat.NUMBER;
    return cells.formatField(type, value, formula, format);
  }

  /** Parses a non-negative integer; returns {@code defaultIndex} for the empty string. */
  static int parseIndex(String text, int defaultIndex) throws IOException {
    try {
      return text.isEmpty()
          ? defaultIndex
          : Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(text.strip())));
    } catch (NumberFormatException | ArithmeticException _) {
      throw XmlPart.createFormatError("invalid index '" + text + "'");
    }
  }

  /** Returns the zero-based column of a reference such as {@code AB12}, which may be empty. */
  private static int parseColumnIndex(String reference, int defaultIndex) throws IOException {
    int number = 0;
    for (int index = 0; index < reference.length() && number <= MAX_COLUMN_COUNT; index++) {
      char letter = Character.toUpperCase(reference.charAt(index));
      if (letter >= 'A' && letter <= 'Z') {
        number = number * 26 + letter - 'A' + 1;
      }
    }
    int columnIndex = number == 0 ? defaultIndex : number - 1;
    if (columnIndex >= MAX_COLUMN_COUNT) {
      throw XmlPart.createFormatError("a row has more than " + MAX_COLUMN_COUNT + " columns");
    }
    return columnIndex;
  }

  @Override
  public void close() throws IOException {
    try (strings) {
      xml.close();
    }
  }
}
