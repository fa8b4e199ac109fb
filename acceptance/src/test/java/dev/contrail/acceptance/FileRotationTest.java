package dev.contrail.acceptance;

import static dev.contrail.acceptance.StreamDirectory.assertIncomplete;
import static dev.contrail.acceptance.StreamDirectory.formatReadings;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files that are renamed, compressed, copied, truncated or overwritten while a stream reads them.
 */
class FileRotationTest {
  private static final String CSV_HEADER = "event_time,device,x\n";

  @TempDir Path scratch;
  private StreamDirectory directory;

  @BeforeEach
  void createDirectory() throws IOException {
    directory = StreamDirectory.create(scratch);
  }

  @Test
  void aFileThatIsOverwrittenOrTruncatedIsReadAsANewFile() throws Exception {
    writeText("a.json", formatReadings(0, 3));
    directory.resumeStream().succeeded();
    writeText("a.json", formatReadings(3, 6));
    directory.resumeStream().succeeded();
    writeText("a.json", "");
    directory.resumeStream().succeeded();
    directory.appendText("a.json", formatReadings(6, 100));
    Run run = directory.resumeStream();
    directory.assertTables(run, formatReadings(0, 100));
    assertThat(run.rows("inputs", "rows_kept"), containsInAnyOrder("3", "3", "94"));
  }

  static Stream<String> createEdits() {
    String original = formatReadings(0, 200);
    return Stream.of(
        formatReadings(300, 301) + original,
        formatReadings(199, 400),
        formatReadings(0, 10),
        original.replace(",", ", "),
        original.replace(formatReadings(100, 101), formatReadings(500, 501)),
        original.replace(formatReadings(100, 101), formatReadings(500, 501))
            + formatReadings(200, 201));
  }

  @ParameterizedTest(name = "edit {index}")
  @MethodSource("createEdits")
  void anEditOfCountedRowsIsReported(String editedText) throws Exception {
    writeText("a.json", formatReadings(0, 200));
    directory.resumeStream().succeeded();
    writeText("a.json", editedText);
    assertIncomplete(directory.resumeStream(), "a.json was changed after it was read");
    assertThat(
        directory.getSnapshot().rows("inputs", "layout", "rows_kept"),
        contains("refused: changed after it was read|0", "json lines|200"));

    writeText("a.json", formatReadings(0, 200));
    assertThat(
        directory.resumeStream().rows("inputs", "layout", "rows_kept"), contains("json lines|200"));
  }

  @Test
  void anEditedFileStaysRefusedWhenItIsRenamed() throws Exception {
    writeText("a.json", formatReadings(0, 2));
    directory.resumeStream().succeeded();
    writeText("a.json", formatReadings(1, 3));
    assertIncomplete(directory.resumeStream(), "was changed after it was read");
    moveFile("a.json", "a.json.1");
    assertIncomplete(directory.resumeStream(), "was changed after it was read");
    assertThat(directory.getSnapshot().rows("total", "events"), contains("2"));
  }

  @Test
  void anOverwrittenParquetFileIsComparedByItsRows() throws Exception {
    writeParquet(formatReadings(0, 5));
    directory.resumeStream().succeeded();
    writeParquet(formatReadings(5, 9));
    assertThat(directory.resumeStream().rows("total", "events"), contains("9"));
    writeParquet(formatReadings(5, 12));
    assertIncomplete(directory.resumeStream(), "a.parquet was changed after it was read");
  }

  /** The stream runs at a random subset of the points between the steps of logrotate. */
  @ParameterizedTest
  @CsvSource({"1, false", "3, true"})
  void rotationCountsEveryRowOnce(long seed, boolean copyTruncate) throws Exception {
    Random random = new Random(seed);
    int rowCount = 0;
    for (int generation = 0; generation < 3; generation++) {
      String rotated = "log.json." + generation;
      for (int step = 0; step < 5; step++) {
        switch (step) {
          case 0, 1 -> {
            int previousCount = rowCount;
            rowCount += 1 + random.nextInt(80);
            directory.appendText("log.json", formatReadings(previousCount, rowCount));
          }
          case 2 -> {
            if (copyTruncate) {
              Files.copy(directory.resolveFile("log.json"), directory.resolveFile(rotated));
            } else {
              moveFile("log.json", rotated);
            }
          }
          case 3 -> {
            writeText("log.json", "");
            compressFile(rotated);
          }
          default -> Files.delete(directory.resolveFile(rotated));
        }
        if (random.nextBoolean()) {
          assertThat(directory.resumeStream().rows("total", "events"), contains("" + rowCount));
        }
      }
    }
    directory.assertTables(directory.resumeStream(), formatReadings(0, rowCount));
  }

