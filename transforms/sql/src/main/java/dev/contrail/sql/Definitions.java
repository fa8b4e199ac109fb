package dev.contrail.sql;

import dev.contrail.RefusedException;
import dev.contrail.Spelling;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.types.Column;
import dev.contrail.rows.Expression;
import dev.contrail.rows.Operator;
import dev.contrail.rows.Plan;
import dev.contrail.rows.Sliced;
import dev.contrail.sql.catalog.Catalog;
import dev.contrail.sql.catalog.DeclaredTable;
import dev.contrail.sql.catalog.FileTable;
import dev.contrail.sql.catalog.Relation;
import dev.contrail.sql.catalog.Warehouse;
import dev.contrail.sql.function.Casts;
import dev.contrail.sql.function.Functions;
import dev.contrail.sql.function.Term;
import dev.contrail.sql.plan.Planner;
import dev.contrail.sql.syntax.Query;
import dev.contrail.sql.syntax.Statement;
import dev.contrail.sql.syntax.StoredSql;
import dev.contrail.tables.write.Save;
import dev.contrail.tables.write.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements that create, fill and drop tables, views and databases. */
final class Definitions {
  private final Catalog catalog;
  private final Functions functions;
  private final Session.Jobs jobs;
  private final Map<String, Statement.CreateExternal> external =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Definitions(Catalog catalog, Functions functions, Session.Jobs jobs) {
    this.catalog = catalog;
    this.functions = functions;
    this.jobs = jobs;
  }

  void execute(Statement statement) throws IOException {
    switch (statement) {
      case Statement.CreateTable table -> create(table);
      case Statement.CreateExternal table -> declare(table);
      case Statement.CreateView view -> create(view);
      case Statement.CreateDatabase database -> {
        String name = database.name().toString();
        if (catalog.databases().contains(name.toLowerCase(Locale.ROOT))
            && database.ifExists() != Statement.IfExists.KEEP) {
          throw new RefusedException("the database " + name + " already exists");
        }
        warehouse("CREATE DATABASE").createDatabase(name);
      }
      case Statement.Use use -> catalog.use(database(use.database().toString()));
      case Statement.Insert insert -> insert(insert);
      default -> drop((Statement.Drop) statement);
    }
  }

  private Warehouse warehouse(String purpose) {
    return catalog
        .warehouse()
        .orElseThrow(() ->
            new RefusedException(
                purpose
                    + " needs --warehouse=DIR"
                    + (purpose.equals("CREATE VIEW")
                        ? "; CREATE TEMP VIEW names a query for this run"
                        : "")));
  }

  /** A database that exists, as the warehouse spells it. */
  String database(String name) {
    warehouse("a database");
    if (!catalog.databases().contains(name.toLowerCase(Locale.ROOT))) {
      throw new RefusedException(
          "there is no database " + name + Spelling.suggestion(name, catalog.databases(), ""));
    }
    return name.toLowerCase(Locale.ROOT);
  }

  private String home(Statement.Name name) {
    return name.database() == null ? catalog.database() : database(name.database());
  }

  private boolean isOwn(Statement.Name name) {
    return name.database() == null && catalog.own().containsKey(name.own());
  }

  private Optional<Supplier<Relation>> find(Statement.Name name) {
    return Optional.ofNullable(
        (name.database() == null ? catalog.visible(home(name)) : catalog.saved(home(name)))
            .get(name.own()));
  }

  private Relation require(Statement.Name name) {
    return find(name)
        .orElseThrow(
            () -> new RefusedException("there is no table " + name + catalog.hint(name.own())))
        .get();
  }

  List<Column> columns(Statement.Name name) {
    Relation relation = require(name);
    return relation instanceof Relation.Named view
        ? Planner.columns(StoredSql.parseQuery(view.sql()), view.database(), catalog, functions)
        : ((Relation.Stored) relation).columns();
  }

