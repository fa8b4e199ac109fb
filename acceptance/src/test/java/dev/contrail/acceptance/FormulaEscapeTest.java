package dev.contrail.acceptance;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.contrail.tables.TableIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV output has no live formulas, and reading it back restores the text. */
class FormulaEscapeTest {
  private static final Path FORMULAS = Cases.getPath("formulas.csv");
  private static final List<String> ESCAPED_LINES =
      List.of(
          "FL_DATE,OP_CARRIER,TAIL_NUM,ORIGIN,DEST,DEP_DELAY",
          "2019-01-01,'=1+1,'@SUM(A1),DEN,BOI,-5",
          "2019-01-02,AA,'=HYPERLINK(1),DEN,BOI,5");

  @TempDir Path scratch;

  @Test
  void convertEscapesAndCountsFormulas() throws IOException {
    Run run = Run.convert(FORMULAS, scratch.resolve("out.csv")).succeeded();
    assertThat(Files.readAllLines(run.output()), is(ESCAPED_LINES));
    assertThat(run.err(), containsString("escaped 3 cell(s)"));

    Run raw = Run.convert(run.output(), scratch.resolve("raw.csv"), "--escapeFormulas=false");
    assertThat(Files.readString(raw.succeeded().output()), is(Files.readString(FORMULAS)));
    assertThat(raw.err(), not(containsString("escaped")));
  }

  @Test
  void sqlEscapesAndCountsFormulasInAPipe() {
    Run run = Run.sql("select * from t", "--table=t=" + FORMULAS);
    assertThat(run.lines(), is(ESCAPED_LINES));
    assertThat(run.err(), containsString("escaped 3 cell(s) in standard output"));
  }

