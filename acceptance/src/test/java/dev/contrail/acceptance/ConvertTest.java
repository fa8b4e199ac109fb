package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.contrail.benchmarks.ChallengeFiles;
import dev.contrail.benchmarks.ChallengeGenerator;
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

/** {@code convert} copies every row and column, or says why it cannot. */
class ConvertTest {
  private static final String CLEAN =
      "name,day,km,count\nÅre,2019-03-27,1448.5,1\n\"a, b\",2019-04-03,2.25,\n";

  @TempDir Path scratch;

  @Test
  void aValueFarDownTheFileIsKept() throws Exception {
    Path in =
        write(
            "in.csv",
            "id,zip,code,size\n"
                + "1,10115,1,1\n".repeat(200_000)
                + "9223372036854775807,01067,n/a?,0.5\n");

    Run run = convert(in, "out.parquet", "--splitSize=500000").succeeded();

    assertThat(run.err(), containsString("code stays text, as it has values such as 'n/a?'"));

    assertThat(
        Oracle.types(quoted("out.parquet")),
        contains("id|BIGINT", "zip|VARCHAR", "code|VARCHAR", "size|DOUBLE"));
    assertThat(
        Oracle.rows("from " + quoted("out.parquet") + " offset 199999"),
        contains("1|10115|1|1.0", "9223372036854775807|01067|n/a?|0.5"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name;day;km;count\r\nÅre;27.03.2019;1.448,5;1\r\na, b;03.04.2019;2,25;\r\n",
        "\uFEFFname\tday\tkm\tcount\nÅre\t27/03/2019\t1448.5\t1\na, b\t03/04/2019\t2.25\tNA",
        "sep=|\nname|day|km|count\nÅre|3/27/2019|1,448.50| 1 \na, b|4/3/2019|2.25|\n",
        "Trips, spring\n\nname,day,km,count\n\nÅre,2019-03-27,1448.5,1\n,,,\nname,day,km,count\n\"a, b\",2019-04-03,2.25,\n",
        "name, day, km, count\nÅre, 2019-03-27, 1448.5, 1\n\"a, b\", 2019-04-03, 2.25,\n",
        "Trips,,,\nname,day,km,count\nÅre,2019-03-27,1448.5,1\n\"a, b\",2019-04-03,2.25,\n",
        "name,day,km,count,\nÅre,2019-03-27,1448.5,1,\n\"a, b\",2019-04-03,2.25,,\n",
        "{\"name\":\"Åre\",\"day\":\"2019-03-27\",\"km\":1448.5,\"count\":1}\n{\"name\":\"a, b\",\"day\":\"2019-04-03\",\"km\":2.25}\n"
      })
  void aFileAsPeopleSaveItGivesTheCleanOne(String text) throws Exception {
    convert(write("in.txt", text), "out.csv").succeeded();

    assertThat(read("out.csv"), is(CLEAN));
  }

  @Test
  void whatCannotBeSettledStaysTextAndTheFlagIsNamed() throws Exception {
    Path in = write("in.csv", "day;km;born\n03/04/2019;1.448;1/1/55\n");

    Run run = convert(in, "doubt.jsonl").succeeded();
    convert(in, "told.jsonl", "--dateOrder=DAY_FIRST", "--decimalMark=COMMA").succeeded();

    assertThat(
        read("doubt.jsonl"), is("{\"day\":\"03/04/2019\",\"km\":\"1.448\",\"born\":\"1/1/55\"}\n"));
    assertThat(
        run.err(),
        allOf(
            containsString("km stays text"),
            containsString("--decimalMark"),
            containsString("born stays text")));
    assertThat(read("told.jsonl"), startsWith("{\"day\":\"2019-04-03\",\"km\":1448,"));
  }

  @Test
  void decimalCommasBetweenCommasNeedTheFlag() throws Exception {
    Path in = write("in.csv", "a,b\n\"1,10\",\"1,448\"\n");

    convert(in, "doubt.csv").succeeded();
    convert(in, "told.csv", "--decimalMark=COMMA").succeeded();

    assertThat(read("doubt.csv"), is(read("in.csv")));
    assertThat(read("told.csv"), is("a,b\n1.1,1.448\n"));
  }

  @Test
  void everyColumnGetsANameAndNoRowBecomesOne() throws Exception {
    convert(write("twice.csv", ",a,a,A\n0,x,y,z\n"), "1.csv").succeeded();
    Run headless = convert(write("none.csv", "DEN,12\nATL,3\n"), "2.csv").succeeded();
    convert(write("years.csv", "country,2019,2020\nNA,1,2\n"), "3.csv").succeeded();
    convert(write("words.csv", "a,b\nc,d\n"), "4.csv", "--header=false").succeeded();

    assertThat(read("1.csv"), is("column_1,a,a_2,A\n0,x,y,z\n"));
    assertThat(read("2.csv"), is("column_1,column_2\nDEN,12\nATL,3\n"));
    assertThat(headless.err(), containsString("--header"));
    assertThat(read("3.csv"), is("country,2019,2020\nNA,1,2\n"));
    assertThat(read("4.csv"), is("column_1,column_2\na,b\nc,d\n"));
  }

  @Test
  void oneColumnOfTextsWithMarksInThemComesBackAsOne() throws Exception {
    convert(write("in.jsonl", "{\"tags\":\"a|b\"}\n{\"tags\":\"c|d\"}\n"), "out.csv").succeeded();
    convert(scratch.resolve("out.csv"), "back.jsonl").succeeded();

    assertThat(read("back.jsonl"), is(read("in.jsonl")));
  }

  @Test
  void theFoldersInAndAboveAZipAreColumns() throws Exception {
    Path zip =
        Files.write(write("year=2008/in.zip", ""), Archives.zip(6, "month=4/a.csv", "a,b\nx,y\n"));

    convert(zip, "out.csv").succeeded();

    assertThat(read("out.csv"), is("a,b,year,month\nx,y,2008,4\n"));
  }

  @Test
  void aPartitionIsNotHiddenByItsColumnsName() throws Exception {
    convert(write("in.csv", "a,_b,.c\nx,y,z\n"), "parts", "--partitionBy=_b,.c").succeeded();
    convert(scratch.resolve("parts"), "back.csv").succeeded();

    assertThat(read("back.csv"), is(read("in.csv")));
  }

  @Test
  void filesOfDifferentColumnsAndFormatsMakeOneTable() throws Exception {
    write("in/a.csv", "id,Size\n1,2\n");
    write("in/b.jsonl", "{\"size\":2.5,\"note\":\"=1+1\"}\n");
    write("in/README.txt", "These are sizes, in metres.\nThat is all.\n");
    Oracle.rows("copy (select 3::int as id, 4::smallint as size) to " + quoted("in/c.parquet"));

    Run run = convert(scratch.resolve("in"), "out.csv").succeeded();

    assertThat(read("out.csv"), is("id,Size,note\n1,2,\n,2.5,'=1+1\n3,4,\n"));
    assertThat(run.err(), containsString("README.txt"));
  }

  @Test
  void aRowThatCannotBeUsedRefusesTheRunOrIsSetAside() throws Exception {
    Path in = write("in.csv", "a,b\nx,1\ny\nz,3\n");

    convert(in, "out.parquet").refused("in.csv, line 3: too few fields", "--rejected");
    assertThat(List.of(scratch.toFile().list()), contains("in.csv"));
    Run run = convert(in, "out.csv", "--rejected=" + scratch.resolve("bad.csv")).succeeded();

    assertThat(read("out.csv"), is("a,b\nx,1\nz,3\n"));
    assertThat(
        read("bad.csv"),
        is("file,line,reason,text\n" + in + ",3,too few fields: 1 instead of 2,y\n"));
    assertThat(run.out(), containsString("3 read: 2 kept, 1 rejected"));
  }

  @Test
  void bytesThatAreNotTextAreRefused() throws Exception {
    Path in = Files.writeString(scratch.resolve("in.csv"), "a,b\nx,y\nÅre,\u0081\n", ISO_8859_1);

    convert(in, "out.csv").refused("in.csv, line 3", "--encoding");
    convert(in, "out.csv", "--encoding=windows-1252").refused("in.csv", "--encoding");
    convert(in, "out.csv", "--encoding=ISO-8859-1").succeeded();

    assertThat(read("out.csv"), is("a,b\nx,y\nÅre,\u0081\n"));
  }

  @Test
  void withoutOutputItShowsTheTable() throws Exception {
    Run run =
        Run.of(
                "convert",
                "--input=" + write("in.csv", CLEAN + "\u001B[2J,2019-01-01,1,1\n".repeat(20)))
            .succeeded();

    assertThat(
        run.out(),
        startsWith(
            """
            column  type
            name    text
            day     date
            km      double
            count   bigint

            22 rows

            name  day             km  count
            Åre   2019-03-27  1448.5      1
            a, b  2019-04-03    2.25
            ?[2J  2019-01-01       1      1
            """));
    assertThat(run.out().lines().count(), is(19L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet", "orc", "arrow"})
  void cleanedRecordsGiveTheTablesOfTheirSource(String format) throws Exception {
    Path samples = Run.ROOT.resolve("testdata");
    List<String> copies = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    for (String input : List.of("flights", "tickets", "airports")) {
      convert(samples.resolve(input), input + "." + format, "--as=" + input).succeeded();
      copies.add("--" + input + "=" + scratch.resolve(input + "." + format));
      sources.add("--" + input + "=" + samples.resolve(input));
    }
    Run readings =
        convert(samples.resolve("sensors"), "readings." + format, "--as=readings").succeeded();

    Run.flights(scratch, copies).hasResultsOf(Run.flights(scratch, sources));
    Run.sensors(scratch, scratch.resolve("readings." + format))
        .hasResultsOf(Run.sensors(scratch, samples.resolve("sensors")));
    assertThat(readings.out(), containsString("500 read: 499 kept, 1 rejected"));
  }

  @Test
  void cleanedRecordsAreTheOracles() throws Exception {
    ChallengeFiles files =
        ChallengeGenerator.write(scratch, 1, new ChallengeGenerator.Size(3_000, 10, 3_000, 10));

    convert(files.flights(), "flights", "--as=flights", "--partitionBy=carrier").succeeded();
    convert(files.airports(), "airports.parquet", "--as=airports").succeeded();

    String[] load = {
      "set variable flights = '"
          + files.flights()
          + "'; set variable tickets = '"
          + files.tickets()
          + "'; set variable airports = '"
          + files.airports()
          + "'",
      Files.readString(Run.ROOT.resolve("spec/load-challenge.sql"))
    };
    String fields =
        "select flight_date, carrier, tail_number, flight_number, origin_state, dep_delay, cancelled, distance, occupancy from ";
    Oracle.assertSameRows(fields + "flight", fields + quoted("flights/*/*.parquet"), load);
    Oracle.assertSameRows("from airport", "from " + quoted("airports.parquet"), load);
  }

  @ParameterizedTest
  @CsvSource({"none, UNCOMPRESSED", "snappy, SNAPPY", "gzip, GZIP", "zstd, ZSTD", "lz4, LZ4_RAW"})
  void theCodecIsTheOneAskedFor(String codec, String name) throws Exception {
    convert(write("in.csv", CLEAN), "out.parquet", "--compression=" + codec).succeeded();

    assertThat(
        Oracle.rows(
            "select distinct compression from parquet_metadata(" + quoted("out.parquet") + ")"),
        contains(name));
    Oracle.assertSameRows("from " + quoted("in.csv"), "from " + quoted("out.parquet"));
  }

  @ParameterizedTest
  @CsvSource({
    "out.xlsx, --mode=error, no extension of a format",
    "out.csv, --format=parquet, not a name for Parquet",
    "out.csv, --compression=gzip, .csv.gz",
    "out.arrow, --compression=snappy, but not with snappy",
    "out, --partitionBy=year, there is no column year",
    "out, '--partitionBy=name,day,km,count', no column is left",
    "out, --columns=a=b, --columns needs --as",
    "out, --as=planes, --as takes one of",
    "in.csv/out, --mode=overwrite, cannot be written"
  })
  void aWrongCallIsRefusedAndLeavesNothing(String output, String flag, String message)
      throws Exception {
    convert(write("in.csv", CLEAN), output, flag).refused(message);

    assertThat(List.of(scratch.toFile().list()), contains("in.csv"));
  }

  @Test
  void tooManyPartitionsAreRefused() throws Exception {
    Path in =
        write(
            "in.csv",
            IntStream.range(0, 10_001)
                .mapToObj(n -> n + ",x\n")
                .collect(joining("", "id,v\n", "")));

    convert(in, "out", "--partitionBy=id").refused("limit of 10000 partitions");
  }

  private Run convert(Path input, String output, String... flags) {
    return Run.convert(input, scratch.resolve(output), flags);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(scratch.resolve(name).getParent());
    return Files.writeString(scratch.resolve(name), text);
  }

  private String read(String name) throws IOException {
    return Files.readString(scratch.resolve(name));
  }

  private String quoted(String name) {
    return "'" + scratch.resolve(name) + "'";
  }
}
