package dev.contrail.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.contrail.io.layout.Field;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Mapping;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import dev.contrail.io.values.Evidence;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a caller may say about files, beyond what they show themselves.
 *
 * @param dateOrder null to let each file's dates decide
 * @param decimalMark null to let each file's numbers decide
 */
record ReadSettings(
    Mapping mapping,
    String encoding,
    @Nullable DateOrder dateOrder,
    @Nullable DecimalMark decimalMark)
    implements Serializable {

  static final ReadSettings DEFAULT = new ReadSettings(Mapping.NONE, UTF_8.name(), null, null);

  ReadSettings withColumns(Layout<?> layout, Map<String, String> headers) {
    requireFields(layout, headers.keySet());
    return with(mapping.withHeaders(headers));
  }

  ReadSettings ignoring(Layout<?> layout, Set<String> fields) {
    requireFields(layout, fields);
    Set<String> wanted = new HashSet<>(layout.fieldNames());
    wanted.removeAll(fields);
    layout.addNeeded(wanted);
    Set<String> spared =
        layout.fields().stream()
            .filter(field -> field.role() != Field.Role.KEY)
            .filter(
                field -> !wanted.contains(requireNonNullElse(field.standsInFor(), field.name())))
            .map(Field::name)
            .collect(toSet());
    return with(mapping.withIgnored(spared));
  }

  ReadSettings with(Mapping changed) {
    return new ReadSettings(changed, encoding, dateOrder, decimalMark);
  }

  private static void requireFields(Layout<?> layout, Set<String> names) {
    List<String> fields = layout.fieldNames();
    for (String name : names) {
      if (!fields.contains(name)) {
        throw new IllegalArgumentException(
            layout.input() + " have no field " + name + "; they have " + fields);
      }
    }
  }

  ReadSettings with(Charset charset) {
    return new ReadSettings(mapping, charset.name(), dateOrder, decimalMark);
  }

  ReadSettings with(@Nullable DateOrder order) {
    return new ReadSettings(mapping, encoding, order, decimalMark);
  }

  ReadSettings with(@Nullable DecimalMark mark) {
    return new ReadSettings(mapping, encoding, dateOrder, mark);
  }

  /** What the caller said, and otherwise what the evidence points to. */
  Conventions conventions(Evidence evidence) {
    return new Conventions(
        requireNonNullElse(dateOrder, evidence.dateOrder()),
        requireNonNullElse(decimalMark, evidence.decimalMark()));
  }
}
