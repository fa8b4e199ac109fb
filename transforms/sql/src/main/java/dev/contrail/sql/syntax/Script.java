package dev.contrail.sql.syntax;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.contrail.RefusedException;
import dev.contrail.io.format.Format;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.JsonValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.Token;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Parses the statements of a text. Beam SQL has no grammar for views or for saved tables, so the
 * words around a query are read here.
 */
public final class Script {
  private final Tokens in;

  private Script(Tokens in) {
    this.in = in;
  }

  /**
   * All the statements, so that none runs if one has a fault of syntax.
   *
   * @throws RefusedException for the first such fault
   */
  public static List<Statement> parse(String text) {
    return parse(text, SqlVersion.V2);
  }

  public static List<Statement> parse(String given, SqlVersion version) {
    String text = given.replaceFirst("^\uFEFF", "");
    try {
      List<Token> tokens =
          version == SqlVersion.V1 ? BeamLexer.tokenize(text) : Lexer.tokenize(text);
      List<Statement> statements = new ArrayList<>();
      for (int from = 0, at = 0; at < tokens.size(); at++) {
        if (tokens.get(at).kind == BeamSqlParserImplConstants.SEMICOLON
            || at == tokens.size() - 1) {
          if (at > from) {
            statements.add(
                new Script(new Tokens(text, tokens.subList(from, at + 1), version)).whole());
          }
          from = at + 1;
        }
      }
      return statements;
    } catch (Mistake e) {
      throw e.in(text);
    } catch (StackOverflowError e) {
      throw new RefusedException("the query is nested too deeply", e);
    }
  }

  /** The one query of a text. */
  public static Query query(String text) {
    return query(text, SqlVersion.V2);
  }

  static Query query(String text, SqlVersion version) {
    List<Statement> statements = parse(text, version);
    if (statements.size() == 1 && statements.getFirst() instanceof Statement.Select select) {
      return select.query();
    }
    throw new RefusedException("expected one query, but found: " + text);
  }

  /** Whether a text has nothing, or ends with a semicolon that is in no quote or comment. */
  public static boolean isComplete(String text) {
    List<Lexeme> lexemes =
        Lexeme.scanText(text).stream().filter(lexeme -> !lexeme.isIgnored()).toList();
    return lexemes.isEmpty() || lexemes.getLast().text().equals(";");
  }

  private Statement whole() {
    Statement statement = statement();
    if (!in.isOver()) {
      throw in.unexpected("the end of the statement");
    }
    return statement;
  }

  private Statement statement() {
    for (String word :
        List.of(
            "update", "delete", "merge", "alter", "truncate", "set", "explain", "copy", "pragma")) {
      refuse(word);
    }
    if (in.take("create")) {
      return create();
    }
    if (in.take("insert")) {
      return insert();
    }
    if (in.take("drop")) {
      Statement.Thing thing = thing("");
      boolean mayLack = in.take("if exists");
      return new Statement.Drop(thing, name(), mayLack, !in.take("restrict") && in.take("cascade"));
    }
    if (in.take("use database", "use schema", "use")) {
      return new Statement.Use(name());
    }
    if (in.take("show")) {
      return new Statement.Show(thing("s"), in.take("in", "from") ? name() : null);
    }
    if (in.take("describe", "desc")) {
      in.take("table");
      return in.seesQuery()
          ? new Statement.Describe(null, in.query())
          : new Statement.Describe(name(), null);
    }
    return new Statement.Select(in.query());
  }

  private void refuse(String words) {
    if (in.sees(words)) {
      throw new Mistake(in.place(), words.toUpperCase(Locale.ROOT) + " is not supported");
    }
  }

  private Statement.Thing thing(String ending) {
    for (Statement.Thing thing : Statement.Thing.values()) {
      if (in.take(thing.name().toLowerCase(Locale.ROOT) + ending)
          || (thing == Statement.Thing.DATABASE && in.take("schema" + ending))) {
        return thing;
      }
    }
    throw in.unexpected(
        Stream.of(Statement.Thing.values())
            .map(thing -> thing + ending.toUpperCase(Locale.ROOT))
            .collect(joining(" or ")));
  }

  private Statement.Name name() {
    SqlParserPos place = in.place();
    String first = in.word("a name");
    return in.take(".")
        ? new Statement.Name(first, in.word("a name"), place)
        : new Statement.Name(null, first, place);
  }

  private Statement create() {
    boolean replace = in.take("or replace");
    boolean temporary = in.take("temp", "temporary");
    boolean external = in.take("external");
    in.take("aggregate");
    Statement.Thing thing = thing("");
    Statement.IfExists ifExists =
        in.take("if not exists")
            ? Statement.IfExists.KEEP
            : replace ? Statement.IfExists.REPLACE : Statement.IfExists.REFUSE;
    Statement.Name name = name();
    return switch (thing) {
      case DATABASE -> new Statement.CreateDatabase(name, ifExists);
      case FUNCTION -> {
        String className = in.take("as") ? in.word("the name of a class") : null;
        in.expect("using jar");
        yield new Statement.CreateFunction(name, className, in.word("a path"));
      }
      case VIEW -> {
        in.expect("as");
        yield new Statement.CreateView(name, ifExists, temporary, in.query());
      }
      case TABLE -> table(name, ifExists, external, temporary);
    };
  }

