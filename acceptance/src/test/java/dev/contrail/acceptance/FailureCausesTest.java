package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A valid file is read, or refused with its real cause; it is never reported as damaged. */
class FailureCausesTest {
  private static final Path COLUMNAR = Run.ROOT.resolve("acceptance/src/test/resources/columnar");

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"iso-dates.xlsx", "padded.csv.gz", "years/{2017,2018}/*.csv"})
  void readsAValidInput(String input) {
    assertThat(
        selectAll(Cases.getPath(input)), contains("date,carrier,dep_delay", "2019-03-04,UA,10"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "years/{2018,2019}/*.csv | 2",
        "years/{2018,2019} | 2",
        "years/{2018,{2019,2020}}/a.{csv,tsv} | 2",
        "years/{2018,201?}/a.csv | 2",
        "{years/2019,absent}/a.csv | 1",
        "delta/../years/{year=2018,year=2019,2019}/*.csv | 1"
      })
  void expandsBracesAnywhereInAGlob(String glob, String rowCount) {
    assertThat(
        Run.sql("select count(*) n from t", "--table=t=" + Cases.getPath(glob)).lines(),
        contains("n", rowCount));
  }

  @Test
  void bracesInTheNameOfAnExistingDirectoryAreLiteral() throws IOException {
    Path directory = Files.createDirectories(scratch.resolve("{a,b} [1]/2019"));
    Files.writeString(directory.resolve("t.csv"), "a,b\nx,y\n");
    assertThat(selectAll(scratch.resolve("{a,b} [1]/{2018,2019}/*.csv")), contains("a,b", "x,y"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "zstd"})
  void skipsZeroPaddingButRefusesOtherTrailingData(String codec) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String member : List.of("a,b\nx,y\n", "", "z,w\n")) {
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
        out.write(member.getBytes(UTF_8));
      }
      // The zstd program refuses padding too.
      bytes.write(new byte[codec.equals("zstd") ? 0 : 70_000]);
    }
    Path file = Files.write(scratch.resolve("t.csv." + codec), bytes.toByteArray());
    assertThat(selectAll(file), contains("a,b", "x,y", "z,w"));

    Files.writeString(file, "more,rows\n", StandardOpenOption.APPEND);
    Run.of("convert", "--input=" + file).refused(file + " cannot be read");
  }

  @Test
  void readsDecimal64() {
    assertThat(
        selectAll(Cases.getPath("decimal64.arrow")),
        contains("fare", "1.50", "2.25", "3.00", "4.75"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"narrow-decimals.arrow", "narrow-decimals.arrows"})
  void readsNarrowDecimalsInListsAndDictionaries(String name) {
    assertThat(
        selectAll(COLUMNAR.resolve(name)),
        contains(
            "d32,d64,list,dict",
            "1.25,1.25,\"[1.25,null,-300.50]\",1.25",
            "\"\",,,",
            "-300.50,-300.50,[],-300.50"));
  }

  @Test
  void readsDictionaryDeltas() {
    assertThat(
        selectAll(COLUMNAR.resolve("dictionary-deltas.arrow")), contains("c", "AA", "UA", "AA"));
  }

  @ParameterizedTest
  @CsvSource({
    "encrypted-footer.parquet, encrypted",
    "encrypted-column.parquet, encrypted",
    "brotli.parquet, BROTLI",
    "version-1.feather, Feather version 1",
    "out-of-range.arrow, out of range"
  })
  void namesWhatCannotBeRead(String name, String cause) {
    Run run = Run.convert(COLUMNAR.resolve(name), scratch.resolve("out.csv"));
    run.refused(name + " cannot be read", cause);
    assertThat(run.err(), not(containsString("damaged")));
  }

  private static List<String> selectAll(Path input) {
    return Run.sql("select * from t", "--table=t=" + input).lines();
  }
}
