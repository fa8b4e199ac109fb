package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A directory whose transaction log selects the data files is refused by its format's name. */
class TableFormatsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "delta, Delta",
    "delta/year=2019, Delta",
    "delta/*/*.parquet, Delta",
    "de*ta/year=2019/*.parquet, Delta",
    "iceberg, Iceberg",
    "iceberg/data, Iceberg",
    "iceberg/data/*.parquet, Iceberg",
    "spark-sink, Spark",
    "spark-sink/*.parquet, Spark"
  })
  void everyCommandRefusesTheTable(String input, String formatName) throws IOException {
    Path path = Cases.getPath(input);
    Run.flights(scratch, path).refused(formatName, "deleted or uncommitted rows");
    Run.of("convert", "--input=" + path).refused(formatName);
    Run.sql("select * from t", "--table=t=" + path).refused(formatName);
    Run.sql("create external table t type parquet location '" + path + "'; select * from t")
        .refused(formatName);
  }

  @ParameterizedTest
  @CsvSource({"delta/year=2019, Delta", "iceberg/data/*.parquet, Iceberg", "spark-sink, Spark"})
  void aStreamRefusesTheTable(String input, String formatName) throws IOException {
    Run run = Run.flights(scratch, Cases.getPath(input), "--streaming", "--stopAfterIdle=1s");
    assertThat(run.err(), run.exit(), is(2));
    assertThat(run.err(), containsString(formatName));
  }

  @ParameterizedTest
  @CsvSource({
    ".hoodie/hoodie.properties, Hudi",
    "metadata/v3.metadata.json, Iceberg",
    "metadata/00001-6f1c.gz.metadata.json, Iceberg"
  })
  void theLogIsFoundInAnyParentOrSubdirectory(String logFile, String formatName)
      throws IOException {
    writeFile("lake/table/" + logFile, "{}");
    Path partition = writeFile("lake/table/2019/01/a.csv", "a,b\nx,y\n").getParent();
    Path link = Files.createSymbolicLink(scratch.resolve("link"), partition);
    for (Path input : List.of(scratch.resolve("lake"), partition, link)) {
      Run.of("convert", "--input=" + input).refused("lake/table is", formatName);
    }
  }

  @Test
  void ordinaryDirectoriesNamedMetadataAndDataAreRead() throws IOException {
    writeFile("metadata/2019-flights.metadata.json", "{\"a\":\"m\"}\n");
    writeFile("data/a.csv", "a,b\nx,y\n");
    assertThat(countRows(scratch.resolve("data")), contains("n", "1"));
    assertThat(countRows(scratch.resolve("metadata")), contains("n", "1"));
    assertThat(countRows(scratch), contains("n", "2"));
  }

  @Test
  void aDataFileThatIsNamedExplicitlyIsRead() {
    assertThat(countRows(Cases.getPath("delta/year=2019/new.parquet")), contains("n", "1"));
  }

  private static List<String> countRows(Path input) {
    return Run.sql("select count(*) n from t", "--table=t=" + input).lines();
  }

  private Path writeFile(String name, String text) throws IOException {
    Path file = scratch.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
