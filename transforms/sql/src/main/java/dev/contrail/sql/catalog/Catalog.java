package dev.contrail.sql.catalog;

import static java.util.Objects.requireNonNull;

import dev.contrail.Spelling;
import dev.contrail.sql.syntax.SqlVersion;
import dev.contrail.sql.syntax.Statement;
import dev.contrail.sql.syntax.StoredSql;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The names of a run, in any letter case. Its own come before those of the warehouse. */
public final class Catalog {
  private final Map<String, Supplier<Relation>> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final @Nullable Warehouse warehouse;
  private final @Nullable Inputs inputs;
  private final Map<String, String> absent = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> viewsRead = new LinkedHashSet<>();
  private String database = Warehouse.DEFAULT;

  /** A catalog with no warehouse. */
  public Catalog() {
    this.warehouse = null;
    this.inputs = null;
  }

  public Catalog(Warehouse warehouse, Inputs inputs) {
    this.warehouse = warehouse;
    this.inputs = inputs;
  }

  /**
   * Names a table or a view for this run. The supplier is asked once for each statement that uses
   * it.
   */
  public void put(String name, Supplier<Relation> relation) {
    own.put(name, relation);
  }

  public void remove(String name) {
    own.remove(name);
  }

  /** Says what to tell someone who uses a name that is not there. */
  public void explainAbsence(String name, String advice) {
    absent.put(name, advice);
  }

  /** What follows the words that there is no table of this name. */
  public String hint(String name) {
    return absent.containsKey(name)
        ? "; " + absent.get(name)
        : Spelling.suggestion(name, visible(database).keySet(), "");
  }

  public Map<String, Supplier<Relation>> own() {
    return Collections.unmodifiableMap(own);
  }

  public Optional<Warehouse> warehouse() {
    return Optional.ofNullable(warehouse);
  }

  /** The one in which a bare name is looked up. */
  public String database() {
    return database;
  }

  public void use(String name) {
    database = name.toLowerCase(Locale.ROOT);
  }

  public List<String> databases() {
    return warehouse == null ? List.of() : Uncheck.get(warehouse::databases);
  }

  /** What a database has saved. */
  public Map<String, Supplier<Relation>> saved(String in) {
    Map<String, Supplier<Relation>> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    warehouse()
        .ifPresent(home ->
            Uncheck.get(() -> home.list(in))
                .forEach((name, thing) ->
                    all.put(
                        name,
                        () ->
                            thing == Statement.Thing.VIEW
                                ? view(home, in, name)
                                : new FileTable(
                                    Uncheck.get(() -> home.whole(in, name)),
                                    null,
                                    requireNonNull(inputs)))));
    return all;
  }

  private Relation view(Warehouse home, String in, String name) {
    String sql = Uncheck.get(() -> home.view(in, name));
    if (viewsRead.add(sql)
        && StoredSql.getVersion(sql) == SqlVersion.V1
        && StoredSql.isVersionSensitive(sql)) {
      requireNonNull(inputs)
          .tell(
              List.of(
                  "the view "
                      + in
                      + "."
                      + name
                      + " keeps the rules of SQL version 1, in which // starts a comment and joins differ from DuckDB's; CREATE OR REPLACE VIEW applies the current rules"));
    }
    return new Relation.Named(sql, in);
  }

  /** The queries of the saved views that have been used. */
  public List<String> viewsRead() {
    return List.copyOf(viewsRead);
  }

  /** All that has a bare name while a database is in use. */
  public Map<String, Supplier<Relation>> visible(String in) {
    Map<String, Supplier<Relation>> all = saved(in);
    all.putAll(own);
    return all;
  }
}
