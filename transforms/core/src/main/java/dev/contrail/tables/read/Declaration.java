package dev.contrail.tables.read;

import dev.contrail.io.layout.RawRow;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of a table from outside its files. */
@FunctionalInterface
public interface Declaration extends Serializable {
  /**
   * The names of the columns of a CSV file that starts with this row; nothing if the row is its
   * header.
   */
  Optional<List<String>> headerFor(List<String> firstRow);

  /** Whether {@code row} has the declared names of the columns. */
  default boolean namesColumns(List<String> row) {
    return false;
  }

  /** Why a row cannot be used, or null if it can. */
  default @Nullable String flaw(RawRow row) {
    return null;
  }
}
