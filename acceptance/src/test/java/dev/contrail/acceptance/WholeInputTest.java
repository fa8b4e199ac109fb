package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is settled across the files of an input: missing fields, copies and conventions. */
class WholeInputTest {
  private static final String DATES = "date,origin,dep_delay\n";
  private static final String DISTANCES = "origin;distance\n";

  @TempDir Path scratch;
  @TempDir Path input;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(input.resolve(name).getParent());
    try (OutputStream file = Files.newOutputStream(input.resolve(name));
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private static String countRows(Path table) {
    return Run.sql("select count(*) from t", "--table=t=" + table).lines().getLast();
  }

  @Test
  void aFileWithoutADelayIsOutsideItsShare() throws IOException {
    Run run = Run.flights(scratch, Cases.getPath("missing-measure"));
    assertThat(run.rows("overview", "flights", "cancelled", "on_time_pct"), contains("6|1|100"));
    assertThat(run.rows("by_carrier", "on_time_pct"), contains("100"));
    assertThat(
        run.err().lines().filter(line -> line.contains("only some files")).toList(),
        contains(allOf(containsString("dep_delay, arr_delay"), containsString("feb.csv"))));

    write("a.csv", "origin,dep_delay,cancelled\nDEN,30,0\n");
    write("b.csv", "origin,arr_delay,cancelled\nDEN,,1\nDEN,0,0\n");
    assertThat(
        Run.flights(scratch, input).rows("overview", "delayed_pct", "on_time_pct"),
        contains("100|50"));
  }

  @Test
  void aFileWithoutTheFilteredFieldIsRefused() throws IOException {
    Run.flights(scratch, Cases.getPath("missing-date"), "--from=2019-01-01")
        .refused("feb.csv", "flight_date");

    write("a.csv", "carrier,dep_delay\nUA,1\n");
    write("b.jsonl", "{\"origin\":\"DEN\",\"dep_delay\":1}\n");
    Run.flights(scratch, input, "--carrier=UA").refused("b.jsonl", "carrier");
  }

  @Test
  void anArchiveBesideItsCopyCountsOnce() throws IOException {
    Run run = Run.flights(scratch, Cases.getPath("archive-and-copy"));
    assertThat(run.rows("overview", "flights"), contains("2"));
    assertThat(
        run.err().lines().toList(),
        hasItem(allOf(containsString("jan.zip"), endsWith("archive-and-copy/jan.csv"))));
    assertThat(countRows(Cases.getPath("archive-and-copy")), is("2"));
  }

  @Test
  void recordsCountOnceForEachContentAndPartition() throws IOException {
    String rows = DATES + "2019-03-04,DEN,1\n".repeat(5000);
    write("a.csv", rows);
    write("a (1).csv", rows);
    write("old/other.csv.gz", rows);
    write("carrier=UA/a.csv", rows);
    write("differs-at-the-end.csv", rows.substring(0, rows.length() - 2) + "2\n");
    assertThat(
        Run.flights(scratch, input).rows("overview", "flights", "dep_delay_total"),
        contains("15000|15001"));
  }

  @Test
  void equalColumnarFilesCountOnce() throws IOException {
    Run.convert(Cases.getPath("flights.csv"), input.resolve("a.parquet")).succeeded();
    Files.copy(input.resolve("a.parquet"), input.resolve("b.parquet"));
    assertThat(Run.flights(scratch, input).rows("overview", "flights"), contains("2"));
    assertThat(countRows(input), is("4"));
  }

  @Test
  void aTableKeepsEqualFilesButForAnExtractedCopy() throws IOException {
    for (String name : List.of("a.csv", "a.csv.gz", "b.csv", "c.csv.gz")) {
      write(name, "k,v\nx,1\n");
    }
    assertThat(countRows(input), is("3"));
  }

  @Test
  void anUndecidedFileFollowsTheOthers() throws IOException {
    Run run = Run.flights(scratch, Cases.getPath("day-first"));
    assertThat(
        run.rows("by_date", "flight_date"), contains("2019-01-03", "2019-01-04", "2019-01-13"));
    assertThat(run.err(), not(containsString("month first")));
  }

  /** The deciding date is past the rows that are sampled, so the first guess is wrong. */
  @ParameterizedTest
  @ValueSource(strings = {"--splitSize=700", "--splitSize=1000000", "--dropDuplicates"})
  void aLateDateDecidesTheOrderOfOtherFiles(String flag) throws IOException {
    String header = "date,carrier,flight,dep_delay\n";
    write("a.csv", header + "05/04/2019,UA,1,1\n");
    write(
        "b.csv",
        header
            + IntStream.range(0, 600)
                .mapToObj(i -> "03/04/2019,UA," + i + ",1\n")
                .collect(joining())
            + "27/03/2019,UA,1,1\n");
    assertThat(
        Run.flights(scratch, input, flag).rows("by_date", "flight_date", "flights"),
        contains("2019-03-27|1", "2019-04-03|600", "2019-04-05|1"));
    assertThat(
        Run.sql("select max(flight_date) from flights", "--flights=" + input).lines().getLast(),
        is("2019-04-05"));
  }

  @Test
  void anUndecidedFileIsRefusedIfTheOthersDisagree() throws IOException {
    write("a.csv", DATES + "03/04/2019,DEN,1\n");
    write("b.csv", DATES + "27/03/2019,DEN,1\n");
    write("c.csv", DATES + "03/27/2019,DEN,1\n");
    Run.flights(scratch, input)
        .refused("a.csv: line 2", "b.csv, line 2", "c.csv, line 2", "--dateOrder");
    assertThat(
        Run.flights(scratch, input, "--dateOrder=DAY_FIRST")
            .rows("by_date", "flight_date", "flights"),
        contains("2019-03-27|2", "2019-04-03|1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0,5|1448.5", "0.5|1.948"})
  void anUndecidedFileFollowsTheDecimalMarkOfTheOthers(String proof, String total)
      throws IOException {
    write("a.csv", DISTANCES + "DEN;1.448\n");
    write("b.csv", DISTANCES + "DEN;\n".repeat(1000) + "DEN;" + proof + "\n");
    assertThat(Run.flights(scratch, input).rows("overview", "distance_total"), contains(total));

    write("c.csv", DISTANCES + "DEN;" + (proof.contains(",") ? "2.5" : "2,5") + "\n");
    Run.flights(scratch, input).refused("a.csv: line 2", "b.csv", "c.csv", "--decimalMark");
  }

  @Test
  void aPointBetweenCommasStaysADecimalPoint() throws IOException {
    write("a.csv", "origin,distance\nDEN,1.448\n");
    write("b.csv", DISTANCES + "DEN;0,5\n");
    assertThat(Run.flights(scratch, input).rows("overview", "distance_total"), contains("1.948"));
  }

  @Test
  void theColumnsOfAnyTableFollowTheOtherFilesToo() throws IOException {
    write("a.csv", "day;miles\n03/01/2019;1.448\n");
    write("b.csv", "day;miles\n13/01/2019;0,5\n");
    assertThat(
        Run.sql("select * from t", "--table=t=" + input).lines(),
        contains("day,miles", "2019-01-03,1448", "2019-01-13,0.5"));
  }

  @Test
  void aPartitionColumnIsKeptBesideOneOfASimilarName() throws IOException {
    write("a_b=x/1.csv", "ab,n\ny,1\n");
    assertThat(
        Run.sql("select * from t", "--table=t=" + input).lines(), contains("ab,n,a_b", "y,1,x"));
  }

  /** The oracle is the list of dates that the files were written from. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void datesDoNotDependOnHowRowsAreDividedAmongFiles(int seed) throws IOException {
    Random random = new Random(seed);
    List<Integer> days = new ArrayList<>(List.of(27));
    random.ints(900, 1, 13).forEach(days::add);
    Collections.shuffle(days, random);
    int fileCount = 2 + random.nextInt(6);
    for (int file = 0; file < fileCount; file++) {
      write(
          file + ".csv",
          DATES
              + days
                  .subList(days.size() * file / fileCount, days.size() * (file + 1) / fileCount)
                  .stream()
                  .map(day -> "%02d/01/2019,DEN,%d\n".formatted(day, day))
                  .collect(joining()));
    }
    Run run =
        Run.sql(
            "select count_if(day(flight_date) = dep_delay and month(flight_date) = 1) from flights",
            "--flights=" + input,
            "--splitSize=" + (500 + random.nextInt(5000)));
    assertThat(run.lines().getLast(), is("901"));
  }
}
