package dev.contrail.io.layout;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Proposes the {@code --columns} flag for a table whose headers are not known. */
final class ColumnSuggestions {
  /** A shorter alias, such as {@code flight}, is part of too many unrelated names. */
  private static final int MIN_ALIAS_LENGTH = 7;

  /** The BTS's delays in which an early flight has 0. */
  private static final Set<String> MISLEADING =
      Set.of("depdelaynew", "arrdelaynew", "depdelayminutes", "arrdelayminutes");

  private ColumnSuggestions() {}

  /** A sentence with the flag to give. */
  static String describe(Layout<?> layout, Binding binding) {
    Map<String, String> headersByField = new LinkedHashMap<>();
    for (int column = 0; column < binding.header().size(); column++) {
      String name = binding.names().get(column);
      for (Field<?> field : layout.fields()) {
        if (binding.fieldOf(column) < 0 && !binding.has(field.name()) && resembles(name, field)) {
          headersByField.putIfAbsent(field.name(), binding.header().get(column));
          break;
        }
      }
    }
    if (headersByField.isEmpty()) {
      List<String> fields =
          layout.fields().stream().filter(f -> f.standsInFor() == null).map(Field::name).toList();
      return "If it does hold "
          + layout.input()
          + ", give --columns=FIELD=HEADER,... or, with no header, --columns=FIELD=1,... by"
          + " position. The fields are "
          + String.join(", ", fields);
    }
    String flag =
        headersByField.entrySet().stream()
            .map(pair -> pair.getKey() + "=" + pair.getValue().replaceAll("\\s", "_"))
            .collect(joining(",", "--columns=", ""));
    return "If those names mean what they suggest, give "
        + (flag.matches("[\\w=,-]+") ? flag : "'" + flag.replace("'", "'\\''") + "'");
  }

  private static boolean resembles(String name, Field<?> field) {
    return field.standsInFor() == null
        && !MISLEADING.contains(name)
        && !name.endsWith("id")
        && ColumnName.parse(name).unit() == null
        && field.aliases().stream()
            .anyMatch(alias -> alias.length() >= MIN_ALIAS_LENGTH && name.contains(alias));
  }
}
