package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;

import dev.contrail.benchmarks.ExpoGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input is reported with its file, line and cause, and no row vanishes. */
class FaultsTest {
  private static final String HEADER = "date,origin,city,dep_delay\n";
  private static final String ROW = "2019-03-04,DEN,\"Denver, CO\",5\n";

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(ints = {5, 61, 1_000_000})
  void unusableRowsAreRejectedWithTheirPhysicalLines(int splitSize) throws IOException {
    String text =
        "A title\n"
            + HEADER
            + "2019-03-04,DEN,\"two\nlines\",5\n\n"
            + "2019-03-04,DEN\n"
            + "2019-03-04,DEN,Denver, CO,\n"
            + "2019-03-04,DEN,\"Denver, CO,5\n"
            + ROW.repeat(6)
            + "Total,,,40\n"
            + "2019-03-04,DEN,\"Denv";
    Run run = Run.onText(scratch, text, "--splitSize=" + splitSize);

    assertThat(
        run.rows("rejected", "line", "reason", "text"),
        contains(
            "6|too few fields: 2 instead of 4|2019-03-04,DEN",
            "7|too many fields: 5 instead of 4|2019-03-04,DEN,Denver, CO,",
            "8|a quote is not closed, or text follows its end|2019-03-04,DEN,\"Denver, CO,5",
            "15|a row of totals|Total,,,40",
            "16|a quote is not closed, or text follows its end|2019-03-04,DEN,\"Denv"));
    assertThat(run.rows("rejected", "file"), everyItem(endsWith("flights.csv")));
    assertThat(run.counts(), contains("12|7|5|0|0"));
    assertThat(run.out(), containsString("12 read: 7 kept, 5 rejected"));
  }

  @ParameterizedTest
  @ValueSource(ints = {700_000, 100_000_000})
  void anUnclosedQuoteCostsOneRowOfALargeFile(int splitSize) throws IOException {
    String text =
        HEADER + "2019-03-04,DEN,\"Denver,5\n" + "2019-03-04,DEN,Denver,5\n".repeat(100_000);
    Run run = Run.onText(scratch, text, "--splitSize=" + splitSize);
    assertThat(run.counts(), contains("100001|100000|1|0|0"));
  }

  @Test
  void aRowOfSeveralLinesIsRejectedOnce() throws IOException {
    Run run = Run.onText(scratch, HEADER + ROW + ROW + ",,\"two\nlines\",\n" + ROW);
    assertThat(run.counts(), contains("4|3|1|0|0"));
  }

  @Test
  void aStrayQuoteDoesNotHideTheSeparatorOfACopy() throws IOException {
    String text = "city\tdelay\n\"Denver\"x\t1\n" + "Denver, CO\t5\n".repeat(3);
    Path copy = scratch.resolve("copy.csv");
    Run.convert(
            Files.writeString(scratch.resolve("a.csv"), text),
            copy,
            "--rejected=" + scratch + "/rejected.csv")
        .succeeded();
    assertThat(Files.readString(copy), is("city,delay\n" + "\"Denver, CO\",5\n".repeat(3)));
  }

  @Test
  void aShortRowOfSeveralLinesIsNoHeaderOfAFileThatHasNone() throws IOException {
    Path file =
        Files.writeString(scratch.resolve("a.csv"), "5,a,b\n".repeat(9) + "7,\"two\nlines\"\n");
    Run.convert(file, scratch.resolve("copy.csv")).refused("line 10");
  }

  @Test
  void moreRejectedRowsThanMemoryHoldsAreAllWritten() throws IOException {
    Run run = Run.onText(scratch, HEADER + (ROW + ROW + "short\n").repeat(30_000));
    List<String> expected =
        IntStream.range(0, 30_000).mapToObj(i -> String.valueOf(4 + 3 * i)).toList();
    assertThat(run.rows("rejected", "line"), is(expected));
  }

