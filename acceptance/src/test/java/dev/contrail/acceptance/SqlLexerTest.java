package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.contrail.sql.syntax.Script;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every token has DuckDB's meaning or is refused. {@code -Dcontrail.queries=N} and {@code
 * -Dcontrail.seed=N} change the generated token sequences.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SqlLexerTest {
  private static final String FROM =
      "\nfrom (values (7, 'a', true, cast(null as boolean))) t(e, b, x, unknown)";

  // Both have one list each for numbers, strings and booleans.
  private static final List<List<String>> OPERANDS =
      List.of(
          splitChoices("e,\"e\",t.e,2,-3,+5,1_000,1e1,1.5,.5,4.,(9),007"),
          splitChoices("b,'a','a''b','\\',E'\\'',e'\\t',$$a;'$$,$q$--$q$,N'/*','a'\n'b'"),
          splitChoices("x,true,false,unknown,(e > 2),not x,e in (7),b like 'a'"));
  private static final List<List<String>> OPERATORS =
      List.of(
          splitChoices("+,-,*,/,//,//,%"),
          splitChoices("||,||,=,<"),
          splitChoices("=,==,<>,!=,<=, and , or , is distinct from , is null = "));
  private static final List<String> SEPARATORS =
      splitChoices(",,, , ,\n,\r,\u00A0,/**/,/***/,/*+ e */,/* /* ' */ -- */,-- ';\n");
  private static final List<String> FRAGMENTS =
      splitChoices(
          "#,^,**,<<,>>,&,|,~,~~,!,@,->,::,:,?,$,$$,$1,',\",\\,/*,*/,--,/,-,0x1F,_,_0,e,.,[1],U&,'c',"
              + " isnull, notnull,\u2019,\u2212,\u3000,\u2028");

  @AutoClose private final Connection duckdb;

  SqlLexerTest() throws SQLException {
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @Test
  void aDoubleSlashIsIntegerDivision() {
    Run run =
        Run.sql(
            "select count(*) as n from t where 5 = dep_time // 100",
            "--table=t=" + Cases.getPath("clock-times.csv"));
    assertThat(run.lines(), contains("n", "2"));
  }

  @Test
  void integerDivisionByZeroIsNullLikeAnyDivision() {
    assertThat(
        Run.sql("select 7 // 2, 7 // 0 as a, 7.5 // 0 as b").lines(),
        contains("7 // 2,a,b", "3,,"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "7 // 2, -7 // 2, 7 // -2, -7 // -2, 7.5 // 2, 7e0 // 2, 7 // 2.0, 7 // 2., null // 2",
        "2 * 7 // 2, 7 // 2 * 2, 1 + 7 // 2, 8 / 2 // 3, 9 % 5 // 2, 99 // 7 // 2, 99 // (7 // 2)",
        "cast(9007199254740993 // 1 as varchar), cast(7 // 2 as varchar), cast(8.0 // 2 as varchar)",
        "1 /* a /* b */ + 1 -- */ + 2, 1 /***/ + 2 /* c */, 2*/*+ hint */3, 1 -- c\r+ 2",
        "1_000, 1_000.5_5, 1e1_0, 1.e2, .5, 5., 1 == 1, 1<>-1",
        "E'a\\nb\\x41\\101\\\\\\'''', $$a;'b$$, $x$ $$ $x$, N'a', 'a\\', 'a' -- c\n'b'",
        "1\u00A0+\u20032\u3000, '\u00A0', 1 as 'a;b', 2 as \"a\nb\", 3 as 한",
        "unknown is unknown, not unknown, x is not unknown"
      })
  void supportedTokensGiveTheValuesOfDuckDb(String expressions, @TempDir Path directory)
      throws SQLException {
    String query = "select " + expressions + FROM;
    Path result = directory.resolve("result.parquet");
    Run.sql(query, "--output=" + result).succeeded();
    assertThat(queryValues("from '" + result + "'"), is(queryValues(query)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#", "^", "**", "<<", ">>", "&", "|", "~", "~~", "!", "@", "->", "->>", "<=>", "::", "///"
      })
  void anUnsupportedOperatorIsNamed(String operator) {
    Run.sql("select 1 " + operator + " 2")
        .refused("column 10: the operator " + operator + " is not supported");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "0x1F|the number 0x1F",
        "1.e|the number 1.e",
        "1a|the number 1a",
        "$1|the character $",
        "‘a’|U+2018",
        "5 −3|U+2212",
        "[e]|[ is not expected",
        "?|parameters are not supported",
        "1 /* /* */|this comment is not closed",
        "$$a|this quote is not closed",
        "E'\\d'|the escape \\d",
        "'a' /**/ 'b'|adjacent string literals",
        "b'01'|before the string '01'",
        "e isnull|ISNULL is not supported",
        "x'61' = b|no cast from text to bytes",
        "x is distinct from x = unknown|= after IS DISTINCT FROM",
        "-9223372036854775808 // -1|overflow"
      })
  void anUnsupportedTokenIsNamed(String expression, String message) {
    Run.sql("select " + expression + FROM).refused(message);
  }

  @Test
  void onlyASemicolonOutsideQuotesAndCommentsEndsAStatement() {
    assertThat(
        Run.sql("select 8 // 2 as a; select $$;$$ as b /* /* */ ; */; -- ;\nselect E'\\';' as c")
            .lines(),
        contains("a", "4", "b", ";", "c", "';"));
    for (String text : List.of("select 8 // 2;", "select 1 # 2;", "select 1; -- c", "/* c */")) {
      assertThat(text, Script.isComplete(text));
    }
    for (String text :
        List.of("select $$;", "select E'\\';", "select 1 /* /* */ ;", "select 1 -- ;")) {
      assertThat(text, !Script.isComplete(text));
    }
  }

  @Test
  void generatedTokenSequencesGiveTheValueOfDuckDbOrAreRefused(@TempDir Path directory)
      throws SQLException {
    Random random = new Random(Long.getLong("contrail.seed", 1));
    int queryCount = Integer.getInteger("contrail.queries", 200);
    int answerCount = 0;
    for (int index = 0; index < queryCount; index++) {
      String query = "select " + generateExpression(random) + FROM;
      List<Object> expected;
      try {
        expected = queryValues(query);
      } catch (SQLException _) {
        // DuckDB has no answer to differ from.
        continue;
      }
      Path result = directory.resolve(index + ".parquet");
      Run run = Run.sql(query, "--output=" + result);
      if (run.exit() == 0) {
        assertThat(query, queryValues("from '" + result + "'"), is(expected));
        answerCount++;
      } else {
        run.refused();
      }
    }
    assertThat(answerCount, greaterThan(queryCount / 4));
  }

  /** An expression of one type, into which an arbitrary fragment may be inserted. */
  private static String generateExpression(Random random) {
    int type = random.nextInt(OPERANDS.size());
    List<String> tokens = new ArrayList<>(List.of(pickElement(OPERANDS.get(type), random)));
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      tokens.add(pickElement(OPERATORS.get(type), random));
      tokens.add(pickElement(OPERANDS.get(type), random));
    }
    if (random.nextInt(3) == 0) {
      tokens.add(random.nextInt(tokens.size() + 1), pickElement(FRAGMENTS, random));
    }
    StringBuilder expression = new StringBuilder();
    tokens.forEach(token -> expression.append(token).append(pickElement(SEPARATORS, random)));
    return expression.toString();
  }

  private static List<String> splitChoices(String choices) {
    return List.of(choices.split(",", -1));
  }

  private static String pickElement(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The first row. Numbers are rounded to floats, so that their types do not matter. */
  private List<Object> queryValues(String query) throws SQLException {
    List<Object> values = new ArrayList<>();
    try (Statement statement = duckdb.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      result.next();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        Object value = result.getObject(column);
        values.add(value instanceof Number number ? (Object) (number.floatValue() + 0f) : value);
      }
    }
    return values;
  }
}
