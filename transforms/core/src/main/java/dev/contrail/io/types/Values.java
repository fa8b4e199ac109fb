package dev.contrail.io.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the values of a {@link ColumnType} into text and into one another, and loses nothing. */
public final class Values {
  /** Below this, every whole double is exactly a long, and is written as one. */
  private static final double WHOLE_LIMIT = 1e15;

  private Values() {}

  /** The value of a text as a file stores it: a string, or the bytes if they are not UTF-8. */
  public static Object decode(byte[] bytes, int offset, int length) {
    String text = new String(bytes, offset, length, UTF_8);
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    byte[] stored = Arrays.copyOfRange(bytes, offset, offset + length);
    return Arrays.equals(text.getBytes(UTF_8), stored) ? text : stored;
  }

  /** What a file stores for a text, or for bytes. */
  public static byte[] bytes(Object value) {
    return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
  }

  /** A value as text: times in ISO 8601, bytes in Base64, and what is nested as JSON. */
  public static String text(Object value, ColumnType type) {
    if (value instanceof String text) {
      return text;
    }
    return switch (type.kind()) {
      case DOUBLE -> text((Double) value);
      case FLOAT -> text(Double.parseDouble(NumberOutput.toString((Float) value, true)));
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case TEXT, JSON, BYTES -> Base64.getEncoder().encodeToString((byte[]) value);
      case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value);
      case TIMESTAMP -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value);
      case LIST, MAP, STRUCT -> JsonValues.text(value, type);
      default -> value.toString();
    };
  }

  /**
   * Returns the value for which {@link #text} returns exactly {@code text}, if the type has one.
   */
  public static Optional<Object> parse(String text, ColumnType type) {
    try {
      Object value =
          switch (type.kind()) {
            case TEXT, JSON -> text;
            case BOOLEAN -> Boolean.valueOf(text);
            case TINYINT -> Integer.valueOf(Byte.parseByte(text));
            case SMALLINT -> Integer.valueOf(Short.parseShort(text));
            case INTEGER -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            // An exponent could ask for any number of digits.
            case DECIMAL ->
                text.matches("[-.\\d]+") ? exactDecimal(new BigDecimal(text), type) : null;
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text);
            case INSTANT -> Instant.parse(text);
            case UNKNOWN, BYTES, LIST, MAP, STRUCT -> null;
          };
      return Optional.ofNullable(value)
          .filter(parsed -> type.precision() == ColumnType.NANOS || !hasNanos(parsed))
          .filter(parsed -> text(parsed, type).equals(text));
    } catch (IllegalArgumentException | DateTimeParseException _) {
      return Optional.empty();
    }
  }

  private static String text(double number) {
    boolean whole =
        Math.abs(number) < WHOLE_LIMIT && Double.compare(number, (double) (long) number) == 0;
    return whole ? Long.toString((long) number) : NumberOutput.toString(number, true);
  }

  /**
   * A value as one of a type that its own widens to, or as text.
   *
   * @throws IllegalArgumentException if that would change it
   */
  public static @Nullable Object cast(@Nullable Object value, ColumnType from, ColumnType to) {
    if (value == null) {
      return null;
    }
    if (value instanceof byte[] && from.kind() != Kind.BYTES) {
      throw new IllegalArgumentException("a text is not UTF-8");
    }
    return switch (to.kind()) {
      case TEXT -> text(from.isNested() ? castNested((List<?>) value, from, from) : value, from);
      case BIGINT -> value instanceof Integer whole ? (Object) whole.longValue() : value;
      case DOUBLE -> value instanceof Double ? value : exactDouble((Number) value);
      case DECIMAL -> exactDecimal((Number) value, to);
      case LIST, MAP, STRUCT -> castNested((List<?>) value, from, to);
      default -> value;
    };
  }

  private static Object exactDouble(Number number) {
    if (number instanceof Long whole
        && new BigDecimal(whole.doubleValue()).compareTo(BigDecimal.valueOf(whole)) != 0) {
      throw new IllegalArgumentException(whole + " has more digits than a double");
    }
    return number.doubleValue();
  }

  private static BigDecimal exactDecimal(Number number, ColumnType type) {
    BigDecimal exact =
        number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
    BigDecimal scaled = exact.setScale(type.scale(), RoundingMode.DOWN);
    if (scaled.compareTo(exact) != 0 || scaled.precision() > type.precision()) {
      throw new IllegalArgumentException(exact + " has more digits than a " + type);
    }
    return scaled;
  }

  private static List<@Nullable Object> castNested(List<?> items, ColumnType from, ColumnType to) {
    List<@Nullable Object> cast = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      cast.add(cast(items.get(i), itemType(from, i), itemType(to, i)));
    }
    return cast;
  }

  /** The type of an item of a nested value. A map's are structs. */
  public static ColumnType itemType(ColumnType nested, int index) {
    return switch (nested.kind()) {
      case LIST -> nested.child(0);
      case MAP -> ColumnType.struct(nested.children());
      default -> nested.child(index);
    };
  }

  /** Whether a value has a time that is finer than a microsecond. */
  public static boolean hasNanos(@Nullable Object value) {
    return value instanceof List<?> items
        ? items.stream().anyMatch(Values::hasNanos)
        : value instanceof TemporalAccessor time
            && time.isSupported(ChronoField.NANO_OF_SECOND)
            && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0;
  }
}
