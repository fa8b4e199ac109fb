package dev.contrail.acceptance;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Makes queries of the tables t and u that mean the same in DuckDB, and have only one right answer.
 */
final class QueryGenerator {
  private final Random random;
  private int aliases;

  QueryGenerator(long seed) {
    this.random = new Random(seed);
  }

  String next() {
    return one(
        this::plain, this::grouped, this::grouped, this::analytic, this::analytic, this::set);
  }

  /** A query with USING or NATURAL joins that uses the merged column k in every clause. */
  String generateUsingQuery() {
    List<String> tables = new ArrayList<>();
    String from = generateUsingJoins(tables);
    String ids = tables.stream().map(table -> table + ".id" + table).collect(joining(", "));
    String subquery =
        "(select count(*) from (select n as m from u) where m " + any("=", "<") + " k)";
    String where =
        any(
            "",
            " where k > 2",
            " where k is null",
            " where " + subquery + " > 3",
            " where k in (select n from u)");
    // A grouped subquery cannot refer to the merged column of a FULL JOIN.
    String groupValue = from.contains("full") ? "k + 1" : any("k + 1", subquery);
    return one(
        () -> "select *" + from + where + " order by k" + direction() + ", " + ids,
        () -> "select " + column(tables, "*", "k") + ", k // 2, " + subquery + from + where,
        () ->
            "select distinct "
                + any("k", column(tables, "k"))
                + from
                + where
                + " order by k"
                + direction(),
        () ->
            "select k, %s, count(%s), sum(k)%s group by %s%s"
                .formatted(
                    groupValue,
                    column(tables, "k"),
                    from + where,
                    any("k", "k, " + column(tables, "k")),
                    any(
                        "",
                        " having k <> 3",
                        " having max(k) > 1",
                        " having " + groupValue + " > 2")),
        () ->
            "select -k as k, count(*)"
                + from
                + where
                + any(" group by k", " group by rollup (k)", " group by 1"),
        () ->
            "select %s, sum(k) over (partition by k), rank() over w%s window w as (order by k%s)%s"
                .formatted(
                    ids,
                    from + where,
                    direction(),
                    any(
                        "",
                        " qualify row_number() over (partition by k order by " + ids + ") <= 2")));
  }

  /**
   * A FROM clause of tables that have only k, or k and s, in common. Adds their aliases to {@code
   * tables}.
   */
  private String generateUsingJoins(List<String> tables) {
    String keys = any("k", "k", "k, s");
    StringBuilder from = new StringBuilder(any(" from ", " from ", " from (values (1)) v(w), "));
    for (int count = 2 + random.nextInt(3); count > 0; count--) {
      String alias = "r" + aliases++;
      String table =
          "(select id as id%s, %s from %s where id %% 4 = %d and id < 40) %s"
              .formatted(alias, keys, any("t", "u"), random.nextInt(4), alias);
      String join = any("join ", "left join ", "right join ", "full join ") + table;
      from.append(
          tables.isEmpty() ? table : any(" natural " + join, " " + join + " using (" + keys + ")"));
      tables.add(alias);
    }
    return from.toString();
  }

  @SafeVarargs
  private String one(Supplier<String>... choices) {
    return choices[random.nextInt(choices.length)].get();
  }

  private String any(String... words) {
    return words[random.nextInt(words.length)];
  }

  private String column(List<String> tables, String... names) {
    return tables.get(random.nextInt(tables.size())) + "." + any(names);
  }

  private String number(List<String> tables, int depth) {
    Supplier<String> part = () -> number(tables, depth - 1);
    return depth <= 0 || random.nextInt(3) == 0
        ? column(tables, "k", "n", "x")
        : one(
            () ->
                "("
                    + part.get()
                    + any(" + ", " - ", " * ")
                    + one(part, () -> any("1", "2", "0.5", "0"))
                    + ")",
            () -> any("abs", "floor", "-") + "(" + part.get() + ")",
            () ->
                any("coalesce", "nullif", "greatest") + "(" + part.get() + ", " + part.get() + ")",
            () -> "length(" + text(tables) + ")",
            () ->
                "case when "
                    + condition(tables, depth - 1)
                    + " then "
                    + part.get()
                    + any("", " else 3")
                    + " end");
  }

  private String text(List<String> tables) {
    return any("%s", "%s", "upper(%s)", "trim(%s)", "coalesce(%s, 'b')", "left(%s, 1)")
        .formatted(column(tables, "s"));
  }

  private String comparison() {
    return any(" = ", " = ", " <> ", " < ", " >= ");
  }

  private String condition(List<String> tables, int depth) {
    Supplier<String> part = () -> condition(tables, depth - 1);
    Supplier<String> number = () -> number(tables, depth - 1);
    return "("
        + (depth > 0 && random.nextInt(3) == 0
            ? one(
                () -> part.get() + any(" and ", " or ") + part.get(),
                () -> "not " + part.get(),
                () -> part.get() + any(" is true", " is not false", " is null"))
            : one(
                () -> number.get() + comparison() + one(number, () -> any("0", "2", "-1.5")),
                () ->
                    number.get()
                        + any(
                            " is null",
                            " is not null",
                            " in (1, 2, 4)",
                            " not in (0, 3)",
                            " not in (1, null)",
                            " between -2 and 3"),
                () ->
                    number.get()
                        + any(" is distinct from ", " is not distinct from ")
                        + number.get(),
                () ->
                    text(tables)
                        + one(
                            () -> comparison() + text(tables),
                            () -> any(" like 'a%'", " not like '%b%'"))))
        + ")";
  }

