package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON Lines as people have it. */
class JsonLinesTest {
  private static final String ROW =
      "{\"date\":\"2019-03-04\",\"carrier\":\"AA\",\"dep_delay\":20}\n";

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"dep_delay\":2e1,\"carrier\":\"aa\",\"DATE\":\"2019-03-04\"}",
        "  { \"date\" : \"3/4/2019\", \"carrier\" : \"\\u0041A\", \"dep_delay\" : \"20.00\" } \r\r\n\n",
        "\uFEFF{\"date\":20190304,\"x\":{\"dep_delay\":[1]},\"carrier\":\"AA\",\"dep_delay\":20,\"air_time\":NaN}\r",
        "{\"date\":\"2019-03-04\",\"Carrier\":\"XX\",\"UniqueCarrier\":\"AA\",\"dep_delay\":20,\"distance\":null}\n"
      })
  void aRowInAnotherFormIsTheSameRow(String row) throws IOException {
    Run.onText(scratch, ROW + row)
        .hasResultsOf(
            Run.onText(scratch, "date,carrier,dep_delay\n" + "2019-03-04,AA,20\n".repeat(2)));
  }

  @Test
  void aKeyThatComesLateIsStillAColumn() throws IOException {
    Run run =
        Run.onText(
            scratch,
            ROW.repeat(5_000) + "{\"carrier\":\"DL\",\"tail_num\":\"N1\"}\n" + ROW,
            "--splitSize=9000");
    assertThat(
        run.rows("by_aircraft", "tail_number", "flights", "dep_delay_max"),
        contains("|5001|20", "N1|1|"));
    assertThat(run.err(), containsString("by_origin is left out"));
    Run.onText(scratch, ROW, "--origin=DEN").refused("have no origin");
  }

  @Test
  void aMalformedLineCostsNoOther() throws IOException {
    List<String> bad =
        List.of(
            "{\"date\":\"2019-03",
            "{\"date\":",
            "[1]",
            ROW.strip() + ROW.strip(),
            "{\"dep_delay\":1,\"DEP_DELAY\":2}",
            "{\"other\":1}",
            "{\"dep_delay\":1,}");
    Run run =
        Run.onText(scratch, bad.stream().map(line -> line + "\n" + ROW + ROW).collect(joining()));
    assertThat(run.counts(), contains("21|14|7|0|0"));
    assertThat(run.rows("rejected", "text"), is(bad));
    assertThat(
        run.rows("rejected", "line", "reason"),
        contains(
            is("1|malformed JSON: it ends too early"),
            startsWith("4|malformed JSON"),
            is("7|not a JSON object"),
            is("10|more than one JSON value"),
            is("13|two keys named dep_delay"),
            is("16|no value can be read"),
            startsWith("19|malformed JSON")));
  }

  @Test
  void aValueThatCannotBeReadCostsOnlyItself() throws IOException {
    String text =
        ROW + "{\"carrier\":\"\u00C9A\",\"dep_delay\":1}\n{\"carrier\":[\"AA\"],\"dep_delay\":1}\n";
    Run run = Run.flights(scratch, Files.writeString(scratch.resolve("f.json"), text, ISO_8859_1));
    assertThat(run.rows("by_carrier", "carrier", "flights"), contains("|2", "AA|1"));
    assertThat(
        run.findings(),
        contains(
            "carrier|unreadable|1|[\"AA\"]", "carrier|unreadable bytes, see --encoding|1|\uFFFDA"));
  }

  @Test
  void aNumberHasItsPointWhateverTextsHave() throws IOException {
    Run run =
        Run.onText(
            scratch,
            "{\"carrier\":\"AA\",\"distance\":1.500}\n{\"carrier\":\"AA\",\"distance\":\"1.500\"}\n",
            "--decimalMark=COMMA");
    assertThat(run.rows("overview", "distance_total"), contains("1501.5"));
  }

  @Test
  void duplicatesAreFoundWhateverTheOrderOfTheKeys() throws IOException {
    String one =
        "{\"date\":\"2019-03-04\",\"carrier\":\"AA\",\"flight\":1,\"dep_delay\":2,\"note\":\"a\"}\n";
    String same =
        "{\"note\":\"a\",\"dep_delay\":2,\"flight\":1,\"carrier\":\"AA\",\"date\":\"2019-03-04\"}\n";
    assertThat(
        Run.onText(scratch, one + same + one.replace("\"a\"", "\"b\""), "--dropDuplicates")
            .counts(),
        contains("3|2|0|0|1"));
  }

  @Test
  void duplicatesAreFoundWhereTheFirstRowsLackAKey() throws IOException {
    String early = "{\"date\":\"2019-03-04\",\"carrier\":\"AA\",\"dep_delay\":2}\n";
    assertThat(
        Run.onText(
                scratch,
                early.repeat(50) + early.replace("{", "{\"flight\":1,"),
                "--dropDuplicates")
            .counts(),
        contains("51|2|0|0|49"));
  }

  @Test
  void otherJsonIsRefused() throws IOException {
    Run.onText(scratch, "[\n" + ROW + "]").refused("one JSON document, not JSON Lines");
    Run.onText(scratch, "{\n  \"date\": 1\n}").refused("one JSON document, not JSON Lines");
    Run.onText(scratch, "{\"error\":\"not found\"}")
        .refused("is not a table of flights", "It has error");
  }
}