  @Test
  void rowsWrittenBetweenTheCopyAndTheTruncationCountOnce() throws Exception {
    writeText("log.json", formatReadings(0, 2));
    directory.resumeStream().succeeded();
    writeText("log.json.1", formatReadings(0, 3));
    directory.appendText("log.json", formatReadings(2, 5));
    // A batch counts both files while they differ.
    assertThat(directory.resumeStream().rows("total", "events"), contains("8"));
    writeText("log.json", formatReadings(5, 6));
    directory.assertTables(directory.resumeStream(), formatReadings(0, 6));
    compressFile("log.json.1");
    Files.delete(directory.resolveFile("log.json.1"));
    directory.assertTables(directory.resumeStream(), formatReadings(0, 6));
  }

  @Test
  void aZipBesideItsExtractedFilesCountsOnce() throws Exception {
    String first = formatReadings(0, 2);
    String second = formatReadings(2, 5);
    Files.write(
        directory.resolveFile("all.zip"),
        Archives.zip(6, "a.json", first, "b.json", second, "readme.html", "<html></html>"));
    writeText("a.json", first);
    Run run = directory.resumeStream();
    directory.assertTables(run, first + second);
    assertThat(run.err(), containsString("has the same content as"));
    assertThat(run.err(), containsString("all.zip!a.json"));

    writeText("b.json", second);
    directory.assertTables(directory.resumeStream(), first + second);
    Files.delete(directory.resolveFile("all.zip"));
    directory.appendText("b.json", formatReadings(5, 6));
    assertThat(directory.resumeStream().counts(), contains("2|2|0|0|0", "4|4|0|0|0"));
  }

  @Test
  void equalFilesOfDifferentPartitionsBothCount() throws Exception {
    directory.appendText("user=a/x.csv", CSV_HEADER + "1424696633908,d,1\n");
    directory.appendText("user=b/x.csv", CSV_HEADER + "1424696633908,d,1\n");
    assertThat(directory.resumeStream().rows("total", "events"), contains("2"));
  }

  @Test
  void filesThatBecomeEqualAfterBothWereReadAreReported() throws Exception {
    writeText("a.json", formatReadings(0, 1));
    directory.resumeStream().succeeded();
    writeText("b.json", formatReadings(0, 2));
    assertThat(directory.resumeStream().rows("total", "events"), contains("3"));
    directory.appendText("a.json", formatReadings(1, 2));
    assertIncomplete(directory.resumeStream(), "b.json now has the same content as", "a.json");
  }

  @Test
  void anUnterminatedLastRowSurvivesTheDeletionOfItsFile() throws Exception {
    writeText("a.csv", CSV_HEADER + "1424696633908,d,1\n1424696633909,e,2");
    writeText("b.csv", CSV_HEADER + "1424696633910,f,3");
    writeText("c.csv", CSV_HEADER + "1424696633911,g,4\nshort");
    directory.resumeStream().succeeded();
    Files.delete(directory.resolveFile("a.csv"));
    Files.delete(directory.resolveFile("c.csv"));
    writeText("b.csv", CSV_HEADER + "1424696633912,h,5\n");
    Run run = directory.resumeStream();
    assertThat(run.rows("total", "events"), contains("5"));
    assertThat(run.rows("rejected", "line", "text"), contains("3|short"));
  }

  private void writeText(String name, String text) throws IOException {
    Files.writeString(directory.resolveFile(name), text);
  }

  private void writeParquet(String lines) throws IOException {
    Path json = Files.writeString(scratch.resolve("rows.json"), lines);
    Run.convert(json, directory.resolveFile("a.parquet"), "--mode=overwrite").succeeded();
  }

  private void moveFile(String from, String to) throws IOException {
    Files.move(directory.resolveFile(from), directory.resolveFile(to));
  }

  private void compressFile(String name) throws IOException {
    Files.write(
        directory.resolveFile(name + ".gz"),
        Archives.compress("gz", Files.readString(directory.resolveFile(name))));
  }
}
