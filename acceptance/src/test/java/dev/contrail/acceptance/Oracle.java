package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** DuckDB, for the files that a test has at hand. */
final class Oracle {
  private Oracle() {}

  /** Runs statements, and gives the rows of the last with bars between their values. */
  static List<String> rows(String... statements) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      for (String statement : statements) {
        sql.execute(statement);
      }
      List<String> rows = new ArrayList<>();
      for (ResultSet result = sql.getResultSet(); result != null && result.next(); ) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  /** The name and type of each column of a table or file. */
  static List<String> types(String from) throws SQLException {
    return rows("select column_name, column_type from (describe from " + from + ")");
  }

  /** Asserts that two queries give the same rows, of which there are some. */
  static void assertSameRows(String expected, String actual, String... before) throws SQLException {
    List<String> statements = new ArrayList<>(List.of(before));
    statements.add(
        "with a as (%s), b as (%s) select 'rows' from (from a limit 1) union all select 'lacks ' || x::varchar from (from a except all from b) x union all select 'adds ' || x::varchar from (from b except all from a) x limit 5"
            .formatted(expected, actual));
    assertThat(rows(statements.toArray(String[]::new)), contains("rows"));
  }
}
