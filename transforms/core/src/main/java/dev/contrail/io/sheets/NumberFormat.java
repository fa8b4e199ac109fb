package dev.contrail.io.sheets;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a cell's number stands for. Only its format tells a date from a count of days. */
enum NumberFormat {
  NUMBER,
  DATE,
  TIME,
  DATE_AND_TIME,
  DURATION;

  private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");

  /** Literal text, escapes, padding, and colours and locales in brackets. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|general|standard");

  /** {@code code} is null for a built-in format. */
  static NumberFormat of(int id, @Nullable String code) {
    if (code == null) {
      // Ids 27 to 36 and 50 to 81 are those of Chinese, Japanese, Korean and Thai.
      return switch (id) {
        case 14, 15, 16, 17 -> DATE;
        case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 75, 76 -> TIME;
        case 22 -> DATE_AND_TIME;
        case 46 -> DURATION;
        default ->
            (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)
                ? DATE
                : NUMBER;
      };
    }
    String lower = code.toLowerCase(Locale.ROOT);
    if (ELAPSED.matcher(lower).find()) {
      return DURATION;
    }
    String letters = DECORATION.matcher(lower).replaceAll("");
    boolean time = letters.contains("h") || letters.contains("s");
    boolean date =
        letters.contains("d") || letters.contains("y") || (!time && letters.contains("m"));
    return date ? (time ? DATE_AND_TIME : DATE) : (time ? TIME : NUMBER);
  }
}
