package dev.contrail.acceptance;

import static dev.contrail.acceptance.Workbook.styled;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to Excel's workbooks. {@link EveryFormTest} gives one to every command. */
class WorkbookTest {
  private static final String HEADER = "date,carrier,dep_delay\n";
  private static final String ROW = "2019-03-04,AA,5\n";

  @TempDir Path scratch;

  static Stream<Arguments> cells() {
    return Stream.of(
        Arguments.of(styled(1, 43551), "2019-03-27"),
        Arguments.of(styled(1, 43551.5), "2019-03-27T12:00:00"),
        Arguments.of(styled(3, "43551.274305555555"), "2019-03-27T06:35:00"),
        Arguments.of(styled(3, 43551), "2019-03-27T00:00:00"),
        Arguments.of(styled(2, "0.27430555555555558"), "06:35:00"),
        Arguments.of(styled(2, 1), "24:00:00"),
        Arguments.of(styled(4, 2.0625), "49:30:00"),
        Arguments.of(styled(5, 43551), "43551"),
        Arguments.of("<c><v>0.28000000000000003</v></c>", "0.28"),
        Arguments.of("<c><v>1.448E3</v></c>", "1448"),
        Arguments.of("<c><v>1424696631913248572</v></c>", "1424696631913248572"),
        Arguments.of("<c t='b'><v>1</v></c>", "true"),
        Arguments.of("<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "#DIV/0!"),
        Arguments.of("<c><f>1-1</f><v>0</v></c>", "0"),
        Arguments.of("<c s='1'><f>TODAY()</f><v>43551</v></c>", "2019-03-27"),
        Arguments.of("<c t='str'><f>UPPER(A1)</f><v>DEN</v></c>", "DEN"),
        Arguments.of("<c t='str'><f>T(1)</f><v></v></c>", ""),
        Arguments.of("<c><f>1+1</f></c>", "#UNCALCULATED!"),
        Arguments.of("<c t='inlineStr'><is><t>007</t></is></c>", "007"),
        Arguments.of("\"a_x000D_\n\"\"b\"\", _x005F_x0041_\"", "\"a\r\n\"\"b\"\", _x0041_\""));
  }

  @ParameterizedTest
  @MethodSource("cells")
  void aCellKeepsItsValue(String cell, String copied) throws IOException {
    assertThat(
        copy(new Workbook().sheet("a", "key,value\nk," + cell)),
        is("key,value\nk," + copied + "\n"));
  }

  @Test
  void datesMayCountFrom1904() throws IOException {
    Workbook book = new Workbook().with("<workbookPr date1904='1'/>");
    assertThat(copy(book.sheet("a", "day\n" + styled(1, 42089))), is("day\n2019-03-27\n"));
  }

  @Test
  void aResultThatWasLeftToExcelIsNotTakenForZero() throws IOException {
    String rows = "2019-03-04,<c t='e'><v>#N/A</v></c>,<c><f>1+1</f><v>0</v></c>\n" + ROW + ROW;
    Run run =
        flights(new Workbook().with("<calcPr fullCalcOnLoad=\"1\"/>").sheet("a", HEADER + rows));
    assertThat(
        run.findings(),
        contains("carrier|unreadable|1|#N/A", "dep_delay|unreadable|1|#UNCALCULATED!"));
  }

  @Test
  void aNumberKeepsItsPointWhateverTheTextsAndTheFlagSay() throws IOException {
    Workbook book = new Workbook().sheet("a", "origin,distance,taxi_in\nDEN,1.448,\"2,5\"\n");
    assertThat(flights(book).rows("overview", "distance_total"), contains("1.448"));
    assertThat(copy(book, "--decimalMark=comma"), is("origin,distance,taxi_in\nDEN,1.448,2.5\n"));
  }

  @Test
  void theSheetsThatFitAreReadAndTheOthersNamed() throws IOException {
    Run run =
        flights(
            new Workbook()
                .sheet("Notes", "From the BTS\n")
                .sheet("March", HEADER + ROW)
                .sheet("Fares", Sample.TICKETS.text)
                .sheet("Backup", "hidden", HEADER + ROW)
                .sheet("April", "dep_delay,carrier,date\n7,DL,2019-04-03\n8,DL,2019-04-03\n")
                .sheet("Sheet3", ""));
    assertThat(
        run.rows("inputs", "file", "layout", "rows_kept"),
        contains(endsWith("book.xlsx!April|xlsx|2"), endsWith("book.xlsx!March|xlsx|1")));
    for (String skipped :
        List.of("Notes is not", "Fares is not", "Backup is a hidden", "Sheet3 is empty")) {
      assertThat(run.err(), containsString("book.xlsx!" + skipped));
    }
  }

  @Test
  void aLineIsTheRowOfTheSheet() throws IOException {
    String sheet =
        "\n,\"Delays,\nMarch\"\n\n,date,note,\"dep\ndelay\"\n"
            + ",2019-03-04,\"two\nlines\",5\n".repeat(150)
            + "\n,2019-03-04,,5,a note beside the table\n,Total,\"all\ndays\",755\n";
    Workbook book = new Workbook().sheet("a", sheet);
    Run run = flights(book);
    assertThat(run.counts(), contains("152|151|1|0|0"));
    assertThat(run.rows("rejected", "line", "text"), contains("157|,\"Total\",\"all\ndays\",755"));
    Run.convert(save(book), scratch.resolve("copy.csv"))
        .refused("book.xlsx!a, line 156: too many fields");
  }

  @Test
  void aLockFileIsPassedOverAndAWorkbookInAZipSkipped() throws IOException {
    Path book = save(new Workbook().sheet("a", HEADER + ROW));
    Files.writeString(scratch.resolve("~$book.xlsx"), "\5Owner\0\0");
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(scratch.resolve("more.zip")))) {
      zip.putNextEntry(new ZipEntry("a.csv"));
      zip.write((HEADER + ROW + ROW).getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry("book.xlsx"));
      Files.copy(book, zip);
    }
    Run run = Run.flights(scratch, scratch);
    assertThat(run.counts(), contains("1|1|0|0|0", "2|2|0|0|0"));
    assertThat(
        run.err(),
        allOf(containsString("more.zip!book.xlsx is a workbook"), not(containsString("~$"))));
  }

  @Test
  void whatCannotBeReadIsRefusedByName() throws IOException {
    String whole = new String(new Workbook().sheet("a", HEADER + ROW).bytes(0), ISO_8859_1);
    Map.of(
            "cut.xlsx", whole.substring(0, whole.length() - 50),
            "changed.xlsx", whole.replace("<v>5<", "<v>6<"),
            "old.xls", "\u00D0\u00CF\u0011\u00E0\0\0",
            "binary.xlsb", "PK",
            "open.ods", "PK")
        .forEach((name, bytes) ->
            Uncheck.run(() ->
                Run.flights(scratch, Files.writeString(scratch.resolve(name), bytes, ISO_8859_1))
                    .refused(name)));
    flights(new Workbook().sheet("a", HEADER + ROW.repeat(9_000) + "<c><v>1</c>"))
        .refused("book.xlsx!a", "damaged");
    flights(new Workbook().sheet("Fares", Sample.TICKETS.text))
        .refused("holds no table of flights", "looks like tickets");
  }

  @ParameterizedTest
  @ValueSource(strings = {"libreoffice", "openpyxl", "xlsxwriter"})
  void readsWhatOtherProgramsWrite(String writer) {
    Path book = Run.ROOT.resolve("acceptance/src/test/resources/workbooks/" + writer + ".xlsx");
    assertThat(
        Run.sql(
                "select flight_date, carrier, scheduled_hour, dep_delay, cancelled, occupancy from flights",
                "--flights=" + book)
            .lines(),
        hasItems("2019-03-27,AA,6,1.448,false,0.28", "2019-04-03,NA,23,,true,0.5"));
  }

  @Test
  void readsIsoDatesLikeSerialNumbers() throws IOException {
    String row =
        String.join(
            ",",
            "<c t='d'><v>2019-03-04</v></c>",
            "<c t='d' s='1'><v>2019-03-05T00:00:00.000Z</v></c>",
            "<c t='d' s='3'><v>2019-03-04T10:05:01.25</v></c>",
            "<c t='d' s='2'><v>06:29:59.99999999999840</v></c>",
            "<c t='d' s='2'><v>1899-12-30T17:10:00</v></c>");
    assertThat(
        copy(new Workbook().sheet("a", "a,b,c,d,e\n" + row)),
        is("a,b,c,d,e\n2019-03-04,2019-03-05,2019-03-04T10:05:01.25,06:30:00,17:10:00\n"));
  }

  @Test
  void readsStrictOpenXml() throws IOException {
    Path book =
        Files.write(
            scratch.resolve("strict.xlsx"),
            Archives.zip(
                6,
                "[Content_Types].xml",
                "<Types/>",
                "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id='r1' Target='/xl/s.xml'/></Relationships>",
                "xl/workbook.xml",
                """
                <workbook xmlns='http://purl.oclc.org/ooxml/spreadsheetml/main' conformance='strict'
                    xmlns:r='http://purl.oclc.org/ooxml/officeDocument/relationships'>
                  <sheets><sheet name='a' sheetId='1' r:id='r1'/></sheets>
                </workbook>\
                """,
                "xl/s.xml",
                """
                <worksheet xmlns='http://purl.oclc.org/ooxml/spreadsheetml/main'><sheetData>
                  <row><c t='inlineStr'><is>
                    <r><t>da</t></r><r><t>y</t></r><rPh><t>phonetic</t></rPh>
                  </is></c></row>
                  <row><c t='d'><v>2019-03-04</v></c></row>
                </sheetData></worksheet>\
                """));
    assertThat(
        Run.sql("select * from t", "--table=t=" + book).lines(), contains("day", "2019-03-04"));
  }

  private Path save(Workbook book) throws IOException {
    return Files.write(scratch.resolve("book.xlsx"), book.bytes());
  }

  private Run flights(Workbook book) throws IOException {
    return Run.flights(scratch, save(book));
  }

  private String copy(Workbook book, String... flags) throws IOException {
    return Files.readString(
        Run.convert(save(book), scratch.resolve("copy.csv"), flags).succeeded().output());
  }
}
