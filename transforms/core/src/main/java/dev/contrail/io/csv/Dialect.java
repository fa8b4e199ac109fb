package dev.contrail.io.csv;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.contrail.io.format.FormulaEscaper;
import dev.contrail.io.sheets.LineBreaks;
import dev.contrail.io.values.Texts;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a file separates its fields.
 *
 * @param padded whether spaces stand between separators and quotes, which takes a slower parser
 * @param spaced whether a space or a quote follows every separator, so that space is no part of a
 *     field
 * @param terminated whether a semicolon ends each row, and is no part of its last field
 * @param sheet whether the text stands for a sheet of a workbook
 */
record Dialect(
    char separator, char quote, boolean padded, boolean spaced, boolean terminated, boolean sheet)
    implements Serializable {
  static final Dialect SHEET = new Dialect(',', '"', false, false, false, true);

  /** The separators that are tried, in order. */
  static final String SEPARATORS = ",;\t|";

  static final char TERMINATOR = ';';

  /** The parser needs a quote character, so one that Unicode reserves stands for none. */
  private static final char NO_QUOTE = '\uFFFF';

  /** Delimiters that also occur in values, and so are only suggested. */
  private static final List<Character> RARE_SEPARATORS =
      List.of('^', '~', '\u0001', '\u001F', '\u00A6', '#', ' ');

  /**
   * The dialect of a sample of lines that have this separator.
   *
   * @param quote null for none
   * @param verbatim whether every character must be kept, a final semicolon too
   */
  static Dialect of(
      char separator, @Nullable Character quote, List<String> lines, boolean verbatim) {
    char mark = requireNonNullElse(quote, NO_QUOTE);
    String before = separator + " " + mark;
    String after = mark + " " + separator;
    long terminatedCount = lines.stream().filter(line -> line.endsWith("" + TERMINATOR)).count();
    return new Dialect(
        separator,
        mark,
        separator != ' '
            && lines.stream().anyMatch(line -> line.contains(before) || line.contains(after)),
        separator != ' '
            && lines.stream().allMatch(line -> isSpaced(line.stripTrailing(), separator, mark)),
        !verbatim && separator != TERMINATOR && terminatedCount * 2 > lines.size(),
        false);
  }

  private static boolean isSpaced(String line, char separator, char quote) {
    int at = line.indexOf(separator);
    while (at >= 0
        && at + 1 < line.length()
        && (line.charAt(at + 1) == ' ' || line.charAt(at + 1) == quote)) {
      at = line.indexOf(separator, at + 1);
    }
    return at < 0 || at + 1 == line.length();
  }

  /** A sentence that names {@code --delimiter}, if every line has a rare one equally often. */
  static Optional<String> suggestDelimiter(List<String> lines) {
    List<String> filled = lines.stream().filter(line -> !line.isBlank()).toList();
    for (char candidate : RARE_SEPARATORS) {
      Set<Long> counts =
          Set.copyOf(
              filled.stream()
                  .map(line -> line.chars().filter(c -> c == candidate).count())
                  .toList());
      if (filled.size() > 1 && counts.size() == 1 && !counts.contains(0L)) {
        return Optional.of(
            "If its fields are separated by %1$s, give --delimiter=%1$s"
                .formatted(
                    candidate < ' '
                        ? "'\\x%02x'".formatted((int) candidate)
                        : "'" + candidate + "'"));
      }
    }
    return Optional.empty();
  }

  /** A parser that fails on a misplaced quote, and leaves the number of fields to its caller. */
  CsvReader.CsvReaderBuilder parser() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(quote)
        // Comments are off, but the parser still rejects a separator that equals their mark.
        .commentCharacter('\uFFFE')
        .trimWhitespacesAroundQuotes(padded)
        .allowUnclosedQuote(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  /** The fields of one line; none if it is empty or has a misplaced quote. */
  List<String> split(String line) {
    String text =
        terminated && line.endsWith("" + TERMINATOR) ? line.substring(0, line.length() - 1) : line;
    try {
      List<String> fields =
          text.isEmpty() ? List.of() : parser().ofSingleCsvRecord(text).getFields();
      return fields.stream().map(this::decodeField).toList();
    } catch (CsvParseException _) {
      return List.of();
    }
  }

  /** Returns the text that a parsed field encodes. */
  String decodeField(String field) {
    return sheet ? LineBreaks.restored(field) : FormulaEscaper.unescape(field);
  }

  /** A line or a field as its file has it. */
  String asWritten(String text) {
    return sheet ? LineBreaks.restored(text) : text;
  }

  /** Whether a line holds nothing but separators, quotes and spaces. */
  boolean isBlank(String line) {
    return Texts.trim(line.replace(separator, ' ').replace("" + quote + quote, " ")).isEmpty();
  }

  /** What {@code inputs} calls it. */
  String label() {
    return switch (separator) {
      case ',' -> sheet ? "xlsx" : "csv";
      case ';' -> "csv with semicolons";
      case '\t' -> "csv with tabs";
      case '|' -> "csv with pipes";
      case ' ' -> "csv with spaces";
      default -> "csv with " + (separator < ' ' ? "\\x%02x".formatted((int) separator) : separator);
    };
  }
}
