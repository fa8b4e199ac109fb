package dev.contrail.tables.read;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.contrail.RefusedException;
import dev.contrail.io.Heading;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** The one table that the files of an input make: every column of any, in a type that all fit. */
final class Union implements Serializable {
  private static final long serialVersionUID = 1;

  /** A file's column, and its place in the table. */
  private record Member(FileColumn column, int place) implements Serializable {}

  /** Null for a file's column that has no name and no value: that after a trailing separator. */
  private final Map<String, Map<String, @Nullable Member>> byFile = new HashMap<>();

  private final List<Column> columns = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** {@code preferred} has the columns that are to keep their type if the values allow it. */
  Union(
      List<Heading> files,
      Survey survey,
      @Nullable DecimalMark mark,
      @Nullable DateOrder order,
      List<Column> preferred) {
    List<String> names = new ArrayList<>();
    List<List<FileColumn>> members = new ArrayList<>();
    Map<String, List<Column>> partitionSchemas = new HashMap<>();
    Inferred.Consensus ofInput =
        Inferred.Consensus.of(
            files.stream()
                .filter(file -> file.format() == Format.CSV)
                .flatMap(file -> survey.of(file.file()).values().stream())
                .toList());
    for (Heading file : files) {
      Map<String, Traits> traits = survey.of(file.file());
      Inferred.Habits habits =
          Inferred.Habits.of(Inferred.Consensus.of(traits.values()), ofInput, file, mark, order);
      Map<String, @Nullable FileColumn> own = columnsOf(file, traits, habits);
      PartitionColumn.findAll(
              file.file(),
              directory -> partitionSchemas.computeIfAbsent(directory, PartitionSchema::read))
          .forEach((name, column) -> {
            if (!file.binding().header().contains(name)) {
              own.replace(name, column);
            }
          });
      Map<String, @Nullable Member> placed = new HashMap<>();
      Set<String> taken = new HashSet<>(own.keySet());
      own.forEach((name, column) -> {
        int place = column == null ? -1 : placeOf(name, names, taken);
        placed.put(name, column == null ? null : new Member(column, place));
        if (place == members.size()) {
          members.add(new ArrayList<>());
        }
        if (column != null) {
          members.get(place).add(column);
        }
      });
      byFile.put(file.file(), placed);
    }
    for (int place = 0; place < names.size(); place++) {
      String name = names.get(place);
      Optional<ColumnType> wanted = Column.find(preferred, name).map(Column::type);
      columns.add(new Column(name, typeOf(name, members.get(place), wanted)));
    }
    explain(files, members);
  }

  private static Map<String, @Nullable FileColumn> columnsOf(
      Heading file, Map<String, Traits> traits, Inferred.Habits habits) {
    List<String> names =
        file.isOpen()
            ? traits.keySet().stream()
                .sorted(
                    Comparator.<String>comparingInt(name -> requireNonNull(traits.get(name)).place)
                        .thenComparing(naturalOrder()))
                .toList()
            : AnyTable.names(file.binding());
    Map<String, @Nullable FileColumn> columns = new LinkedHashMap<>();
    for (int column = 0; column < names.size(); column++) {
      Traits own = traits.getOrDefault(names.get(column), new Traits());
      if (column < file.types().size()) {
        int precision = own.has(Traits.Sign.NANOS) ? ColumnType.NANOS : ColumnType.MICROS;
        columns.put(
            names.get(column),
            new FileColumn.Declared(file.types().get(column).declaring(precision)));
      } else {
        boolean nothing =
            !file.isOpen()
                && file.named()
                && file.binding().columns().get(column).isEmpty()
                && !own.has(Traits.Sign.VALUE)
                && own.unknownWords == 0;
        columns.put(names.get(column), nothing ? null : Inferred.of(own, habits));
      }
    }
    return columns;
  }

  /** A name matches in another letter case, unless its file has that spelling too. */
  private static int placeOf(String name, List<String> names, Set<String> taken) {
    int exact = names.indexOf(name);
    for (int place = 0; exact < 0 && place < names.size(); place++) {
      if (names.get(place).equalsIgnoreCase(name) && taken.add(names.get(place))) {
        return place;
      }
    }
    if (exact < 0) {
      names.add(name);
    }
    return exact < 0 ? names.size() - 1 : exact;
  }

