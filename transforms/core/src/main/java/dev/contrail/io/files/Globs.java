package dev.contrail.io.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Glob matching. Braces are expanded here, as Beam's file systems differ in their support. */
final class Globs {
  static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private Globs() {}

  /** Returns the files that match {@code glob} or are under a matching directory, by path. */
  static List<Storage.Listed> match(String glob) throws IOException {
    Map<String, Storage.Listed> files = new TreeMap<>();
    for (String alternative : expandBraces(glob)) {
      Storage.match(escapeExistingPrefix(alternative))
          .forEach(file -> files.put(file.path(), file));
    }
    return List.copyOf(files.values());
  }

  /** Splits {@code text} at each comma that is outside a pair of braces. */
  static List<String> splitAtCommas(String text) {
    List<String> items = new ArrayList<>();
    int start = 0;
    for (int index = 0; index < text.length(); index++) {
      if (text.charAt(index) == '{') {
        index = Math.max(index, findClosingBrace(text, index));
      } else if (text.charAt(index) == ',') {
        items.add(text.substring(start, index));
        start = index + 1;
      }
    }
    items.add(text.substring(start));
    return items;
  }

  private static List<String> expandBraces(String glob) {
    int open = glob.indexOf('{', getExistingPrefixLength(glob));
    int close = open < 0 ? -1 : findClosingBrace(glob, open);
    if (close < 0) {
      return List.of(glob);
    }
    return splitAtCommas(glob.substring(open + 1, close)).stream()
        .map(alternative -> glob.substring(0, open) + alternative + glob.substring(close + 1))
        .flatMap(expanded -> expandBraces(expanded).stream())
        .toList();
  }

  /** Returns the index of the brace that closes the one at {@code open}, or -1. */
  private static int findClosingBrace(String text, int open) {
    int depth = 0;
    for (int index = open; index < text.length(); index++) {
      if (text.charAt(index) == '{') {
        depth++;
      } else if (text.charAt(index) == '}' && --depth == 0) {
        return index;
      }
    }
    return -1;
  }

  /** Brackets and braces in the name of an existing directory are literal characters. */
  private static String escapeExistingPrefix(String glob) {
    int length = getExistingPrefixLength(glob);
    return WILDCARD.matcher(glob.substring(0, length)).replaceAll("[$0]") + glob.substring(length);
  }

  /** Returns the length of the longest prefix before any {@code *} that is a local directory. */
  private static int getExistingPrefixLength(String glob) {
    int end = Storage.isLocal(glob) ? glob.lastIndexOf('/', (glob + "*").indexOf('*')) : -1;
    while (end > 0 && !Files.isDirectory(Path.of(glob.substring(0, end)))) {
      end = glob.lastIndexOf('/', end - 1);
    }
    return end + 1;
  }
}
