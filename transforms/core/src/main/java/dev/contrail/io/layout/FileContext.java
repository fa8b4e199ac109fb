package dev.contrail.io.layout;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a file shows beyond one header. Each object of JSON Lines is its own header, and may omit
 * the keys of its null values.
 *
 * @param layout that of the file, for a header that has no signature itself
 * @param fields those that the file's other rows have; null for a message, which has no file
 * @param titleValues by column, the values that title lines give to every row
 */
public record FileContext(
    @Nullable FileLayout layout, @Nullable Set<String> fields, Map<String, String> titleValues)
    implements Serializable {
  /** That of a header which describes every row of its file. */
  public static final FileContext HEADER_ONLY = new FileContext(null, Set.of(), Map.of());

  public static final FileContext MESSAGE = new FileContext(null, null, Map.of());
}
