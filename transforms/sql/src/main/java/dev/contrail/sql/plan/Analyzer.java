package dev.contrail.sql.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.contrail.RefusedException;
import dev.contrail.Spelling;
import dev.contrail.sql.catalog.Catalog;
import dev.contrail.sql.catalog.Relation;
import dev.contrail.sql.function.Functions;
import dev.contrail.sql.syntax.Mistake;
import dev.contrail.sql.syntax.Query;
import dev.contrail.sql.syntax.StoredSql;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.jdbc.CalciteSchema;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.plan.RelOptCluster;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.plan.RelOptTable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.plan.hep.HepPlanner;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.plan.hep.HepProgram;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.RelNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.type.RelDataType;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.rex.RexBuilder;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.runtime.CalciteContextException;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.schema.Schema;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.schema.Table;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.schema.TranslatableTable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.schema.impl.AbstractTable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.tools.RelBuilder;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Checks one statement's query against a catalog, and gives it as Calcite's relational operators,
 * with no view, subquery or hop left.
 */
final class Analyzer {
  /**
   * Calcite's simplifier knows other rules for casts and overflow than ours, and merging would move
   * a subquery from the row that it refers to.
   */
  static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          RelBuilder.Config.DEFAULT
              .withSimplify(false)
              .withSimplifyValues(false)
              .withBloat(-1)
              .withPruneInputOfAggregate(false)
              .withAggregateUnique(true));

  private static final Pattern MISSING =
      Pattern.compile(
          "(Column|Object|Table|Unknown identifier|Unknown field) '(.*?)'( not found( in any table| in table '.*'| within '(.*)')?)?.*");

  static {
    // It asserts that a subquery refers to one outer table, but converts one that refers to
    // several,
    // as to a FULL JOIN's merged column. Such a query must not depend on the -ea flag.
    Class<?> converter = SqlToRelConverter.class;
    converter.getClassLoader().setClassAssertionStatus(converter.getName(), false);
  }

  private final Catalog catalog;
  private final Functions functions;
  private final Expressions expressions;
  private final Types types = new Types();
  private final RelOptCluster cluster =
      RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));
  private final Map<List<String>, Entry> entries = new HashMap<>();
  private final Set<String> columnsSeen = new LinkedHashSet<>();

  Analyzer(Catalog catalog, Functions functions, Expressions expressions) {
    this.catalog = catalog;
    this.functions = functions;
    this.expressions = expressions;
    cluster.setMetadataQuerySupplier(() -> NoMetadata.INSTANCE);
  }

  /** A query in which bare names are those of this database. */
  RelNode analyze(Query query, String database) {
    Properties properties = new Properties();
    properties.setProperty(CalciteConnectionProperty.CASE_SENSITIVE.camelName(), "false");
    CalciteCatalogReader tables =
        new CalciteCatalogReader(
            CalciteSchema.createRootSchema(false, false, "", new Names(database, true)),
            List.of(),
            types,
            new CalciteConnectionConfigImpl(properties));
    Validator validator =
        new Validator(tables, types, query.version(), expressions.operator("coalesce"));
    try {

      SqlNode checked =
          validator.validate(requireNonNull(query.node().accept(new Binder(functions))));
      SqlToRelConverter.Config config =
          SqlToRelConverter.config()
              .withExpand(false)
              .withInSubQueryThreshold(Integer.MAX_VALUE)
              .withRemoveSortInSubQuery(false)
              .withRelBuilderFactory(BUILDERS)
              .withRelBuilderConfigTransform(
                  own -> own.withSimplify(false).withBloat(-1).withPushJoinCondition(false));
      RelNode rel =
          new SqlToRelConverter(
                  null, validator, tables, cluster, StandardConvertletTable.INSTANCE, config)
              .convertQuery(checked, false, true)
              .project(true);
      RelBuilder builder = BUILDERS.create(cluster, null);
      builder.push(Subqueries.remove(rel, builder).accept(new TimeWindows(builder, expressions)));
      return builder
          .projectNamed(
              builder.fields(),
              ColumnNames.uniqueNames(validator.getValidatedNodeType(checked).getFieldNames()),
              true)
          .build();
    } catch (Mistake e) {
      throw e.in(query.script());
    } catch (CalciteContextException e) {
      throw new Mistake(
              new SqlParserPos(e.getPosLine(), e.getPosColumn()),
              explain(String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()), query))
          .in(query.script());
    }
  }

  /** Calcite's message, in our words where a name is missing. */
  private String explain(String message, Query query) {
    Matcher missing = MISSING.matcher(message);
    if (!missing.matches() || (missing.group(3) == null && !message.startsWith("Unknown"))) {
      return message;
    }
    String name = missing.group(2);
    if (missing.group(1).equals("Object")) {
      return "there is no table "
          + (missing.group(5) == null
              ? name + catalog.hint(name)
              : name + " in " + missing.group(5));
    }
    Set<String> near =
        new LinkedHashSet<>(missing.group(1).equals("Table") ? Set.of() : columnsSeen);
    near.addAll(ColumnNames.aliases(query.node()));
    if (near.removeIf(name::equalsIgnoreCase)) {
      return name + " is not known in this part of the query";
    }
    return "there is no "
        + (missing.group(1).equals("Table") ? "table or alias " : "column ")
        + name
        + Spelling.suggestion(name, near, "")
        + (query.source().contains('"' + name + '"') ? " (a text stands in single quotes)" : "");
  }

  /** The table that a scan reads. */
  static Relation.Stored table(LogicalTableScan scan) {
    return (Relation.Stored) scan.getTable().unwrapOrThrow(Entry.class).relation();
  }

  private final class Names extends AbstractSchema {
    private final String database;
    private final boolean bare;

    Names(String database, boolean bare) {
      this.database = database;
      this.bare = bare;
    }

    @Override
    protected Map<String, Table> getTableMap() {
      Map<String, Table> tables = new HashMap<>();
      (bare ? catalog.visible(database) : catalog.saved(database))
          .forEach((name, relation) ->
              tables.put(
                  name,
                  entries.computeIfAbsent(
                      List.of(bare && catalog.own().containsKey(name) ? "" : database, name),
                      key -> new Entry(name, relation))));
      return tables;
    }

    @Override
    protected Map<String, Schema> getSubSchemaMap() {
      Map<String, Schema> schemas = new HashMap<>();
      (bare ? catalog.databases() : List.<String>of())
          .forEach(name -> schemas.put(name, new Names(name, false)));
      return schemas;
    }
  }

  /** A name of the catalog, which is opened when it is first used. */
  private final class Entry extends AbstractTable implements TranslatableTable {
    private final String name;
    private final Supplier<Relation> source;
    private @Nullable Relation relation;
    private @Nullable RelNode view;
    private boolean expanding;

    Entry(String name, Supplier<Relation> source) {
      this.name = name;
      this.source = source;
    }

    Relation relation() {
      if (relation == null) {
        relation = source.get();
      }
      return relation;
    }

    private RelNode view(Relation.Named named) {
      if (view == null) {
        if (expanding) {
          throw new RefusedException("the view " + name + " is made of itself");
        }
        expanding = true;
        try {
          view = analyze(StoredSql.parseQuery(named.sql()), named.database());
        } catch (RefusedException e) {
          throw new RefusedException("in the view " + name + ", " + e.getMessage(), e);
        }
      }
      return view;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
      RelDataType row =
          relation() instanceof Relation.Named named
              ? view(named).getRowType()
              : Types.row(ColumnNames.unique(((Relation.Stored) relation()).columns()), factory);
      columnsSeen.addAll(row.getFieldNames());
      return row;
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
      return relation() instanceof Relation.Named named
          ? view(named)
          : LogicalTableScan.create(cluster, table, List.of());
    }
  }
}
