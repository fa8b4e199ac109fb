package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import dev.contrail.benchmarks.ExpoGenerator;
import dev.contrail.benchmarks.Tables;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A file as people really save it gives the clean file's tables, wherever it is split. */
class FormsTest {
  static final String HEADER =
      "FL_DATE,OP_CARRIER,TAIL_NUM,OP_CARRIER_FL_NUM,ORIGIN,ORIGIN_CITY_NAME,DEST,DEP_DELAY,ARR_DELAY,CANCELLED,DISTANCE\n";
  static final String ROWS =
      """
      2019-03-04,AA,N101AA,12,DEN,"Denver, CO",PHX,-4.0,-17.0,0.0,602.0
      2019-03-04,NA,N202NA,345,ANC,"Anchorage, AK",SEA,16.5,15.0,0.0,1448.0
      2019-03-27,AA,,12,DEN,"Denver, CO",PHX,,,1.0,602.0
      2019-04-03,DL,N303DL,6789,SEA,"Seattle, WA",ANC,120.0,95.0,0.0,1448.0
      """;
  static final String CLEAN = HEADER + ROWS;

  @TempDir static Path scratch;
  private static Run clean;

  @BeforeAll
  static void readTheCleanFile() throws IOException {
    clean = Run.onText(scratch, CLEAN);
    assertThat(
        clean.rows(
            "overview", "flights", "cancelled", "dep_delay_total", "distance_total", "carriers"),
        contains("4|1|132.5|3498|3"));
  }