  @ParameterizedTest
  @CsvSource({"true, false", "false, false", "true, true", "false, true"})
  void sqlAppliesTheFlagToEveryOutput(boolean escapeFormulas, boolean streaming)
      throws IOException {
    String query = "select carrier, dep_delay from flights where dep_delay < 0";
    String expected = (escapeFormulas ? "'" : "") + "=1+1,-5";
    for (String name : List.of("", "out.csv", "parts")) {
      Path output = scratch.resolve(name);
      List<String> flags =
          new ArrayList<>(List.of("--flights=" + FORMULAS, "--escapeFormulas=" + escapeFormulas));
      if (!name.isEmpty()) {
        flags.add("--output=" + output);
      }
      if (streaming) {
        flags.addAll(List.of("--streaming", "--stopAfterIdle=0", "--settle=0", "--refresh=1ms"));
      }
      Run run = Run.sql(query, flags.toArray(String[]::new)).succeeded();
      assertThat(name, name.isEmpty() ? run.lines() : readCsvLines(output), hasItem(expected));
      assertThat(run.err(), run.err().contains("escaped 1 cell(s)"), is(escapeFormulas));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void insertAppliesTheFlag(boolean escapeFormulas) throws IOException {
    Path table = writeFile("t.csv", "x,y\n");
    Run.sql(
            "create external table t (a varchar, b varchar) location '%s'; insert into t values ('=1', 'z')"
                .formatted(table),
            "--escapeFormulas=" + escapeFormulas)
        .succeeded();
    assertThat(Files.readAllLines(table), contains("x,y", escapeFormulas ? "'=1,z" : "=1,z"));
  }

  @Test
  void escapesHeadersButNotNumbers() throws IOException {
    Path input = writeFile("in.jsonl", "{\"=a\":-1.5e-7,\"b\":\"-2.5\",\"c\":\"-2+3\"}\n");
    Run run = Run.convert(input, scratch.resolve("out.csv")).succeeded();
    assertThat(Files.readAllLines(run.output()), contains("'=a,b,c", "-1.5E-7,-2.5,'-2+3"));
    assertThat(run.err(), containsString("escaped 2 cell(s)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.csv.gz", "parts/"})
  void aRoundTripIsExact(String name) throws IOException {
    String json =
        Stream.of(
                "=1",
                "'=1",
                "''=1",
                "'",
                "''",
                "'a",
                "'-5",
                "-5",
                "-",
                "+49",
                "@a,b",
                "\\t=1",
                "\\rx",
                "=\\\"a\\\"",
                "a=1",
                "",
                "'+")
            .map(text -> "{\"id\":1,\"text\":\"" + text + "\"}\n")
            .collect(joining());
    Run.convert(writeFile("in.jsonl", json), scratch + "/" + name, "--format=csv").succeeded();
    Run back = Run.convert(scratch.resolve(name), scratch.resolve("back.jsonl")).succeeded();
    assertThat(Files.readString(back.output()), is(json));
  }

  @Test
  void anEscapedHeaderIsRestored() throws IOException {
    String json = "{\"@timestamp\":\"a\",\"'=b\":\"c\"}\n";
    Path input = writeFile("in.jsonl", json);
    Path table = Run.convert(input, scratch.resolve("out.csv")).succeeded().output();
    Run.convert(input, table, "--mode=append").succeeded();
    Path concatenated = writeFile("twice.csv", Files.readString(table).repeat(2));
    Run back = Run.convert(concatenated, scratch.resolve("back.jsonl")).succeeded();
    assertThat(Files.readString(back.output()), is(json.repeat(4)));
  }

  @Test
  void recordReadersUndoTheEscape() throws IOException {
    Run run = Run.convert(FORMULAS, scratch.resolve("out.csv"), "--as=flights").succeeded();
    assertThat(Files.readString(run.output()), containsString(",'=HYPERLINK(1),"));
    assertThat(
        Run.sql("select length(carrier) n from flights", "--flights=" + run.output()).lines(),
        contains("n", "4", "2"));
    assertThat(
        Run.flights(scratch, run.output()).rows("by_carrier", "carrier", "flights"),
        containsInAnyOrder("'=1+1|1", "AA|1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.jsonl", "in.xlsx"})
  void otherFormatsKeepALeadingApostrophe(String name) throws IOException {
    writeFile("in.jsonl", "{\"date\":\"2019-01-01\",\"carrier\":\"'=A\",\"dep_delay\":1}\n");
    Files.write(
        scratch.resolve("in.xlsx"),
        new Workbook().sheet("a", "date,carrier,dep_delay\n2019-01-01,'=A,1").bytes());
    Path input = scratch.resolve(name);
    assertThat(
        Run.sql(
                "select length(carrier) n from flights union all select length(carrier) from t",
                "--flights=" + input,
                "--table=t=" + input)
            .lines(),
        contains("n", "3", "3"));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {"true, '=1+1", "false, =1+1"})
  void escapesRejectedRows(boolean escapeFormulas, String expected) throws IOException {
    Path rejected = scratch.resolve("rejected.csv");
    Run run =
        Run.convert(
                writeFile("in.csv", "a,b\nx,y\nz,w\n=1+1\n"),
                scratch.resolve("out.parquet"),
                "--rejected=" + rejected,
                "--escapeFormulas=" + escapeFormulas)
            .succeeded();
    assertThat(Files.readString(rejected), containsString("," + expected + "\n"));
    assertThat(run.err().contains("escaped 1 cell(s) in " + rejected), is(escapeFormulas));
  }

  @Test
  void tableIoEscapesUnlessDisabled() throws IOException {
    Schema schema = Schema.builder().addStringField("a").addInt32Field("b").build();
    Pipeline pipeline = Pipeline.create();
    var rows =
        pipeline.apply(
            Create.of(Row.withSchema(schema).addValues("=1", -5).build()).withRowSchema(schema));
    rows.apply("Escaped", TableIO.write(scratch + "/escaped.csv"));
    rows.apply("Raw", TableIO.<Row>write(scratch + "/raw.csv").withEscapeFormulas(false));
    pipeline.run().waitUntilFinish();
    assertThat(Files.readAllLines(scratch.resolve("escaped.csv")), contains("a,b", "'=1,-5"));
    assertThat(Files.readAllLines(scratch.resolve("raw.csv")), contains("a,b", "=1,-5"));
  }

  private static List<String> readCsvLines(Path output) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.walk(output)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".csv")).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(scratch.resolve(name), text);
  }
}