  /**
   * Whether a name may be given to something of the run's own, or of the warehouse. A saved one may
   * not hide behind one of the run.
   */
  private boolean mayCreate(
      Statement.Name name, Statement.IfExists ifExists, Statement.Thing thing, boolean own)
      throws IOException {
    if (own && name.database() != null) {
      throw new RefusedException(name + " lasts only for this run, and so is in no database");
    }
    if (!own && isOwn(name)) {
      throw new RefusedException(
          name
              + " is a name of this run, which would hide a saved one; give another, or write "
              + home(name)
              + "."
              + name);
    }
    Statement.Thing there = own ? (isOwn(name) ? thing : null) : saved(name);
    if (there != null
        && ifExists != Statement.IfExists.KEEP
        && (ifExists == Statement.IfExists.REFUSE || there != thing)) {
      throw new RefusedException(
          name
              + " already exists; "
              + (there == thing ? "write CREATE OR REPLACE, or " : "")
              + "DROP it first");
    }
    return there == null || ifExists == Statement.IfExists.REPLACE;
  }

  private Statement.@Nullable Thing saved(Statement.Name name) throws IOException {
    return catalog.warehouse().isEmpty()
        ? null
        : catalog.warehouse().get().list(home(name)).get(name.own().toLowerCase(Locale.ROOT));
  }

  private void declare(Statement.CreateExternal table) throws IOException {
    if (mayCreate(table.name(), table.ifExists(), Statement.Thing.TABLE, true)) {
      external.put(table.name().own(), table);
      catalog.put(
          table.name().own(),
          () ->
              table.columns().isEmpty()
                  ? new FileTable(table.location(), table.header(), jobs)
                  : new DeclaredTable(table, jobs));
    }
  }

  private void create(Statement.CreateView view) throws IOException {
    Statement.Name name = view.name();
    Warehouse warehouse = view.temporary() ? null : warehouse("CREATE VIEW");
    if (!mayCreate(name, view.ifExists(), Statement.Thing.VIEW, view.temporary())) {
      return;
    }
    Relation.Named named = new Relation.Named(view.query().toStoredText(), home(name));
    // While it is checked, its own name stands for a refusal: a view that replaces another cannot
    // be made of that one.
    Supplier<Relation> before = catalog.own().get(name.own());
    if (name.database() == null || before == null) {
      catalog.put(
          name.own(),
          () -> {
            throw new RefusedException("the view " + name + " would be made of itself");
          });
    }
    try {
      Planner.columns(view.query(), named.database(), catalog, functions);
    } finally {
      catalog.remove(name.own());
      if (before != null) {
        catalog.put(name.own(), before);
      }
    }
    if (warehouse == null) {
      external.remove(name.own());
      catalog.put(name.own(), () -> named);
    } else {
      warehouse.saveView(home(name), name.own(), named.sql());
    }
  }

  private void create(Statement.CreateTable table) throws IOException {
    Statement.Name name = table.name();
    Warehouse warehouse = warehouse("CREATE TABLE");
    String folder = warehouse.folder(home(name), name.own());
    if (mayCreate(name, table.ifExists(), Statement.Thing.TABLE, false)) {
      Query query = table.query();
      Plan rows = query == null ? Sliced.of(table.columns(), action -> {}) : plan(query);
      Plan typed =
          table.columns().isEmpty() ? rows : conform(rows, name, table.columns(), List.of());
      warehouse.createDatabase(home(name));
      jobs.save(
          typed,
          Target.of(
              folder + "/",
              table.format(),
              null,
              List.of(),
              table.ifExists() == Statement.IfExists.REPLACE ? SaveMode.OVERWRITE : SaveMode.ERROR),
          save -> save);
    }
  }

  private Plan plan(Query query) {
    return Planner.plan(query, catalog, functions, null);
  }

  private void insert(Statement.Insert insert) throws IOException {
    Statement.Name name = insert.name();
    Relation relation = require(name);
    SaveMode mode = insert.overwrite() ? SaveMode.OVERWRITE : SaveMode.APPEND;
    Statement.CreateExternal file = isOwn(name) ? external.get(name.own()) : null;
    if (relation instanceof Relation.Named || (file == null && isOwn(name))) {
      throw new RefusedException(
          name
              + " is "
              + (relation instanceof Relation.Named ? "a view" : "an input")
              + "; INSERT writes to a saved table, or to an external one");
    }
    Plan rows = plan(insert.query());
    if (file == null) {
      Warehouse warehouse = warehouse("INSERT");
      Format format =
          Format.ofName(warehouse.parts(home(name), name.own()).getFirst()).orElseThrow();
      jobs.save(
          conform(rows, name, columns(name), insert.columns()),
          Target.of(warehouse.folder(home(name), name.own()) + "/", format, null, List.of(), mode),
          save -> save);
      return;
    }
    Target target = Target.of(file.location(), file.format(), Format.CSV, null, List.of(), mode);
    boolean isNew = !Storage.isFile(target.path()) && FileFinder.below(target.path()).isEmpty();
    Plan typed =
        file.columns().isEmpty() && isNew
            ? rows
            : conform(rows, name, columns(name), insert.columns());
    // The rows of a CSV file that does not have these names stand by position.
    jobs.save(
        DeclaredTable.checked(typed, file),
        target,
        save ->
            target.format() != Format.CSV
                    || save.old().size() != typed.columns().size()
                    || DeclaredTable.hasAll(Column.names(save.old()), typed.columns())
                ? save
                : new Save(save.target(), save.run(), typed.columns(), save.adopted()));
  }

