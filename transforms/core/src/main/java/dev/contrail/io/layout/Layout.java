package dev.contrail.io.layout;

import dev.contrail.beam.RecordSchema;
import dev.contrail.io.types.Column;
import dev.contrail.io.values.Evidence;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** All that the readers need to know about one kind of record. */
public interface Layout<T> extends Serializable {
  /** What reports call this input, such as {@code flights}. */
  String input();

  Class<T> type();

  List<Field<?>> fields();

  /** The known layouts that its files may have, the refused ones too. */
  List<FileLayout> getFileLayouts();

  default Coder<T> coder() {
    return RecordSchema.coder(type());
  }

  /** The coder for the records of files with these columns. */
  default Coder<T> getCoder(List<Binding> files) {
    return coder();
  }

  /** The unit that the caller gave for a field whose header names none. */
  default @Nullable String getDefaultUnit(Field<?> field) {
    return null;
  }

  /** Whether a record is the whole {@link RawRow} of any table, so that no byte may be lost. */
  default boolean isVerbatim() {
    return false;
  }

  /** Whether that raw row needs this column of a columnar file. */
  default boolean copies(Column column) {
    return false;
  }

  default List<String> fieldNames() {
    return fields().stream().map(Field::name).toList();
  }

  /** The fields of the record that a file with columns for {@code found} can fill. */
  default Set<String> provides(Set<String> found, @Nullable FileLayout fileLayout) {
    return found;
  }

  /**
   * Adds to some fields the others that they, or a row's being usable, depend on. Keys and
   * stand-ins need no adding.
   */
  default void addNeeded(Set<String> fields) {}

  /**
   * The fields that must be parsed even if {@code ignored} has them, because a file with these
   * columns derives a needed field from them.
   */
  default Set<String> getDerivationInputs(Binding columns, Set<String> ignored) {
    return Set.of();
  }

  /**
   * The fields of which {@link #build} asks whether the whole file has them. JSON Lines is read
   * again if one of them first occurs after the rows that {@code columns} came from.
   */
  default Set<String> getFileScopedFields(Binding columns) {
    return Set.of();
  }

  /** Why a file with these columns cannot fill a record, or nothing if it can. */
  Optional<String> validateColumns(Binding columns);

  /** Why a file with these columns is not of this kind, or nothing if it is. */
  default Optional<String> misfit(Binding columns) {
    FileLayout known = columns.getFileLayout();
    return known == null || known.rowType().isRecord() || isVerbatim()
        ? validateColumns(columns)
        : Optional.of(
            "it has the layout "
                + known.name()
                + ", in which one row is "
                + known.rowType().description()
                + "; query it with sql --table=NAME=PATH");
  }

  /** Why a file whose rows gave this evidence cannot be trusted, if it cannot. */
  default Optional<String> validateEvidence(Evidence evidence) {
    return Optional.empty();
  }

  /** What {@link #build} assumed for a file whose rows gave this evidence. */
  default List<String> describeAssumptions(Evidence evidence) {
    return List.of();
  }

  /**
   * The variant of a table, such as its sensor; null if it may be pooled with any other.
   *
   * @param columns null if its header does not fit
   */
  default @Nullable String getVariant(String table, @Nullable Binding columns) {
    return null;
  }

  /**
   * Picks the variant to read. The tables of the others are skipped.
   *
   * @param tablesByVariant the first table of each variant that an input has; not empty
   * @throws dev.contrail.RefusedException if none can be picked
   */
  default VariantSelection selectVariant(SortedMap<String, String> tablesByVariant) {
    return new VariantSelection(tablesByVariant.firstKey(), "");
  }

  /** Whether a usable row is an old version of a record, and so counts as filtered. */
  default boolean isSuperseded(CleanRow row) {
    return false;
  }

  /** Why no record can be made of a row that has some value, or null if one can. */
  default @Nullable String flaw(CleanRow row) {
    return null;
  }

  /** Makes the record of one row. */
  T build(CleanRow row);

  /** The header of a file that has none, if its first row has a well-known shape. */
  default Optional<List<String>> headerFor(List<String> firstRow) {
    return getFileLayouts().stream()
        .flatMap(layout -> layout.inferHeader(firstRow).stream())
        .findFirst();
  }

  /** Whether {@code row} is a header by its names, and not only by its look. */
  default boolean isKnownHeader(List<String> row) {
    return FileLayout.recognize(getFileLayouts(), row.stream().map(Field::normalize).toList())
        != null;
  }

  /** The record's event time, if it has one. */
  default @Nullable Instant time(T record) {
    return null;
  }

  /** Applies what only the whole input can decide. */
  default PCollection<T> complete(PCollection<T> records) {
    return records;
  }

  /**
   * The same for a caller that holds no elements, and so reads the input in one piece: the records
   * that come of these. Null if there is nothing to decide.
   */
  default @Nullable Slice<T> complete(Slice<T> records) {
    return null;
  }

  /** The fields that a file needs before its equal rows can be taken for one event. */
  default List<String> identity() {
    return List.of();
  }
}