  private ColumnType typeOf(String name, List<FileColumn> members, Optional<ColumnType> wanted) {
    List<ColumnType> own = members.stream().map(FileColumn::type).distinct().toList();
    int scale = own.stream().mapToInt(ColumnType::scale).max().orElse(0);
    List<ColumnType> candidates = new ArrayList<>(wanted.stream().toList());
    candidates.addAll(own);
    candidates.addAll(
        List.of(ColumnType.decimal(ColumnType.MOST_DIGITS, scale), ColumnType.DOUBLE));
    ColumnType type =
        candidates.stream()
            .filter(candidate -> members.stream().allMatch(member -> member.fits(candidate)))
            .findFirst()
            .orElse(ColumnType.TEXT);
    if (type.kind() == Kind.TEXT && members.stream().anyMatch(member -> !member.fits(type))) {
      notes.add(
          name
              + " becomes text, as the files have it as "
              + own.stream().map(ColumnType::toString).collect(joining(" and ")));
    }
    return type.withLeaves(leaf -> leaf.kind() == Kind.UNKNOWN ? ColumnType.TEXT : leaf);
  }

  private void explain(List<Heading> files, List<List<FileColumn>> members) {
    Map<String, Long> unknown = new LinkedHashMap<>();
    List<String> partial = new ArrayList<>();
    Set<String> doubted = new HashSet<>();
    long closed = files.stream().filter(file -> !file.isOpen()).count();
    for (int place = 0; place < columns.size(); place++) {
      Column column = columns.get(place);
      for (FileColumn member : members.get(place)) {
        if (member instanceof Inferred text && text.doubt() != null && doubted.add(column.name())) {
          notes.add(column.name() + " stays text, as " + text.doubt());
        } else if (member instanceof Inferred text
            && text.traits().unknownWords > 0
            && column.type().kind() != Kind.TEXT) {
          unknown.merge(column.name(), text.traits().unknownWords, Long::sum);
        }
      }
      if (members.get(place).size() < closed) {
        partial.add(column.name());
      }
    }
    if (!unknown.isEmpty()) {
      notes.add(
          "words such as NA are read as unknown in "
              + unknown.entrySet().stream()
                  .map(count -> count.getKey() + " (" + count.getValue() + ")")
                  .collect(joining(", ")));
    }
    if (!partial.isEmpty()) {
      notes.add(
          "not every file has "
              + String.join(", ", partial)
              + "; the rows of the others have no value there");
    }
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  /** One line for each choice that the values did not force. */
  List<String> notes() {
    return List.copyOf(notes);
  }

  /** Whether a file's column may be one of these of the table. One that was renamed always may. */
  SerializableFunction<Column, Boolean> needs(List<Integer> places) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    places.forEach(place -> names.add(columns.get(place).name()));
    return column ->
        column.name().isEmpty()
            || names.contains(column.name())
            || names.stream().anyMatch(name -> name.startsWith(column.name() + "_"));
  }

  /** Makes rows with these of the table's columns of its files' rows, and hands them on. */
  Consumer<RawRow> rows(List<Integer> places, Consumer<@Nullable Object[]> action) {
    return new RowMaker(
        places.stream().map(columns::get).toList(), binding -> slots(binding, places), action);
  }

  private List<RowMaker.Slot> slots(Binding binding, List<Integer> places) {
    Map<String, @Nullable Member> members = requireNonNull(byFile.get(binding.file()));
    List<String> names = AnyTable.names(binding);
    List<RowMaker.Slot> slots = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      if (!members.containsKey(names.get(column))) {
        throw new RefusedException(binding.file() + " cannot be read: it changed during the run");
      }
      Member member = members.get(names.get(column));
      if (member != null && places.contains(member.place)) {
        slots.add(new RowMaker.Slot(column, places.indexOf(member.place), member.column));
      }
    }
    return slots;
  }
}
