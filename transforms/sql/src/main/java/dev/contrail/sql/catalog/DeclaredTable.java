package dev.contrail.sql.catalog;

import dev.contrail.RefusedException;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Field;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.values.Texts;
import dev.contrail.rows.Expression;
import dev.contrail.rows.Operator;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Sliced;
import dev.contrail.sql.function.Casts;
import dev.contrail.sql.function.Term;
import dev.contrail.sql.syntax.Statement;
import dev.contrail.tables.read.Contents;
import dev.contrail.tables.read.Declaration;
import dev.contrail.tables.read.TableScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Files with the columns that CREATE EXTERNAL TABLE gives them: by name where a file has those
 * names, and in CSV otherwise by position.
 */
public final class DeclaredTable implements Relation.Stored {
  private final Statement.CreateExternal declared;
  private final Inputs inputs;
  private @Nullable Contents contents;
  private List<Integer> places = List.of();

  public DeclaredTable(Statement.CreateExternal declared, Inputs inputs) {
    this.declared = declared;
    this.inputs = inputs;
  }

  @Override
  public List<Column> columns() {
    return declared.columns();
  }

  @Override
  public double rows() {
    return contents().rows();
  }

  @Override
  public Plan read(List<Integer> columns) {
    Contents all = contents();
    List<Integer> own = columns.stream().map(places::get).toList();
    List<Column> found = own.stream().map(all.columns()::get).toList();
    List<Column> wanted = columns.stream().map(columns()::get).toList();
    List<Expression> values =
        IntStream.range(0, own.size())
            .mapToObj(
                i -> typed(Term.at(i, found.get(i).type()), wanted.get(i).type()).expression())
            .toList();
    return checked(
        new Sliced(found, all.selector().slices(own)).then(Operator.project(values), wanted),
        declared);
  }

  /** Rows of a table, which are refused if they have a null where it allows none. */
  public static Plan checked(Plan rows, Statement.CreateExternal table) {
    List<String> names = Column.names(rows.columns());
    int[] needed =
        IntStream.range(0, names.size())
            .filter(column -> table.notNull().contains(names.get(column)))
            .toArray();
    String location = table.location();
    return rows.then(
        next ->
            row -> {
              for (int column : needed) {
                if (row[column] == null) {
                  throw new RefusedException(
                      names.get(column)
                          + " is NOT NULL in "
                          + location
                          + ", but a row has no value for it");
                }
              }
              next.accept(row);
            },
        rows.columns());
  }

  /** A word such as NA is unknown in any column but one of text. */
  private static Term typed(Term found, ColumnType type) {
    boolean spelled = found.type().kind() == Kind.TEXT && type.kind() != Kind.TEXT;
    return Casts.to(
        type,
        spelled
            ? found.map(
                found.type(), text -> Texts.meansUnknown(Texts.trim((String) text)) ? null : text)
            : found,
        Casts.Mode.EXACT);
  }

  /**
   * A column whose values do not show its type is read again as text, with each row checked, so
   * that a fault has its line.
   */
  private Contents contents() {
    if (contents == null) {
      TableScan<?, ?> scan = scan(Map.of());
      inputs.opened(scan.input());
      List<String> names = scan.input().headings().getFirst().binding().columns();
      List<Column> preferred = new ArrayList<>();
      for (int i = 0; i < columns().size(); i++) {
        int place = placeOf(i, names);
        preferred.add(
            new Column(
                place < 0 ? columns().get(i).name() : names.get(place), columns().get(i).type()));
      }
      Contents read = scan.preferring(preferred).runHere();
      places = placesIn(read.columns(), scan.input().headings().getFirst().format());
      Map<String, Expression> checks = new HashMap<>();
      for (int i = 0;
          i < columns().size() && !scan.input().headings().getFirst().format().isColumnar();
          i++) {
        Column found = read.columns().get(places.get(i));
        if (!found.type().equals(columns().get(i).type())) {
          checks.put(
              found.name(),
              typed(Term.at(0, ColumnType.TEXT), columns().get(i).type()).expression());
          preferred.set(i, new Column(found.name(), ColumnType.TEXT));
        }
      }
      read = checks.isEmpty() ? read : scan(checks).preferring(preferred).runHere();
      inputs.surveyed(read, false);
      contents = read;
    }
    return contents;
  }