  @Test
  void badValuesBecomeUnknownAndKeepTheirRows() throws IOException {
    String text =
        """
        date,origin,tail_num,distance,dep_delay,occupancy_rate
        2019-02-30,DEN,N1,****,\u22125,0.5
        2019-02-28,10397,N1,-1947,1,1.5
        2019-02-28,DEN,N1,Hundred,Infinity,50%
        """;
    Run run = Run.onText(scratch, text);
    assertThat(
        run.findings(),
        contains(
            "dep_delay|repaired|1|\u22125",
            "dep_delay|unreadable|1|Infinity",
            "distance|out of range|1|-1947",
            "distance|unreadable|2|****",
            "flight_date|unreadable|1|2019-02-30",
            "occupancy|out of range|1|1.5",
            "occupancy|repaired|1|50%",
            "origin|numeric id|1|10397"));
    assertThat(
        run.rows(
            "overview", "flights", "dep_delay_total", "distance_total", "passengers", "cancelled"),
        contains("3|-4||200|"));
    assertThat(run.rows("by_date", "flight_date", "flights"), contains("2019-02-28|2", "|1"));
    assertThat(run.rows("by_origin", "origin"), contains("DEN", "10397"));
  }

  @Test
  void bytesOfAnotherEncodingNameTheFlagThatReadsThem() throws IOException {
    Path file =
        Files.writeString(
            scratch.resolve("latin.csv"), "carrier,dep_delay\nA\u00C9,1\nAA,2\n", ISO_8859_1);
    assertThat(Run.flights(scratch, file).findings(), contains(containsString("--encoding")));
    assertThat(
        Run.flights(scratch, file, "--encoding=windows-1252").rows("by_carrier", "carrier"),
        contains("AA", "A\u00C9"));
  }

