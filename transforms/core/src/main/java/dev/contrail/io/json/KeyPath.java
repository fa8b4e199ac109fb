package dev.contrail.io.json;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.contrail.io.layout.CleanRow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The keys of an object up to some point, as a node of a tree. Rows repeat a few orders of keys, so
 * the parser is told which key to expect, and each order is matched to the layout only once.
 */
final class KeyPath {
  /**
   * What these keys are to the layout.
   *
   * @param fault why no object that has them can be used
   */
  record Match(CleanRow.Columns columns, @Nullable String fault) {}

  final SerializedString key;

  /** Whether any field may be read from the last key. */
  final boolean needed;

  /** What followed last time. */
  @Nullable KeyPath expected;

  /** How to read an object that ends here, once one has. */
  @Nullable Match match;

  private final @Nullable KeyPath parent;
  private final Map<String, KeyPath> children = new HashMap<>();

  /** The path of no keys. */
  KeyPath() {
    this(null, "", false);
  }

  private KeyPath(@Nullable KeyPath parent, String key, boolean needed) {
    this.parent = parent;
    this.key = new SerializedString(key);
    this.needed = needed;
  }

  /** The path that is one key longer. {@code isNeeded} is asked only about a new one. */
  KeyPath then(String next, Predicate<String> isNeeded) {
    KeyPath child = children.computeIfAbsent(next, k -> new KeyPath(this, k, isNeeded.test(k)));
    expected = child;
    return child;
  }

  List<String> keys() {
    Deque<String> keys = new ArrayDeque<>();
    for (KeyPath path = this; path.parent != null; path = path.parent) {
      keys.addFirst(path.key.getValue());
    }
    return List.copyOf(keys);
  }
}