  private TableScan<?, ?> scan(Map<String, Expression> checks) {
    return TableScan.ofDeclared(
        reader -> inputs.configure(reader).from(declared.location()),
        new Expected(columns(), declared.header(), checks));
  }

  private int placeOf(int column, List<String> names) {
    int named =
        names.stream()
            .map(Field::normalize)
            .toList()
            .indexOf(Field.normalize(columns().get(column).name()));
    return hasAll(names, columns())
        ? named
        : column < names.size() && names.size() == columns().size() ? column : -1;
  }

  private List<Integer> placesIn(List<Column> found, Format format) {
    List<String> names = Column.names(found);
    if (!hasAll(names, columns()) && (format != Format.CSV || names.size() != columns().size())) {
      throw new RefusedException(
          declared.name()
              + " has the columns "
              + Column.names(columns())
              + ", but "
              + declared.location()
              + " has "
              + (format == Format.CSV ? names.size() + ": " : "")
              + names);
    }
    return IntStream.range(0, columns().size()).mapToObj(column -> placeOf(column, names)).toList();
  }

  /** Whether a header has every one of some columns. */
  public static boolean hasAll(List<String> header, List<Column> columns) {
    return header.stream()
        .map(Field::normalize)
        .toList()
        .containsAll(columns.stream().map(column -> Field.normalize(column.name())).toList());
  }

  private record Expected(
      List<Column> columns, @Nullable Boolean header, Map<String, Expression> checks)
      implements Declaration {
    @Override
    public boolean namesColumns(List<String> row) {
      return hasAll(row, columns);
    }

    @Override
    public Optional<List<String>> headerFor(List<String> firstRow) {
      // INSERT writes these names, whatever the files were said to have.
      if (hasAll(firstRow, columns)
          || areColumnNames(firstRow)
          || (header == null ? isWords(firstRow) : header)) {
        return Optional.empty();
      }
      return Optional.of(
          firstRow.size() == columns.size()
              ? Column.names(columns)
              : Collections.nCopies(firstRow.size(), ""));
    }

    /** The header of a partitioned file has only the columns that its directories do not give. */
    private boolean areColumnNames(List<String> row) {
      return row.size() < columns.size()
          && Column.names(columns).stream()
              .map(Field::normalize)
              .toList()
              .containsAll(row.stream().map(Field::normalize).toList());
    }

    /**
     * Whether the row has a word wherever a number or a time belongs, and there are at least two
     * such places.
     */
    private boolean isWords(List<String> row) {
      List<String> cells =
          IntStream.range(0, Math.min(row.size(), columns.size()))
              .filter(i -> columns.get(i).type().kind() != Kind.TEXT)
              .mapToObj(i -> Texts.trim(row.get(i)))
              .toList();
      return cells.size() > 1
          && cells.stream()
              .allMatch(cell ->
                  cell.matches("(?i)(?!true$|false$|yes$|no$|[tfyn]$)\\p{L}.*")
                      && !Texts.meansUnknown(cell));
    }

    @Override
    public @Nullable String flaw(RawRow row) {
      List<String> names = row.binding().columns();
      for (int column = 0; !checks.isEmpty() && column < names.size(); column++) {
        Expression check = checks.get(names.get(column));
        try {
          if (check != null && !row.isNull(column)) {
            check.of(new Object[] {row.text(column)});
          }
        } catch (RefusedException e) {
          return "in " + names.get(column) + ", " + e.getMessage();
        }
      }
      return null;
    }
  }
}
