package dev.contrail.io.layout;

import dev.contrail.io.values.Conventions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands the caches of one file on to the next, as a small file ends before its texts repeat. */
public final class CellCaches {
  private record Use(
      String header, @Nullable String unit, List<String> headers, Conventions conventions) {}

  private final Map<Integer, Use> uses = new HashMap<>();
  private final Map<Integer, CellCache> caches = new HashMap<>();

  /** A cache that acts as a new one would. Whoever had it before must be done with it. */
  CellCache of(Field<?> field, Binding binding, int column, Conventions conventions) {
    String unit = binding.getUnit(column);
    Use use = new Use(binding.columns().get(column), unit, binding.names(), conventions);
    CellCache cache = caches.get(field.index());
    if (cache != null && use.equals(uses.get(field.index()))) {
      cache.forgetClues();
      return cache;
    }
    cache = new CellCache(field.withUnit(unit), binding, column, conventions);
    uses.put(field.index(), use);
    caches.put(field.index(), cache);
    return cache;
  }
}
