package dev.contrail.options;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text of a flag as what it stands for. Each method gives null or nothing for null. */
public final class FlagValues {
  private static final Pattern AMOUNT =
      Pattern.compile("(?i) *(\\d{1,9}(?:\\.\\d{1,9})?) *(ms|min|sec|s|m|h|d)");
  private static final Map<String, Long> MILLIS =
      Map.of(
          "ms",
          1L,
          "s",
          1000L,
          "sec",
          1000L,
          "m",
          60_000L,
          "min",
          60_000L,
          "h",
          3_600_000L,
          "d",
          86_400_000L);
  private static final DateTimeFormatter INSTANT =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("['T'")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("][XXX]")
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final Duration LONGEST = Duration.ofDays(36_500);

  private FlagValues() {}

  /** Whole milliseconds, written as {@code 10m}, {@code 1.5s}, {@code 1h30m} or the like. */
  public static Duration duration(String flag, String text) {
    BigDecimal millis = BigDecimal.ZERO;
    Matcher amount = AMOUNT.matcher(text.equals("0") ? "0s" : text.strip());
    while (amount.lookingAt()) {
      long unit = requireNonNull(MILLIS.get(amount.group(2).toLowerCase(Locale.ROOT)));
      millis = millis.add(new BigDecimal(amount.group(1)).multiply(BigDecimal.valueOf(unit)));
      amount.region(amount.end(), amount.regionEnd());
    }
    if (amount.regionStart() < amount.regionEnd()
        || millis.stripTrailingZeros().scale() > 0
        || millis.doubleValue() > LONGEST.toMillis()) {
      throw new UsageException(
          "--"
              + flag
              + " takes a duration such as 500ms, 10s, 5m, 1h30m or 2d, up to 100 years, but not "
              + text);
    }
    return Duration.ofMillis(millis.longValue());
  }

  public static Duration positiveDuration(String flag, String text) {
    return Duration.ofMillis(positive(flag, duration(flag, text).toMillis()));
  }

  public static @Nullable LocalDate date(String flag, @Nullable String text) {
    try {
      return text == null ? null : LocalDate.parse(text);
    } catch (DateTimeParseException _) {
      throw new UsageException("--" + flag + " takes a date as YYYY-MM-DD, but not " + text);
    }
  }

  /** An ISO 8601 date, or date and time; in UTC unless it has an offset. */
  public static @Nullable Instant instant(String flag, @Nullable String text) {
    try {
      return text == null ? null : Instant.from(INSTANT.parse(text.replace(' ', 'T')));
    } catch (DateTimeException _) {
      throw new UsageException(
          "--" + flag + " takes a time such as 2024-05-01T10:30:00Z, but not " + text);
    }
  }

  /** One character, {@code tab}, {@code space}, {@code \t} or a code such as {@code \x01}. */
  public static @Nullable Character character(String flag, @Nullable String text) {
    return switch (text) {
      case null -> null;
      case "tab", "\\t" -> '\t';
      case "space" -> ' ';
      case String code when code.matches("\\\\x\\p{XDigit}{2}") ->
          (char) HexFormat.fromHexDigits(code.substring(2));
      case String single when single.length() == 1 -> single.charAt(0);
      default ->
          throw new UsageException(
              "--"
                  + flag
                  + " takes one character, tab, space or a code such as \\x01, but not "
                  + text);
    };
  }

  public static @Nullable Boolean truth(String flag, @Nullable String text) {
    if (text != null && !text.matches("(?i)true|false")) {
      throw new UsageException("--" + flag + " takes one of [true, false], but not " + text);
    }
    return text == null ? null : Boolean.valueOf(text);
  }

  /** A constant by its name, in any case. */
  public static <E extends Enum<E>> @Nullable E choice(
      String flag, @Nullable String text, Class<E> type) {
    return choice(flag, text, List.of(type.getEnumConstants()));
  }

  /** The same of some constants. */
  public static <E extends Enum<E>> @Nullable E choice(
      String flag, @Nullable String text, List<E> constants) {
    if (text == null) {
      return null;
    }
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(text.replace('-', '_'))) {
        return constant;
      }
    }
    String choices = constants.toString().toLowerCase(Locale.ROOT);
    throw new UsageException("--" + flag + " takes one of " + choices + ", but not " + text);
  }

  public static Charset charset(String flag, String text) {
    try {
      return Charset.forName(text);
    } catch (IllegalArgumentException _) {
      throw new UsageException(
          "--" + flag + " takes a name such as UTF-8 or windows-1252, but not " + text);
    }
  }

  /** The items of a comma-separated list. */
  public static Set<String> items(String flag, @Nullable String text) {
    if (text == null) {
      return Set.of();
    }
    Set<String> items = new LinkedHashSet<>();
    Arrays.stream(text.split(",")).map(String::strip).filter(i -> !i.isEmpty()).forEach(items::add);
    if (items.isEmpty()) {
      throw new UsageException("--" + flag + " needs a value");
    }
    return Collections.unmodifiableSet(items);
  }

  /** A list of {@code key=value}, in which a value may be empty. */
  public static Map<String, String> pairs(String flag, @Nullable String text) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String item : items(flag, text)) {
      String[] parts = item.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw new UsageException("--" + flag + " takes pairs such as origin=From, but not " + item);
      }
      if (pairs.put(parts[0].strip(), parts[1].strip()) != null) {
        throw new UsageException("--" + flag + " names " + parts[0].strip() + " twice");
      }
    }
    return pairs;
  }

  public static long positive(String flag, long value) {
    if (value <= 0) {
      throw new UsageException("--" + flag + " must be above 0");
    }
    return value;
  }
}
