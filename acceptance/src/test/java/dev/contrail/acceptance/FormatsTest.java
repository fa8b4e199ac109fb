package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import dev.contrail.benchmarks.ChallengeFiles;
import dev.contrail.benchmarks.ChallengeGenerator;
import dev.contrail.benchmarks.Tables;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The analyses read and write every format. */
class FormatsTest {
  @TempDir static Path data;
  private static ChallengeFiles files;
  private static Run fromCsv;

  @TempDir Path scratch;

  @BeforeAll
  static void analyseCsv() throws IOException {
    files = ChallengeGenerator.write(data, 1, new ChallengeGenerator.Size(9_000, 2_000, 500, 5));
    fromCsv = Run.flights(data, files.flags());
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "parquet", "orc", "arrow"})
  void aCopyGivesTheSameTablesAndFindings(String format) throws Exception {
    List<String> flags = new ArrayList<>();
    for (String flag : files.flags()) {
      String[] halves = flag.split("=", 2);
      Path copy = scratch.resolve(halves[0].substring(2) + "." + format);
      Run.convert(halves[1], copy, "--splitSize=200000").succeeded();
      flags.add(halves[0] + "=" + copy);
    }

    Run run = Run.flights(scratch, flags, "--splitSize=20000");

    run.hasResultsOf(fromCsv);
    assertThat(run.findings(), is(fromCsv.findings()));
    assertThat(run.rows("inputs", "layout"), everyItem(startsWith(format.substring(0, 3))));
    assertThat(
        Run.flights(scratch, flags, "--dropDuplicates").counts(),
        is(Run.flights(scratch, files.flags(), "--dropDuplicates").counts()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "parquet"})
  void theFoldersOfPartitionsAreColumns(String format) throws Exception {
    Path folder = scratch.resolve("by day");
    Oracle.rows(
        """
        copy (from (values (2008, 4, 30, 'Denver, CO', 'DEN', 5), (2008, 5, 1, null, 'ATL', 20)) t(year, month, day, origin_city_name, origin, dep_delay))
        to '%s' (format %s, partition_by (year, month, origin_city_name))\
        """
            .formatted(folder, format));
    Files.createFile(folder.resolve("_SUCCESS"));
    Files.writeString(folder.resolve("year=2008/.part-0.crc"), "crc");

    Run run = Run.flights(scratch, folder);

    assertThat(
        run.rows("by_date", "flight_date", "dep_delay_total"),
        contains("2008-04-30|5", "2008-05-01|20"));
    assertThat(run.rows("by_state", "state"), containsInAnyOrder("CO", ""));
    assertThat(
        Run.flights(scratch, folder.resolve("year=2008/month=5")).rows("by_date", "flight_date"),
        contains("2008-05-01"));
  }

  @Test
  void aTypedValueMeansWhatItsTextWould() throws Exception {
    Path file = scratch.resolve("typed.parquet");
    Oracle.rows(
        """
        copy (from (values
          (timestamp '2019-03-27 23:00', 'den'::blob, 12.0::double, 1.448::decimal(9, 3), 0.97::float, time '06:35', 'nan'::double, [1]),
          (null, null, null, null, null, null, null, null),
          (timestamp '2019-03-27 01:00', 'DEN'::blob, 13, -5, 0.03, time '06:00', 4, null))
          t("From day", origin, fl_num, distance, occupancy, crs_dep_time, dep_delay, taxi_in)) to '%s'\
        """
            .formatted(file));

    Run run = Run.flights(scratch, file, "--columns=flight_date=From day", "--decimalMark=COMMA");

    assertThat(
        run.rows(
            "overview",
            "flights",
            "first_date",
            "distance_total",
            "passengers",
            "dep_delay_avg",
            "origins"),
        contains("2|2019-03-27|1.448|200|4|1"));
    assertThat(run.rows("worst_delays", "flight_number"), contains("13"));
    assertThat(run.rows("by_hour", "hour"), contains("6"));
    assertThat(
        run.findings(), contains("distance|out of range|1|-5.000", "taxi_in|unreadable|1|[1]"));
    assertThat(run.rows("rejected", "line", "reason"), contains("2|no value can be read"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "parquet"})
  void aCopyOfASpreadsheetDoesNotCountItsTotals(String format) throws Exception {
    Path sheet =
        Files.writeString(
            scratch.resolve("sheet.csv"),
            "date,origin,dep_delay\n2019-03-04,DEN,1\n2019-03-05,DEN,2\nGrand Total,,3\n");
    Run.convert(sheet, scratch.resolve("copy." + format)).succeeded();

    Run run = Run.flights(scratch, scratch.resolve("copy." + format));

    assertThat(run.rows("overview", "dep_delay_total"), contains("3"));
    assertThat(run.rows("rejected", "reason"), contains("a row of totals"));
  }

  @Test
  void aColumnarFileMayBeInAnArchive() throws Exception {
    Run.convert(files.flights(), scratch.resolve("f.parquet")).succeeded();
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(scratch.resolve("f.gz")))) {
      Files.copy(scratch.resolve("f.parquet"), out);
    }

    Run.flights(scratch, scratch.resolve("f.gz"))
        .hasResultsOf(Run.flights(scratch, files.flights()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow"})
  void aFileOfAnotherKindOrCutShortIsRefused(String format) throws Exception {
    Path file = scratch.resolve("t." + format);
    Run.convert(files.tickets(), file).succeeded();
    Run.flights(scratch, file).refused(file.toString(), "looks like tickets");

    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 3_000));
    Run.flights(scratch, file).refused(file.toString(), "damaged or cut short");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "parquet", "orc", "arrow"})
  void theTablesAreTheOraclesInEveryFormat(String format) throws Exception {
    Run run = Run.flights(scratch, files.flags(), "--format=" + format).succeeded();

    Path read = Files.createDirectory(scratch.resolve("read"));
    List<String> tables = Tables.results(fromCsv.output());
    for (String table : tables) {
      Path file = run.output().resolve(table + "." + format);
      if (format.equals("orc") || format.equals("arrow")) {
        Run.convert(file, read.resolve(table + ".csv")).succeeded();
      } else {
        Oracle.rows("copy (from '" + file + "') to '" + read.resolve(table + ".csv") + "'");
      }
    }
    // JSON Lines with no rows has no columns either.
    List<String> filled = new ArrayList<>();
    for (String table : tables) {
      if (Tables.read(fromCsv.output(), table).size() > 1) {
        filled.add(table);
      }
    }
    assertThat(filled.size(), is(greaterThan(15)));
    assertThat(Tables.differences(fromCsv.output(), read, filled), is(empty()));
    assertThat(Tables.names(run.output()), is(empty()));
  }

  @Test
  void theTablesHaveRealTypesEvenWhereAllIsUnknown() throws Exception {
    Path flights = Run.flights(scratch, files.flags(), "--format=parquet").succeeded().output();
    Path sensors =
        Run.sensors(scratch, Run.ROOT.resolve("testdata/sensors"), "--format=arrow")
            .succeeded()
            .output();

    assertThat(
        Oracle.types("'" + flights + "/by_date.parquet'"),
        hasItems("flight_date|DATE", "flights|BIGINT", "diverted|BIGINT", "taxi_in_avg|DOUBLE"));
    assertThat(
        Oracle.rows("select diverted from '" + flights + "/overview.parquet'"), contains("null"));
    assertThat(Oracle.types("'" + flights + "/rejected.parquet'"), hasItem("line|BIGINT"));
    try (RootAllocator memory = new RootAllocator();
        ArrowFileReader arrow =
            new ArrowFileReader(Files.newByteChannel(sensors.resolve("tumbling.arrow")), memory)) {
      assertThat(
          arrow.getVectorSchemaRoot().getSchema().getFields().getFirst().toString(),
          is("window_start: Timestamp(MICROSECOND, UTC)"));
    }
  }

  @Test
  void aStreamReadsAndWritesThem() throws Exception {
    Path in = Files.createDirectory(scratch.resolve("in"));
    Path samples = Run.ROOT.resolve("testdata/sensors");
    Object[] call = {
      "sensors",
      "--readings=in",
      "--format=parquet",
      "--watermarkDelay=1m",
      "--checkpointDir=state",
      "--streaming",
      "--stopAfterIdle=0",
      "--settle=0",
      "--output=out"
    };
    Run.convert(samples.resolve("phones.jsonl"), in.resolve("1.orc")).succeeded();
    Shell.run(scratch, Checkout.launcher(), List.of(call)).succeeded();
    Run.convert(samples.resolve("watches.csv"), in.resolve("2.parquet")).succeeded();
    // A copy counts once.
    Files.copy(in.resolve("1.orc"), in.resolve("again.orc"));

    Path out = Shell.run(scratch, Checkout.launcher(), List.of(call)).succeeded().output();

    List<String> counts =
        Oracle.rows(
            "select sum(rows_read), sum(rows_kept), sum(rows_filtered), sum(rows_rejected) from '"
                + out
                + "/inputs.parquet'");
    assertThat(
        counts.getFirst(), allOf(startsWith("500|"), endsWith("|1"), not(containsString("|0|"))));
    assertThat(
        Oracle.rows(
            "select 500, sum(events), (select count(*) from '%1$s/late/*.parquet'), (select count(*) from '%1$s/rejected/*.parquet') from read_parquet(['%1$s/tumbling.parquet', '%1$s/closed/tumbling/*.parquet'])"
                .formatted(out)),
        is(counts));
    assertThat(
        Oracle.types("'" + out + "/late/*.parquet'"),
        hasItem("event_time|TIMESTAMP WITH TIME ZONE"));
  }
}