  /** A condition, or with {@code value} a number, that is drawn from other rows. */
  private String subquery(List<String> outer, boolean value) {
    List<String> own = List.of("s" + aliases++);
    List<String> both = List.of(own.getFirst(), outer.get(random.nextInt(outer.size())));
    String equal = column(own, "k", "n") + " = " + column(both.subList(1, 2), "k", "n");
    String rest =
        " from "
            + any("t ", "u ")
            + own.getFirst()
            + " where "
            + one(
                () -> condition(own, 1),
                () -> equal,
                () -> equal + " and " + condition(both, 1),
                () -> condition(both, 1))
            + ")";
    Supplier<String> scalar = () -> "(select " + aggregate(own) + rest;
    return value
        ? scalar.get()
        : one(
            () -> any("", "not ") + "exists (select 1" + rest,
            () ->
                number(outer, 1)
                    + any(" in ", " not in ", " > any ", " <= all ")
                    + "(select "
                    + number(own, 1)
                    + rest,
            () -> number(outer, 1) + comparison() + scalar.get());
  }

  private String aggregate(List<String> tables) {
    return one(
        () -> "count(*)",
        () ->
            any("count(", "count(distinct ", "sum(", "sum(distinct ", "min(", "max(")
                + number(tables, 1)
                + ")");
  }

  /** A FROM and a WHERE, whose tables it adds to a list. */
  private String source(List<String> tables) {
    StringBuilder from = new StringBuilder(" from ");
    for (int count = 1 + random.nextInt(5) / 2; count > 0; count--) {
      List<String> before = List.copyOf(tables);
      List<String> own = List.of("r" + aliases++);
      tables.addAll(own);
      String table =
          before.isEmpty()
              ? any("t", "u")
              : any(
                  "u",
                  "(select * from t where id < 30)",
                  "(select min(id) as id, k, count(*) as n, max(x) as x, 'a' as s from t group by k)");
      from.append(
              before.isEmpty() ? "" : any(" join ", " left join ", " right join ", " full join "))
          .append(table)
          .append(' ')
          .append(own.getFirst());
      if (!before.isEmpty()) {
        from.append(" on ")
            .append(column(before, "k", "n", "x"))
            .append(" = ")
            .append(column(own, "k", "n", "x"))
            .append(random.nextBoolean() ? "" : " and " + condition(tables, 1));
      }
    }
    return from
        + one(
            () -> "",
            () -> " where " + condition(tables, 2),
            () ->
                " where " + subquery(tables, false) + any(" and ", " or ") + condition(tables, 1));
  }

  private String plain() {
    List<String> tables = new ArrayList<>();
    String source = source(tables);
    return "select "
        + any("", "distinct ")
        + number(tables, 2)
        + " as a, "
        + one(() -> condition(tables, 2), () -> subquery(tables, random.nextBoolean()))
        + " as b, "
        + text(tables)
        + " as c"
        + source
        + one(
            () -> "",
            () ->
                " order by a"
                    + direction()
                    + ", b"
                    + direction()
                    + ", c"
                    + direction()
                    + any("", " limit 9", " limit 9 offset 4"));
  }

  private String direction() {
    return any("", " desc") + any("", "", " nulls first", " nulls last");
  }

  private String grouped() {
    List<String> tables = new ArrayList<>();
    String source = source(tables);
    String keys = column(tables, "k", "x") + ", " + text(tables);
    String measures =
        aggregate(tables)
            + ", "
            + aggregate(tables)
            + " filter (where "
            + condition(tables, 1)
            + "), avg("
            + number(tables, 1)
            + ")";
    return one(
        () -> "select " + measures + source,
        () ->
            "select "
                + keys
                + ", "
                + measures
                + source
                + " group by "
                + any("%s", "%s", "rollup (%s)").formatted(keys)
                + one(() -> "", () -> " having " + aggregate(tables) + comparison() + "2"));
  }

  private String analytic() {
    List<String> tables = new ArrayList<>();
    String source = source(tables);
    String ids = tables.stream().map(table -> table + ".id").collect(joining(", "));
    Supplier<String> start =
        () ->
            " over ("
                + one(() -> "", () -> "partition by " + column(tables, "k", "s"))
                + " order by "
                + number(tables, 1)
                + direction();
    Supplier<String> sum =
        () -> any("sum", "min", "max", "avg", "count") + "(" + number(tables, 1) + ")";
    Supplier<String> call =
        () ->
            one(
                () -> any("rank()", "dense_rank()", "percent_rank()") + start.get() + ")",
                () -> sum.get() + start.get() + any("", " range" + frame()) + ")",
                () ->
                    one(sum, () -> any("first_value(", "last_value(") + text(tables) + ")")
                        + start.get()
                        + ", "
                        + ids
                        + " rows"
                        + frame()
                        + ")",
                () ->
                    one(
                            () -> "row_number()",
                            () ->
                                any("lead(", "lag(")
                                    + number(tables, 1)
                                    + any(")", ", 2)", ", 1, 0)"))
                        + start.get()
                        + ", "
                        + ids
                        + ")");
    return "select " + ids + ", " + call.get() + ", " + call.get() + source;
  }

  private String frame() {
    return " between "
        + any(
            "unbounded preceding and current row",
            "2 preceding and current row",
            "3 preceding and 1 preceding",
            "1 preceding and 2 following",
            "current row and unbounded following",
            "1 following and 3 following");
  }

  private String set() {
    Supplier<String> side =
        () -> {
          List<String> tables = new ArrayList<>();
          String source = source(tables);
          return "select " + number(tables, 1) + ", " + text(tables) + source;
        };
    return side.get() + any(" union ", " intersect ", " except ") + any("", "all ") + side.get();
  }
}
