package dev.contrail.io.sheets;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes cells as fields of CSV. A text has quotes. Any other value has none, and one spelling,
 * whatever its format shows.
 */
final class Cells {
  /** Reads as an error does, so that it is reported wherever it stands. */
  private static final String UNCALCULATED = "#UNCALCULATED!";

  /** From here on a double has lost digits, which its exponent shows. */
  private static final double LEAST_INEXACT = 1e15;

  /** The day after 9999-12-31, Excel's last. */
  private static final double END_OF_DAYS = 2_958_466;

  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** The date and time of a cell of type {@code d}. A spreadsheet has no time zones. */
  private static final Pattern ISO_DATE_TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)?T?(?:(\\d\\d):(\\d\\d)(?::(\\d\\d(?:\\.\\d+)?))?)?Z?");

  /** Excel counts 1900-02-29, which did not exist, as day 60. */
  private static final int FIRST_OF_MARCH_1900 = 61;

  private final boolean date1904;
  private final boolean calculated;

  /** The parameters are those of {@link Workbook}. */
  Cells(boolean date1904, boolean calculated) {
    this.date1904 = date1904;
    this.calculated = calculated;
  }

  /**
   * Returns the CSV field of a cell.
   *
   * @param type its {@code t} attribute, which is empty by default
   * @param value its stored value, with a shared string resolved; null if it has none
   */
  String formatField(String type, @Nullable String value, boolean formula, NumberFormat format)
      throws IOException {
    if (formula && isPlaceholder(value)) {
      return UNCALCULATED;
    }
    if (value == null || value.isEmpty()) {
      return "";
    }
    try {
      return switch (type) {
        case "", "n" -> formatNumber(new BigDecimal(value.strip()), format);
        case "s", "str", "inlineStr", "e" -> quoteText(value);
        case "b" -> formatBoolean(value.strip());
        case "d" -> formatIsoDate(value.strip(), format);
        default -> throw new IOException("the workbook has a cell of unknown type '" + type + "'");
      };
    } catch (NumberFormatException | DateTimeParseException _) {
      throw XmlPart.createFormatError("invalid number or date '" + value + "'");
    }
  }

  private static String quoteText(String text) {
    return '"' + LineBreaks.hidden(unescaped(text)).replace("\"", "\"\"") + '"';
  }

  private static String formatBoolean(String value) throws IOException {
    return switch (value) {
      case "1", "true" -> "true";
      case "0", "false" -> "false";
      default -> throw XmlPart.createFormatError("invalid boolean '" + value + "'");
    };
  }

  /** Rounds to milliseconds, like a serial number. Other ISO 8601 forms are returned as text. */
  private static String formatIsoDate(String value, NumberFormat format) {
    Matcher parts = ISO_DATE_TIME.matcher(value);
    if (!parts.matches()) {
      return quoteText(value);
    }
    Duration time =
        Duration.ofHours(Long.parseLong(requireNonNullElse(parts.group(2), "0")))
            .plusMinutes(Long.parseLong(requireNonNullElse(parts.group(3), "0")))
            .plusMillis(
                Math.round(1000 * Double.parseDouble(requireNonNullElse(parts.group(4), "0"))));
    LocalDate date = parts.group(1) == null ? null : LocalDate.parse(parts.group(1));
    if (date == null || (format == NumberFormat.TIME && date.getYear() < 1900)) {
      return clock(time);
    }
    return formatDateTime(
        date.atStartOfDay().plus(time), format == NumberFormat.NUMBER ? NumberFormat.DATE : format);
  }

  private boolean isPlaceholder(@Nullable String result) {
    return result == null || (!calculated && (result.isEmpty() || result.equals("0")));
  }

  /** Excel writes a character that XML lacks or changes, such as CR, as {@code _x000D_}. */
  private static String unescaped(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
        : text;
  }

  private String formatNumber(BigDecimal number, NumberFormat format) {
    double value = number.doubleValue();
    if (format == NumberFormat.NUMBER || value < 0 || value >= END_OF_DAYS) {
      return number.scale() == 0 ? number.toString() : shortest(value);
    }
    Duration elapsed = Duration.ofMillis(Math.round(value * Duration.ofDays(1).toMillis()));
    // The clock's 24:00 is stored as 1.
    if (format == NumberFormat.DURATION || (format == NumberFormat.TIME ? value < 2 : value < 1)) {
      return clock(elapsed);
    }
    LocalDate epoch =
        date1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, elapsed.toDays() < FIRST_OF_MARCH_1900 ? 31 : 30);
    return formatDateTime(epoch.atStartOfDay().plus(elapsed), format);
  }

  private static String formatDateTime(LocalDateTime time, NumberFormat format) {
    return format == NumberFormat.DATE && time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? time.toLocalDate().toString()
        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
  }

  /** Excel stores 0.28 as 0.28000000000000003. */
  private static String shortest(double value) {
    String text = NumberOutput.toString(value, true);
    return Math.abs(value) < LEAST_INEXACT
        ? new BigDecimal(text).stripTrailingZeros().toPlainString()
        : text;
  }

  private static String clock(Duration time) {
    String seconds =
        String.format(
            Locale.ROOT,
            "%02d:%02d:%02d",
            time.toHours(),
            time.toMinutesPart(),
            time.toSecondsPart());
    return time.toMillisPart() == 0
        ? seconds
        : seconds + String.format(Locale.ROOT, ".%03d", time.toMillisPart());
  }
}
