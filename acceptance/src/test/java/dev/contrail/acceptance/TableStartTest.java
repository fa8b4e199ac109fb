package dev.contrail.acceptance;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a table of unknown columns starts, and how its fields are separated. */
class TableStartTest {
  @TempDir Path scratch;

  private Path write(String text) throws IOException {
    return Files.writeString(scratch.resolve("table.csv"), text);
  }

  private static Run selectAll(Path file, String... flags) {
    List<String> words = new ArrayList<>(List.of(flags));
    words.add("--table=t=" + file);
    return Run.sql("select * from t", words.toArray(String[]::new));
  }

  @Test
  void sparseFirstRowsAreData() throws IOException {
    Path file = Cases.getPath("sparse-first-rows.csv");
    List<String> expected = List.of("column_1,column_2,column_3", "1,,", "2,,", "3,x,y", "4,z,w");
    Run.convert(file, scratch.resolve("copy.csv"), "--header=false").succeeded();
    assertThat(Files.readAllLines(scratch.resolve("copy.csv")), is(expected));
    assertThat(selectAll(file).lines(), is(expected));
    Run declared =
        Run.sql(
            "create external table t (n integer, a varchar, b varchar) location '%s'; select sum(n) from t"
                .formatted(file));
    assertThat(declared.lines().getLast(), is("10"));
  }

  @Test
  void withNoHeaderARowOfTheTablesWidthIsNeverATitle() throws IOException {
    assertThat(selectAll(write("a,,\n\nb,c,d\ne,f,1\n"), "--header=false").lines(), hasSize(4));
  }

  @Test
  void aShortRowOfDataIsNotSkipped() throws IOException {
    selectAll(write("1\n3,x,y\n4,z,w\n")).refused("table.csv", "data on line 1");
  }

  @Test
  void aHeaderMayLackNames() {
    assertThat(
        selectAll(Cases.getPath("unnamed-columns.csv")).lines(),
        contains("name,column_2,column_3", "Bob,Smith,NY", "Al,Jones,LA"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Report,,\nk,v,n\nx,y,1\n",
        "Report,,\n,,\nk,v,n\nx,y,1\n",
        "Report\nk,v,n\nx,y,1\n",
        "Report\nDays: 1, 2, 3\nKind: all\n\nk,v,n\nx,y,1\n"
      })
  void titlesAboveAnEvidentHeaderAreSkipped(String text) throws IOException {
    assertThat(selectAll(write(text)).lines(), contains("k,v,n", "x,y,1"));
  }

  @Test
  void aTitleAboveDeclaredNamesIsSkipped() throws IOException {
    Run run =
        Run.sql(
            "create external table t (a varchar, b varchar, c varchar) location '%s'; select * from t"
                .formatted(write("Report,,\na,b,c\nx,y,z\n")));
    assertThat(run.lines(), contains("a,b,c", "x,y,z"));
  }

  @Test
  void titlesMayHaveCommas() {
    List<String> lines = selectAll(Cases.getPath("title-with-commas.csv")).lines();
    assertThat(lines, hasSize(4));
    assertThat(lines.getLast(), is("XX,2022-01-14,103,N100XX,ATL,17:05,-4,0"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--splitSize=1", "--splitSize=1000"})
  void anEmptyLineBetweenRowsOfOneColumnIsNull(String flag) throws IOException {
    String query = "select count(*), count(v) from t";
    assertThat(
        Run.sql(query, "--table=t=" + Cases.getPath("one-column.csv"), flag).lines().getLast(),
        is("3,2"));
    assertThat(
        Run.sql(query, "--table=t=" + write("\nv\r\n\r\na\r\n\r\n\r\nb\r\n\r\n\r\n"), flag)
            .lines()
            .getLast(),
        is("5,2"));
    assertThat(
        Run.sql(query, "--table=t=" + write("v\r\r\n1\r\r\n2\r\r\n"), flag).lines().getLast(),
        is("2,2"));
  }

  @Test
  void quotesCanBeText() {
    Path file = Cases.getPath("unquoted.tsv");
    selectAll(file).refused("line 3", "--quote=none");
    assertThat(selectAll(file, "--quote=none").lines(), hasItem("2,\"\"\"Blue\"\" Skies\",1991"));
  }

  @Test
  void anotherQuoteCanBeGiven() throws IOException {
    assertThat(
        selectAll(write("k,v\n'a,b',1\n"), "--quote='").lines(), contains("k,v", "\"a,b\",1"));
  }

  @Test
  void aRareDelimiterIsSuggestedAndCanBeGiven() throws IOException {
    Path file = Cases.getPath("caret-delimiter.csv");
    assertThat(selectAll(file).succeeded().err(), containsString("--delimiter='^'"));
    assertThat(selectAll(file, "--delimiter=^").lines(), hasItem("QQA,North Field,47.5"));

    Path flights = Cases.getPath("flights.csv");
    Run.flights(scratch, flights, "--airports=" + file).refused("--delimiter='^'");
    assertThat(
        Run.flights(scratch, flights, "--airports=" + file, "--delimiter=^")
            .rows("airport_traffic", "iata"),
        contains("QQA", "QQB"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"tab|9", "\\x01|1", "space|32", "#|35"})
  void aDelimiterMayBeANameOrACode(String flag, int code) throws IOException {
    Path file = write("k_v\nx_1\n".replace('_', (char) code));
    assertThat(selectAll(file, "--delimiter=" + flag).lines(), contains("k,v", "x,1"));
  }

  @Test
  void aWrongDelimiterFlagIsRefused() throws IOException {
    selectAll(write("k\n"), "--delimiter=::").refused("--delimiter takes one character");
    selectAll(write("k\n"), "--delimiter=\"").refused("must differ");
  }

  @ParameterizedTest
  @ValueSource(ints = {4000, 10_000})
  void theHeaderLimitAllowsTheColumnLimit(int columnCount) throws IOException {
    String header =
        IntStream.range(0, columnCount)
            .mapToObj(i -> "measurement_number_" + i)
            .collect(joining(","));
    String row = "1.5,".repeat(columnCount - 1) + "2.5";
    Run.convert(
            write("Title\n" + header + "\n" + row + "\n" + row + "\n"), scratch.resolve("copy.csv"))
        .succeeded();
    assertThat(Files.readAllLines(scratch.resolve("copy.csv")), contains(header, row, row));
  }
}
