package dev.contrail.io;

import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Evidence;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What the tables of a stream's input have shown so far, which decides how the next is read. */
public final class InputSummary implements Serializable {
  private static final long serialVersionUID = 1;

  /** The first table with each clue or variant, so that the size does not grow with the files. */
  private final List<Bookmark> representatives = new ArrayList<>();

  private final Set<String> features = new TreeSet<>();
  private final NavigableMap<String, String> tablesByVariant = new TreeMap<>();

  /**
   * Summarizes the tables that were read.
   *
   * @param unreadVariants a table name for each variant of the files that have no counted rows
   */
  public InputSummary(List<Bookmark> bookmarks, Map<String, String> unreadVariants) {
    for (Bookmark bookmark : bookmarks) {
      if (bookmark.report().rowsRead() == 0) {
        continue;
      }
      boolean novel = false;
      for (Evidence.Sighting sighting : bookmark.report().seen().clues()) {
        novel |= features.add(sighting.clue() + " " + bookmark.traits().favoursPoint());
      }
      String variant = bookmark.traits().variant();
      if (variant != null) {
        novel |= tablesByVariant.putIfAbsent(variant, bookmark.report().file()) == null;
      }
      if (novel) {
        representatives.add(bookmark);
      }
    }
    unreadVariants.forEach(tablesByVariant::putIfAbsent);
    features.addAll(tablesByVariant.keySet());
  }

  /** Returns a hash that changes when a refused file may have become readable. */
  public int computeHash() {
    return features.hashCode();
  }

  InputConventions createConventions(ReadSettings settings) {
    InputConventions conventions = new InputConventions(settings);
    for (Bookmark bookmark : representatives) {
      FileReport report = bookmark.report();
      conventions.add(report.file(), report.evidence(), bookmark.traits().favoursPoint());
    }
    return conventions;
  }

  /** Whether any table has one of these clues. */
  boolean hasAnyClue(Clue... clues) {
    return representatives.stream()
        .anyMatch(table -> Stream.of(clues).anyMatch(table.report().evidence()::has));
  }

  SortedMap<String, String> getTablesByVariant() {
    return tablesByVariant;
  }

  /** Returns a table with counted rows for each variant that has one. */
  SortedMap<String, String> getCountedVariants() {
    SortedMap<String, String> counted = new TreeMap<>();
    for (Bookmark bookmark : representatives) {
      String variant = bookmark.traits().variant();
      if (variant != null) {
        counted.putIfAbsent(variant, bookmark.report().file());
      }
    }
    return counted;
  }
}