  /**
   * The rows as those of a table. Columns that are not named get null, and a value that would
   * change is refused.
   */
  private static Plan conform(
      Plan rows, Statement.Name name, List<Column> table, List<String> named) {
    List<Column> filled =
        named.isEmpty()
            ? table
            : named.stream()
                .map(column ->
                    Column.find(table, column)
                        .orElseThrow(() ->
                            new RefusedException(
                                name
                                    + " has no column "
                                    + column
                                    + Spelling.suggestion(column, Column.names(table), ""))))
                .toList();
    if (filled.size() != rows.columns().size() || Set.copyOf(filled).size() < filled.size()) {
      throw new RefusedException(
          "the query has "
              + rows.columns().size()
              + " column(s), but "
              + name
              + " takes "
              + Column.names(filled)
              + ", each once");
    }
    List<Expression> values = new ArrayList<>();
    for (Column column : table) {
      int place = filled.indexOf(column);
      values.add(
          place < 0
              ? new Expression.Constant(null)
              : Casts.to(
                      column.type(),
                      Term.at(place, rows.columns().get(place).type()),
                      Casts.Mode.EXACT)
                  .expression());
    }
    return rows.then(Operator.project(values), table);
  }

  private void drop(Statement.Drop drop) throws IOException {
    Statement.Name name = drop.name();
    if (drop.thing() == Statement.Thing.FUNCTION) {
      throw new RefusedException(
          "DROP FUNCTION is not supported; a function lasts only for its run");
    } else if (drop.thing() == Statement.Thing.DATABASE) {
      if (!drop.mayLack()
          || catalog.databases().contains(name.toString().toLowerCase(Locale.ROOT))) {
        dropDatabase(database(name.toString()), drop.cascade());
      }
    } else if (!drop.mayLack() || find(name).isPresent()) {
      Statement.Thing there =
          isOwn(name)
              ? (require(name) instanceof Relation.Named
                  ? Statement.Thing.VIEW
                  : Statement.Thing.TABLE)
              : saved(name);
      if (there != drop.thing()) {
        throw new RefusedException(
            there == null
                ? "there is no "
                    + drop.thing().name().toLowerCase(Locale.ROOT)
                    + " "
                    + name
                    + catalog.hint(name.own())
                : name + " needs DROP " + there);
      }
      if (isOwn(name)) {
        external.remove(name.own());
        catalog.remove(name.own());
      } else {
        dropSaved(home(name), name.own(), there);
      }
    }
  }

  private void dropSaved(String database, String name, Statement.Thing thing) throws IOException {
    if (thing == Statement.Thing.VIEW) {
      warehouse("DROP").dropView(database, name);
    } else {
      warehouse("DROP").dropTable(database, name);
    }
  }

  private void dropDatabase(String name, boolean cascade) throws IOException {
    Map<String, Statement.Thing> held = warehouse("DROP").list(name);
    if (name.equals(Warehouse.DEFAULT) || (!held.isEmpty() && !cascade)) {
      throw new RefusedException(
          name.equals(Warehouse.DEFAULT)
              ? "the default database cannot be dropped"
              : name + " still has " + held.keySet() + "; CASCADE drops them too");
    }
    for (Map.Entry<String, Statement.Thing> thing : held.entrySet()) {
      dropSaved(name, thing.getKey(), thing.getValue());
    }
    warehouse("DROP").dropDatabase(name);
    if (catalog.database().equals(name)) {
      catalog.use(Warehouse.DEFAULT);
    }
  }
}
