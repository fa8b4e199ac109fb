package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a value leaves open, the whole file decides, or the user. */
class AmbiguityTest {
  private static final String HEADER = "date,origin,dep_delay\n";

  /** More rows than the reader samples, so that its first guess is wrong. */
  private static final String OPEN_DATES = "03/04/2019,DEN,1\n".repeat(600);

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"--splitSize=700", "--splitSize=1000000"})
  void aLateDateDecidesTheOrderOfAllBeforeIt(String flag) throws IOException {
    Run run = Run.onText(scratch, HEADER + OPEN_DATES + "27/03/2019,DEN,1\n", flag);
    assertThat(
        run.rows("by_date", "flight_date", "flights"), contains("2019-03-27|1", "2019-04-03|600"));
  }

  @Test
  void eachFileHasItsOwnOrder() throws IOException {
    Files.writeString(scratch.resolve("a.csv"), HEADER + OPEN_DATES + "27/03/2019,DEN,1\n");
    Files.writeString(scratch.resolve("b.csv"), HEADER + "03/04/2019,DEN,1\n03/27/2019,DEN,1\n");
    assertThat(
        Run.flights(scratch, scratch).rows("by_date", "flight_date", "flights"),
        contains("2019-03-04|1", "2019-03-27|2", "2019-04-03|600"));
  }

  @Test
  void openDatesAreMonthFirstWithALineThatSaysSo() throws IOException {
    Run run = Run.onText(scratch, HEADER + OPEN_DATES);
    assertThat(run.rows("by_date", "flight_date"), contains("2019-03-04"));
    assertThat(
        run.err(), allOf(containsString("line 2 has 03/04/2019"), containsString("--dateOrder")));

    Run told = Run.onText(scratch, HEADER + OPEN_DATES, "--dateOrder=day_first");
    assertThat(told.rows("by_date", "flight_date"), contains("2019-04-03"));
    assertThat(told.err(), not(containsString("--dateOrder")));
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 1_000_000})
  void bothOrdersInOneFileAreRefusedWithBothLines(int splitSize) throws IOException {
    Run.onText(
            scratch,
            HEADER + "03/27/2019,DEN,1\n" + OPEN_DATES + "27/03/2019,DEN,1\n",
            "--splitSize=" + splitSize)
        .refused("flights.csv", "line 2 has 03/27/2019", "line 603 has 27/03/2019");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1.448|2,5|868800", "1.448|2.5|868.8", "1,448|2,5|868.8", "1,448|2.5|868800"})
  void aLateNumberDecidesTheDecimalMark(String open, String proof, String total)
      throws IOException {
    String text =
        "origin;distance;dep_delay\n" + ("DEN;" + open + ";1\n").repeat(600) + "DEN;;" + proof;
    assertThat(
        Run.onText(scratch, text, "--splitSize=900").rows("overview", "distance_total"),
        contains(total));
  }

  @Test
  void anOpenDecimalMarkIsRefusedUntilItIsGiven() throws IOException {
    String text = "origin;distance\nDEN;602\nANC;1.448\n";
    Run.onText(scratch, text).refused("line 3 has 1.448", "--decimalMark");
    assertThat(
        Run.onText(scratch, text, "--decimalMark=comma").rows("overview", "distance_total"),
        contains("2050"));
  }

  /** Small files share their cleaned texts, but not what those have shown. */
  @Test
  void eachFileOfAFolderShowsItsOwnDateOrder(@TempDir Path folder) throws IOException {
    for (String name : List.of("a.csv", "b.csv")) {
      Files.writeString(
          folder.resolve(name),
          "date,dep_delay\n"
              + "03/04/2019,1\n".repeat(500)
              + "27/03/2019,"
              + name.indexOf('a')
              + "\n");
    }
    assertThat(
        Run.flights(folder, folder).rows("by_date", "flight_date", "flights"),
        contains("2019-03-27|2", "2019-04-03|1000"));
  }
}