  @Test
  void textThatASpreadsheetWouldRunStaysText() throws IOException {
    Run run = Run.onText(scratch, "carrier,dep_delay\n=1+1,-3\n@SUM(A1),-4\n-A1,-5\n+bad\n");
    assertThat(
        run.rows("by_carrier", "carrier", "dep_delay_max"),
        contains("'-A1|-5", "'=1+1|-3", "'@SUM(A1)|-4"));
    assertThat(run.rows("rejected", "text"), contains("'+bad"));
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        Arguments.of("", "is empty"),
        Arguments.of("<!DOCTYPE html>\n<html><body>404</body></html>", "HTML"),
        Arguments.of(
            "version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 2\n", "Git LFS"),
        Arguments.of("ItinID,Origin,ItinFare,Distance\n1,DEN,200,602\n", "looks like tickets"),
        Arguments.of("ORIGIN_AIRPORT_ID,DEP_DELAY\n10397,1\n", "only numeric airport ids"),
        Arguments.of(
            "ORIGIN_AIRPORT,DEP_DELAY\n10397,1\n10135,2\n", "only numeric ids such as 10135"),
        Arguments.of("date,origin\n2019-03-04,DEN\n", "expected a measure"),
        Arguments.of("origin,dep_delay,DEP_DELAY\nDEN,1,2\n", "two columns named dep_delay"),
        Arguments.of(
            HEADER + ROW + "a,b\nc,d\n", "2 of 3 rows cannot be used; the first is on line 3"),
        Arguments.of(
            HEADER + ROW + "soon,DEN,x,1\nlater,DEN,x,1\n,DEN,x,1\n",
            "2 of 3 values of flight_date"),
        Arguments.of(
            HEADER + ROW + "2019-03-04,DEN,x,yes\n".repeat(2), "2 of 3 values of dep_delay"),
        Arguments.of(HEADER + ROW + "dep_delay,city,origin,date\n", "line 3: a second header"),
        Arguments.of(ROW + HEADER + ROW, "has data on line 1"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aFileThatCannotAnswerIsRefusedAndLeavesNothing(String text, String cause)
      throws IOException {
    Run run = Run.onText(scratch, text, "--splitSize=20");
    run.refused("flights.csv", cause);
    assertThat(Files.exists(run.output()), is(false));
  }

  @Test
  void aRowPastTheLimitIsRefused() throws IOException {
    String longRow = "2019-03-04,DEN," + "x".repeat(1_000_000) + ",5\n";
    assertThat(Run.onText(scratch, HEADER + ROW + longRow).counts(), contains("2|2|0|0|0"));
    Run.onText(scratch, HEADER + ROW + longRow.replace("x", "xx")).refused("line 3", "limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "zstd", "zip"})
  void anArchiveThatIsCutShortIsRefused(String codec) throws IOException {
    String text = Files.readString(ExpoGenerator.write(scratch.resolve("expo.csv"), 1, 12_000, 9));
    byte[] whole =
        codec.equals("zip") ? Archives.zip(6, "a.csv", text) : Archives.compress(codec, text);
    Path file = Files.write(scratch.resolve("cut.bin"), Arrays.copyOf(whole, whole.length - 100));
    Run.flights(scratch, file).refused("cut.bin", "cannot be read");
  }

  /** This one is large enough to be inflated on a thread of its own. */
  @Test
  void aLargeArchiveIsReadWholeOrRefused() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip =
        new GZIPOutputStream(bytes) {
          {
            def.setLevel(0);
          }
        }) {
      gzip.write((HEADER + ROW.repeat(200_000)).getBytes(ISO_8859_1));
    }
    Path file = Files.write(scratch.resolve("large.gz"), bytes.toByteArray());
    assertThat(Run.flights(scratch, file).counts(), contains("200000|200000|0|0|0"));
    Files.write(file, Arrays.copyOf(bytes.toByteArray(), bytes.size() - 100));
    Run.flights(scratch, file).refused("large.gz", "ends too early");
  }

  @Test
  void aZipWithAChangedByteIsRefused() throws IOException {
    String zip =
        new String(
            Archives.zip(0, "a.csv", HEADER + ROW.repeat(5_000) + "2019-03-04,DEN,x,77\n"),
            ISO_8859_1);
    Path file =
        Files.writeString(scratch.resolve("bad.zip"), zip.replace("x,77", "x,78"), ISO_8859_1);
    Run.flights(scratch, file).refused("bad.zip", "cannot be read");
  }

  @Test
  void aPathThatGivesNoTableIsRefused() throws IOException {
    Run.flights(scratch, scratch + "/*.csv").refused("no file matches " + scratch + "/*.csv");
    Run.flights(scratch, "nope://bucket/a.csv").refused("URL scheme 'nope'");
    Files.writeString(scratch.resolve("a.csv"), HEADER + ROW);
    Files.writeString(scratch.resolve("b.csv"), "name,age,town\nx,1,y\n");
    Run.flights(scratch, scratch)
        .refused("b.csv is not a table of flights", "It has name, age, town");
    Run.flights(scratch, scratch + "/a.csv", "--tickets=" + scratch + "/a.csv")
        .refused("not a table of tickets");
  }

  @Test
  void aFlagThatTheColumnsCannotServeIsRefused() throws IOException {
    Run.onText(scratch, HEADER + ROW, "--dropDuplicates").refused("has no carrier");
    Run.onText(scratch, HEADER + ROW, "--carrier=AA").refused("have no carrier");
  }

  @Test
  void duplicatesAreFoundAcrossFilesWhateverTheOrderOfColumns() throws IOException {
    Files.writeString(
        scratch.resolve("a.csv"),
        "date,carrier,flight,dep_delay,gate\n2019-03-04,AA,1,5,A\n2019-03-04,AA,1,5,B\n");
    Files.writeString(
        scratch.resolve("b.csv"),
        "GATE,date,carrier,flight,dep_delay\nB,2019-03-04,AA,1,5\nC,2019-03-04,AA,1,5\n");
    assertThat(
        Run.flights(scratch, scratch, "--dropDuplicates").counts(),
        contains("2|2|0|0|0", "2|1|0|0|1"));
    assertThat(Run.flights(scratch, scratch).counts(), contains("2|2|0|0|0", "2|2|0|0|0"));
  }
}