  static Stream<Named<String>> forms() {
    return Stream.of(
        Named.of("CRLF", CLEAN.replace("\n", "\r\n")),
        Named.of("CR", CLEAN.replace("\n", "\r")),
        Named.of("CRCRLF", CLEAN.replace("\n", "\r\r\n")),
        Named.of("no last line end", CLEAN.strip()),
        Named.of("mark before a quote", "\uFEFF" + CLEAN.replace("FL_DATE", "\"FL_DATE\"")),
        Named.of("semicolons, decimal commas", separatedBy(";").replace('.', ',')),
        Named.of(
            "semicolons, grouped", separatedBy(";").replace('.', ',').replace("1448,0", "1.448")),
        Named.of("tabs, grouped", separatedBy("\t").replace("1448.0", "1,448")),
        Named.of("pipes", separatedBy("|")),
        Named.of("a hint for Excel", "sep=;\n" + separatedBy(";")),
        Named.of("a title", "On-time report, 2019\n\n" + CLEAN),
        Named.of("blank rows", HEADER + "\n,,,,,,,,,,\n" + ROWS + "  \n,,\n"),
        Named.of(
            "the header again", CLEAN.replace("\n2019-03-27", "\n\uFEFF" + HEADER + "2019-03-27")),
        Named.of("a trailing comma", CLEAN.replace("\n", ",\n")),
        Named.of("a trailing comma on rows", HEADER + ROWS.replace("\n", ",\n")),
        Named.of("a trailing comma on the header", HEADER.replace("\n", ",\n") + ROWS),
        Named.of("an index column", "," + HEADER + ROWS.replaceAll("(?m)^2019", "7,2019")),
        Named.of("spaces", separatedBy(" , ")),
        Named.of("lower case", CLEAN.toLowerCase(Locale.ROOT)),
        Named.of("words in the header", HEADER.replace('_', ' ') + ROWS),
        Named.of(
            "NA and NULL", CLEAN.replace("AA,,12", "AA,NA,12").replace(",,,1.0", ",NULL,\\N,true")),
        Named.of(
            "N/A and NaN",
            CLEAN.replace("AA,,12", "AA,UNKNOW,12").replace(",,,1.0", ",N/A,NaN,1.00")),
        Named.of(
            "spelt distances",
            CLEAN.replaceFirst("1448.0", "\"1,448\"").replace("1448.0", "1.448E3")),
        Named.of("month first", dates("$2/$3/19")),
        Named.of("with a time", dates("$2/$3/$1 12:00:00 AM")),
        Named.of("day first", dates("$3/$2/$1")),
        Named.of("dots", dates("$3.$2.$1")),
        Named.of("slashes", dates("$1/$2/$3")),
        Named.of("compact", dates("$1$2$3")),
        Named.of(
            "month names",
            dates("$3-$2-19").replace("-03-19", "-Mar-19").replace("-04-19", "-Apr-19")),
        Named.of("three columns", dates("$1,$2,$3").replace("FL_DATE", "Year,Month,DayofMonth")),
        Named.of("breaks in quotes", CLEAN.replace("Denver", "Den\"\"ver\n2019-01-01,XX,\r\n\n")),
        Named.of("R's quotes", CLEAN.replace("Denver", "\\\"Mile High\\\" Denver")));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void givesTheCleanTables(String text) throws IOException {
    for (String splitSize : List.of("9", "1000000")) {
      Run run = Run.onText(scratch, text, "--splitSize=" + splitSize);
      run.hasResultsOf(clean);
      assertThat(run.counts(), contains("4|4|0|0|0"));
      assertThat(run.findings(), is(empty()));
    }
  }

  static Stream<Named<byte[]>> encodedForms() throws IOException {
    return Stream.of(
        Named.of("UTF-16 LE", ("\uFEFF" + CLEAN).getBytes(StandardCharsets.UTF_16LE)),
        Named.of("UTF-16 BE", CLEAN.getBytes(StandardCharsets.UTF_16)),
        Named.of("gzip", Archives.compress("gz", HEADER, ROWS)),
        Named.of("bzip2", Archives.compress("bzip2", HEADER, ROWS)),
        Named.of("zstd", Archives.compress("zstd", HEADER, ROWS)),
        Named.of(
            "zip",
            Archives.zip(
                6,
                "readme.html",
                "<html>",
                "__MACOSX/._a.csv",
                CLEAN,
                "t.csv",
                "ITIN_ID,ORIGIN,ITIN_FARE\n1,DEN,5\n",
                "a.csv",
                CLEAN)));
  }

  @ParameterizedTest
  @MethodSource("encodedForms")
  void isKnownByItsBytesAndNotItsName(byte[] bytes) throws IOException {
    Path file = Files.write(Files.createTempFile(scratch, "download", ".dat"), bytes);
    Run.flights(scratch, file, "--splitSize=9").hasResultsOf(clean);
  }

  @Test
  void readsEachFileOfAFolderByItsOwnHeader(@TempDir Path parent) throws IOException {
    Path folder = Files.createDirectories(parent.resolve("my data [2019] (1)"));
    List<String> rows = ROWS.lines().toList();
    Files.writeString(folder.resolve("a.csv"), HEADER + String.join("\n", rows.subList(0, 3)));
    Files.writeString(
        Files.createDirectory(folder.resolve("more")).resolve("b.txt"),
        "Distance;Dest;Origin;OriginState;ArrDelay;DepDelay;Cancelled;FlightNum;TailNum;UniqueCarrier;FlightDate\n"
            + "1448;ANC;SEA;WA;95;120;0;6789;N303DL;DL;2019-04-03\n");
    Files.writeString(folder.resolve("README.md"), "Flights, from the BTS.\n");
    for (String hidden : List.of("_SUCCESS", ".a.csv.crc", "_committed_1")) {
      Files.writeString(folder.resolve(hidden), CLEAN);
    }

    Run run = Run.flights(scratch, folder);
    run.hasResultsOf(clean);
    assertThat(run.err(), containsString("skipped: " + folder.resolve("README.md")));
    Run.flights(scratch, folder + "/*.csv," + folder + "/a.csv," + folder + "/m*")
        .hasResultsOf(clean);
    Run.flights(scratch, List.of("--flights", folder + "/a.csv", folder + "/more"))
        .hasResultsOf(clean);
  }

  @Test
  void mapsUnknownHeaders() throws IOException {
    String text = CLEAN.replace(",ORIGIN,", ",From,").replace("DEP_DELAY", "late by");
    Run.onText(scratch, text, "--columns=origin=From,dep_delay=Late By").hasResultsOf(clean);
    Run.onText(scratch, text, "--columns=origin=Form").refused("no file has a column Form");
    Run.onText(scratch, text, "--columns=orign=From").refused("did you mean origin?");
  }

  @Test
  void knowsTheDataExpoWithoutItsHeader(@TempDir Path folder) throws IOException {
    Path file = ExpoGenerator.write(folder.resolve("expo.csv"), 1, 100, 9);
    Run run =
        Run.onText(
            scratch,
            Files.readString(file).substring(ExpoGenerator.HEADER.length() + 1),
            "--splitSize=500");
    run.hasResultsOf(Run.flights(scratch, file));
    assertThat(run.rows("inputs", "layout"), contains("csv, no header (Data Expo)"));
  }

  @Test
  void aHeaderAloneGivesEmptyTables() throws IOException {
    Run run = Run.onText(scratch, HEADER);
    assertThat(Tables.names(run.succeeded().output()), is(Tables.names(clean.output())));
    assertThat(run.rows("overview", "flights"), is(empty()));
    assertThat(run.counts(), contains("0|0|0|0|0"));
  }

  private static String separatedBy(String separator) {
    return CLEAN.replaceAll(",(?! )", separator);
  }

  private static String dates(String spelling) {
    return CLEAN.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", spelling);
  }
}