  private Statement table(
      Statement.Name name, Statement.IfExists ifExists, boolean external, boolean temporary) {
    Set<String> notNull = new HashSet<>();
    List<Column> columns = in.sees("(") ? columns(notNull) : List.of();
    Format format = null;
    String location = null;
    Map<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    SqlParserPos start = in.place();
    while (!in.isOver() && !in.sees("as")) {
      refuse("partitioned by");
      if (in.take("type", "using", "stored as")) {
        format = format(in.place(), in.word("a format"));
      } else if (in.take("location")) {
        location = in.word("a path");
      } else if (in.take("comment")) {
        in.word("a comment");
      } else if (in.take("tblproperties", "options")) {
        properties(properties);
      } else {
        throw in.unexpected(external ? "TYPE, LOCATION or TBLPROPERTIES" : "STORED AS or AS");
      }
    }
    format = properties.containsKey("format") ? format(start, properties.remove("format")) : format;
    location = properties.containsKey("path") ? properties.remove("path") : location;
    String header = properties.remove("header");
    if (!properties.isEmpty() || (header != null && !header.matches("(?i)true|false"))) {
      throw new Mistake(
          start,
          "the properties that are supported are format, path, and header with true or false, but not "
              + (properties.isEmpty() ? header : properties.keySet()));
    }
    if (external || location != null) {
      if (location == null) {
        throw in.unexpected("LOCATION");
      }
      return new Statement.CreateExternal(
          name,
          ifExists,
          columns,
          notNull,
          format,
          location,
          header == null ? null : Boolean.valueOf(header));
    }
    if (temporary || (format != null && format != Format.PARQUET && format != Format.ORC)) {
      throw new Mistake(
          name.place(),
          temporary
              ? "a temporary table is not supported; create a temporary view"
              : "the warehouse saves a table as PARQUET or ORC; CREATE EXTERNAL TABLE takes any format");
    }
    if (!notNull.isEmpty()) {
      throw new Mistake(name.place(), "NOT NULL is not supported in the warehouse");
    }
    if (columns.isEmpty()) {
      in.expect("as");
    }
    return new Statement.CreateTable(
        name,
        ifExists,
        columns,
        requireNonNullElse(format, Format.PARQUET),
        columns.isEmpty() || in.take("as") ? in.query() : null);
  }

  private static Format format(SqlParserPos place, String name) {
    return name.matches("(?i)text(file)?")
        ? Format.CSV
        : Format.ofName("." + name)
            .orElseThrow(() ->
                new Mistake(
                    place,
                    "the format "
                        + name
                        + " is not supported; there are csv, jsonl, parquet, orc and arrow"));
  }

  /** Pairs in parentheses, or as in Beam SQL a JSON object in quotes. */
  private void properties(Map<String, String> properties) {
    if (in.take("(")) {
      do {
        String key = in.word("a property");
        in.take("=");
        properties.put(key, in.word("its value"));
      } while (in.take(","));
      in.expect(")");
      return;
    }
    SqlParserPos place = in.place();
    try (JsonParser json = JsonValues.JSON.createParser(in.word("properties"))) {
      boolean flat = json.nextToken() == JsonToken.START_OBJECT;
      for (String key; flat && (key = json.nextFieldName()) != null; ) {
        flat = json.nextToken().isScalarValue();
        properties.put(key, json.getText());
      }
      if (!flat) {
        throw new IOException("no object of plain values");
      }
    } catch (IOException _) {
      throw new Mistake(place, "expected a JSON object such as '{\"header\": true}'");
    }
  }

  private List<Column> columns(Set<String> notNull) {
    List<Column> columns = new ArrayList<>();
    in.expect("(");
    do {
      SqlParserPos place = in.place();
      Column column = new Column(in.word("the name of a column"), type());
      if (Column.find(columns, column.name()).isPresent()) {
        throw new Mistake(place, "there are two columns named " + column.name());
      }
      columns.add(column);
      if (in.take("not null")) {
        notNull.add(column.name());
      }
      if (in.take("comment")) {
        in.word("a comment");
      }
    } while (in.take(","));
    in.expect(")");
    return columns;
  }

  private ColumnType type() {
    SqlParserPos place = in.place();
    String name = in.word("a type");
    in.take("precision");
    List<Integer> digits = new ArrayList<>();
    if (in.take("(")) {
      do {
        String number = in.word("a number");
        digits.add(number.matches("\\d{1,9}") ? Integer.parseInt(number) : -1);
      } while (in.take(","));
      in.expect(")");
    }
    String full = in.take("with time zone", "with local time zone") ? name + "tz" : name;
    return Mistake.at(place, () -> Dialect.type(full, digits));
  }

  private Statement insert() {
    boolean overwrite = in.take("overwrite");
    if (!in.take("into") && !overwrite) {
      throw in.unexpected("INTO or OVERWRITE");
    }
    in.take("table");
    Statement.Name name = name();
    List<String> columns = new ArrayList<>();
    if (!in.seesQuery() && in.take("(")) {
      do {
        columns.add(in.word("the name of a column"));
      } while (in.take(","));
      in.expect(")");
    }
    return new Statement.Insert(name, overwrite, columns, in.query());
  }
}
