package dev.contrail.io.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hive's way to give a column's value for all the rows of a folder: {@code year=2008/month=4}. */
public final class Partitions {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

  /** How an entry's name has its archive. The folders of both count. */
  private static final Pattern ZIP = Pattern.compile("(?i)(?<=/)[^/]*\\.zip!");

  private static final String RESERVED = "\"#%'*/:=?\\{[]^<>|,";

  private Partitions() {}

  /** The columns that the folders right above a file give, the outermost first. */
  public static Map<String, @Nullable String> of(String path) {
    List<String> folders = List.of(ZIP.matcher(path).replaceFirst("").split("/", -1));
    int first = folders.size() - 1;
    while (first > 0 && folders.get(first - 1).indexOf('=') > 0) {
      first--;
    }
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (String folder : folders.subList(first, folders.size() - 1)) {
      String[] halves = folder.split("=", 2);
      // DuckDB has written unknown as NULL.
      boolean unknown = halves[1].equals(NULL) || halves[1].equals("NULL");
      values.put(unescaped(halves[0]), unknown ? null : unescaped(halves[1]));
    }
    return values;
  }

  /** The name of the folder in which a column has a value. */
  public static String folder(String column, @Nullable String value) {
    boolean hidden = column.startsWith(".");
    return escaped(column, hidden)
        + "="
        + (value == null ? NULL : escaped(value, value.equals(NULL) || value.equals("NULL")));
  }

  private static String escaped(String text, boolean firstToo) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == 0x7F || RESERVED.indexOf(c) >= 0 || (firstToo && i == 0)) {
        name.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        name.append(c);
      }
    }
    return name.toString();
  }

  private static String unescaped(String name) {
    return ESCAPES
        .matcher(name)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }
}
