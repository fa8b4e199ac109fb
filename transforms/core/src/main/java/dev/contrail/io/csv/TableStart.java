package dev.contrail.io.csv;

import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.contrail.io.values.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a table of unknown columns starts, judged by the shape of its first lines alone.
 *
 * @param fields those of its first row
 * @param line that of the first row, from 0, and {@code nextLine} the one after that row
 * @param regular whether most rows have one number of fields, above 1
 * @param hasNamesAboveValues whether the first row has text above a column of numbers or dates
 */
record TableStart(
    Dialect dialect,
    List<String> fields,
    int line,
    int nextLine,
    boolean regular,
    boolean hasNamesAboveValues) {

  /**
   * The start of the table in the lines from {@code from} on, unless they hold no row.
   *
   * @param mayBeHeader whether a row would be taken for the header if it were the first
   * @param isKnownHeader whether a row is a header by its names
   */
  static Optional<TableStart> find(
      List<String> lines,
      int from,
      List<Dialect> dialects,
      Predicate<List<String>> mayBeHeader,
      Predicate<List<String>> isKnownHeader) {
    String text = String.join("\n", lines.subList(from, lines.size()));
    Sample sample =
        dialects.stream()
            .map(dialect -> Sample.parse(dialect, text))
            .max(Comparator.comparingLong(Sample::votes).thenComparingInt(Sample::width))
            .orElseThrow();
    if (sample.rows.isEmpty()) {
      return Optional.empty();
    }
    int index = sample.findFirstRow(mayBeHeader, isKnownHeader);
    CsvRecord first = sample.rows.get(index);
    return Optional.of(
        new TableStart(
            sample.dialect,
            first.getFields().stream().map(sample.dialect::decodeField).toList(),
            from + (int) first.getStartingLineNumber() - 1,
            from + (int) getLastLine(first),
            sample.votes > 1 && sample.votes * 4 >= (sample.rows.size() - index) * 3L,
            sample.hasNamesAboveValues(index)));
  }

  /**
   * The rows that a dialect makes of the lines, without the blank ones.
   *
   * @param width the number of fields that most rows have, and {@code votes} how many have it
   */
  private record Sample(Dialect dialect, List<CsvRecord> rows, int width, long votes) {
    static Sample parse(Dialect dialect, String text) {
      List<CsvRecord> rows = new ArrayList<>();
      Stream<String> unparsed = Stream.empty();
      try {
        dialect.parser().ofCsvRecord(text).forEach(rows::add);
      } catch (CsvParseException _) {
        // Only the right delimiter fails on a stray quote, so the lines after it must vote too.
        unparsed = text.lines().skip(rows.isEmpty() ? 0 : getLastLine(rows.getLast()));
      }
      rows.removeIf(row -> countFilled(row) == 0);
      Map<Integer, Long> votes = new TreeMap<>(reverseOrder());
      for (int index = 0; index < rows.size(); index++) {
        if (!RowShapes.isLabelled(rows.get(index).getFields())
            || !hasGap(rows, index, rows.size() - 1)) {
          votes.merge(rows.get(index).getFieldCount(), 1L, Long::sum);
        }
      }
      int width = votes.keySet().stream().max(comparing(votes::get)).orElse(1);
      long later = unparsed.filter(line -> dialect.split(line).size() == width).count();
      // A character that only ends each line is no evidence of a delimiter.
      boolean separates =
          width > 2
              || rows.stream()
                  .anyMatch(row -> row.getFieldCount() > 1 && !row.getField(1).isBlank());
      return new Sample(
          dialect, rows, width, width > 1 && separates ? votes.getOrDefault(width, 0L) + later : 0);
    }

    /** A row as wide as the table may be data, and is a title only if what follows shows that. */
    int findFirstRow(Predicate<List<String>> mayBeHeader, Predicate<List<String>> isKnownHeader) {
      int start =
          IntStream.range(0, rows.size()).filter(i -> !looksLikeTitle(i)).findFirst().orElseThrow();
      List<String> startFields = rows.get(start).getFields();
      if (mayBeHeader.test(startFields)
          && (isKnownHeader.test(startFields) || hasNamesAboveValues(start))) {
        return start;
      }
      for (int index = 0; index < start; index++) {
        CsvRecord row = rows.get(index);
        if (row.getFieldCount() == width
            && !(hasGap(rows, index, start) && mayBeHeader.test(row.getFields()))) {
          return index;
        }
      }
      return start;
    }

    /** A title fills few columns or is a label, or has another width and a blank line below. */
    private boolean looksLikeTitle(int index) {
      CsvRecord row = rows.get(index);
      if (index + 1 == rows.size() || lacksFirstName(row)) {
        return false;
      }
      boolean otherWidth = row.getFieldCount() != width;
      int nextFullRow =
          IntStream.range(index + 1, rows.size())
              .filter(i ->
                  rows.get(i).getFieldCount() == width
                      && !RowShapes.isLabelled(rows.get(i).getFields()))
              .findFirst()
              .orElse(index + 1);
      boolean setApart = hasGap(rows, index, nextFullRow);
      if (width > 1
          && RowShapes.isLabelled(row.getFields())
          && hasGap(rows, index, rows.size() - 1)) {
        return true;
      }
      boolean sparse =
          countFilled(row) * 2 <= width
              && rows.stream().skip(index).anyMatch(later -> countFilled(later) > countFilled(row));
      return sparse ? width > 2 || otherWidth || setApart : otherWidth && setApart;
    }

    /** The header of an index column does. Columns to the left of the table do not count. */
    private boolean lacksFirstName(CsvRecord row) {
      return getIndent(row) > rows.stream().mapToLong(TableStart::getIndent).min().orElse(0);
    }

    boolean hasNamesAboveValues(int index) {
      List<String> names = rows.get(index).getFields();
      List<CsvRecord> below =
          rows.stream().skip(index + 1L).filter(row -> row.getFieldCount() == width).toList();
      return IntStream.range(0, Math.min(width, names.size()))
          .filter(column -> isGiven(names.get(column)) && !RowShapes.isValue(names.get(column)))
          .anyMatch(column -> {
            List<String> cells =
                below.stream()
                    .map(row -> row.getField(column))
                    .filter(TableStart::isGiven)
                    .toList();
            return !cells.isEmpty() && cells.stream().allMatch(RowShapes::isValue);
          });
    }
  }

  /** Whether a blank line lies between the rows {@code from} and {@code to}. */
  private static boolean hasGap(List<CsvRecord> rows, int from, int to) {
    return IntStream.range(from, to)
        .anyMatch(i -> rows.get(i + 1).getStartingLineNumber() > getLastLine(rows.get(i)) + 1);
  }

  private static boolean isGiven(String cell) {
    return !cell.isBlank() && !Texts.meansUnknown(Texts.trim(cell));
  }

  private static long countFilled(CsvRecord row) {
    return row.getFields().stream().filter(field -> !field.isBlank()).count();
  }

  private static long getIndent(CsvRecord row) {
    return row.getFields().stream().takeWhile(String::isBlank).count();
  }

  private static long getLastLine(CsvRecord row) {
    return row.getStartingLineNumber()
        + String.join("", row.getFields()).chars().filter(c -> c == '\n').count();
  }
}
