package dev.contrail.io.files;

import static java.util.Objects.requireNonNullElse;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Evens out Beam's Hadoop file system. It matches plain paths but opens and returns escaped ones,
 * lists a folder as an empty file, and under {@code **} misses every folder whose name has a space.
 */
final class HadoopPaths {
  private static final Pattern PATH =
      Pattern.compile("((?:web|sweb)?hdfs|viewfs):(?://([^/]*))?(/.*)?");

  private HadoopPaths() {}

  static boolean covers(String path) {
    return PATH.matcher(path).matches();
  }

  /** WebHDFS reports a conflicting writer only when the file is closed. */
  static boolean supportsLeases(String path) {
    return path.startsWith("hdfs:") || path.startsWith("viewfs:");
  }

  /** The path as Beam wants it for opening. */
  static String escaped(String path) {
    Matcher parts = PATH.matcher(path);
    try {
      return parts.matches()
          ? new URI(parts.group(1), parts.group(2), parts.group(3), null, null).toString()
          : path;
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** A glob that matches only this path. */
  static String literal(String path) {
    return path.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0");
  }

  /** The files that a glob matches, and those at any depth in the folders that it matches. */
  static List<Storage.Listed> walk(String glob) throws IOException {
    List<Storage.Listed> files = new ArrayList<>();
    for (Storage.Listed entry : entries(glob)) {
      files.addAll(isFolder(entry) ? walk(literal(entry.path()) + "/*") : List.of(entry));
    }
    return files;
  }

  static boolean isFile(String path) throws IOException {
    List<Storage.Listed> found = entries(literal(path));
    return !found.isEmpty() && !isFolder(found.getFirst());
  }

  static List<Storage.Listed> entries(String glob) throws IOException {
    List<Storage.Listed> entries = new ArrayList<>();
    for (Storage.Listed entry : Storage.list(glob)) {
      URI uri = URI.create(entry.path());
      String path =
          uri.getScheme() + "://" + requireNonNullElse(uri.getAuthority(), "") + uri.getPath();
      entries.add(new Storage.Listed(path, entry.size(), entry.modified()));
    }
    return entries;
  }

  private static boolean isFolder(Storage.Listed entry) throws IOException {
    if (entry.size() > 0) {
      return false;
    }
    try {
      Storage.open(entry.path()).close();
      return false;
    } catch (FileNotFoundException _) {
      return true;
    }
  }
}
