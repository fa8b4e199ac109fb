package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries give DuckDB's rows. {@code -Dcontrail.queries=N} makes more of the generated ones. */
class SqlOracleTest {
  private static SqlOracle oracle;

  @BeforeAll
  static void load(@TempDir Path folder) throws IOException, SQLException {
    oracle = new SqlOracle(folder);
  }

  @AfterAll
  static void close() throws SQLException {
    oracle.close();
  }

  @ParameterizedTest
  @MethodSource("dev.contrail.acceptance.SqlOracle#queries")
  void aWrittenQuery(String line) throws SQLException {
    oracle.assertAgrees(line, "--splitSize=12000");
  }

  static Stream<String> cookbook() throws IOException {
    return Pattern.compile("(?s)```sql\n(.*?)\n```")
        .matcher(Files.readString(Run.ROOT.resolve("docs/cookbook.md")))
        .results()
        .map(found -> found.group(1));
  }

  @ParameterizedTest
  @MethodSource("cookbook")
  void aQuestionOfTheCookbookHasAnAnswer(String query) throws SQLException {
    oracle.execute("create or replace macro is_delayed(minutes) as minutes > 15");
    assertThat(
        oracle.assertAgrees(
            query
                + " ==> "
                + query
                    .replace(
                        "tumble_start(event_time, interval '10' minute)",
                        "tumble(event_time, interval '10' minute)")
                    .replaceAll("tumble\\((\\w+), (.*?)\\)", "time_bucket($2, $1)")),
        greaterThan(0));
  }

  static Stream<String> generated() {
    return Stream.generate(new QueryGenerator(Long.getLong("contrail.seed", 1))::next)
        .limit(Integer.getInteger("contrail.queries", 100));
  }

  @ParameterizedTest
  @MethodSource("generated")
  void aGeneratedQuery(String query) throws SQLException {
    oracle.assertAgrees(query);
  }

  static Stream<String> generateUsingQueries() {
    return Stream.generate(new QueryGenerator(Long.getLong("contrail.seed", 1))::generateUsingQuery)
        .limit(Integer.getInteger("contrail.queries", 40));
  }

  @ParameterizedTest
  @MethodSource("generateUsingQueries")
  void aGeneratedQueryWithUsingOrNatural(String query) throws SQLException {
    oracle.assertAgrees(query);
  }
}
