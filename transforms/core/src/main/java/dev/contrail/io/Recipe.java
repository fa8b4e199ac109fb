package dev.contrail.io;

import dev.contrail.RefusedException;
import dev.contrail.io.layout.Finding;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Quality;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Evidence;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of an input become records, and when a file of them cannot be trusted. Every worker
 * gets a copy.
 *
 * @param filter which records to keep; null for all
 * @param filteredFields the fields that the filter tests, which every file must have
 */
record Recipe<T>(
    Layout<T> layout,
    ReadSettings settings,
    @Nullable SerializableFunction<T, Boolean> filter,
    List<String> filteredFields)
    implements Serializable {

  Recipe<T> with(ReadSettings changed) {
    return new Recipe<>(layout, changed, filter, filteredFields);
  }

  /** The conventions that a file's own rows point to; {@code assumed} where they leave one open. */
  Conventions resolveConventions(FileReport file, Conventions assumed) {
    Evidence evidence = file.evidence();
    Conventions shown = settings.conventions(evidence);
    return new Conventions(
        evidence.isDateOrderOpen() ? assumed.dateOrder() : shown.dateOrder(),
        evidence.isDecimalMarkOpen() ? assumed.decimalMark() : shown.decimalMark());
  }

  /**
   * Whether a file's own rows agree with the conventions that they were read by. What they leave
   * open is for {@link InputConventions}.
   */
  boolean allows(FileReport file, Conventions assumed) {
    return file.evidence().allows(assumed, resolveConventions(file, assumed));
  }

  /** Refuses a file whose rows, taken together, cannot be trusted. */
  void check(FileReport file, Heading heading) {
    Evidence evidence = file.evidence();
    Optional<String> cause =
        mostlyRejected(file)
            .or(() -> quality(file).misfit(file.rowsUsable()))
            .or(() -> layout.validateEvidence(evidence))
            .or(() -> evidence.dateConflict().filter(c -> settings.dateOrder() == null))
            .or(() ->
                evidence
                    .markConflict(heading.favoursPoint())
                    .filter(c -> settings.decimalMark() == null));
    if (cause.isPresent()) {
      throw new RefusedException(file.file() + ": " + cause.get());
    }
    if (file.rowsUsable() > 0) {
      requireFilteredFields(file.file(), file.seen().fields());
    }
  }

  /** Refuses a file none of whose rows could pass the filter. */
  void requireFilteredFields(String file, Collection<String> fields) {
    for (String field : filteredFields) {
      if (!fields.contains(field)) {
        throw new RefusedException(
            "%s: its %s have no %s, and cannot be filtered by it; give --columns=%3$s=HEADER, or leave the file out"
                .formatted(file, layout.input(), field));
      }
    }
  }

  List<Finding> findings(FileReport file) {
    return quality(file).findings(file.rowsUsable());
  }

  private Quality quality(FileReport file) {
    return Quality.of(layout, file.seen().counts());
  }

  private static Optional<String> mostlyRejected(FileReport file) {
    Rejected first = file.seen().firstRejected();
    return first == null || file.rowsRejected() * 2 <= file.rowsRead()
        ? Optional.empty()
        : Optional.of(
            file.rowsRejected()
                + " of "
                + file.rowsRead()
                + " rows cannot be used; the first is on line "
                + first.line()
                + ": "
                + first.reason());
  }
}
