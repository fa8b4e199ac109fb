package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An analysis whose keys never repeat is refused by their name, in a heap that they would fill. */
class ManyKeysTest {
  @TempDir Path scratch;

  /** With 1 GB, each of the tasks exceeds its share of the heap, and they take turns. */
  @ParameterizedTest
  @ValueSource(strings = {"-Xmx4g", "-Xmx1g"})
  void moreProcessorsDoNotLowerTheLimit(String heap) throws Exception {
    Files.write(
        scratch.resolve("dates.csv"),
        Stream.concat(
                Stream.of("date,dep_delay"),
                IntStream.range(0, 8 * 14_000)
                    .mapToObj(n -> LocalDate.of(1987, 1, 1).plusDays(n % 14_000) + ",1"))
            .toList());
    Run run =
        Shell.run(
            scratch,
            "env",
            "CONTRAIL_JAVA_OPTS=-XX:ActiveProcessorCount=32 " + heap + " " + Shell.QUICK_START,
            Checkout.launcher(),
            "flights",
            "--flights=dates.csv",
            "--splitSize=200000",
            "--output=out");
    assertThat(run.rows("by_date", "flights"), is(Collections.nCopies(14_000, "8")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          flights | --flights  | tail_num,carrier,dep_delay | N#,AA,1            | tail_number
          flights | --flights  | carrier,dep_delay          | C#,1900            | carriers
          flights | --flights  | carrier,dep_delay          | AA,#               | delays
          sensors | --readings | arrival_time,user          | 1424686735000,u#   | users
          sensors | --readings | arrival_time,user          | 1#000,a            | sessions
          """)
  void isRefused(String command, String flag, String header, String row, String keys)
      throws Exception {
    Files.write(
        scratch.resolve("ids.csv"),
        Stream.concat(
                Stream.of(header),
                IntStream.range(0, 2_000_000)
                    .mapToObj(n -> row.replace("#", "" + (100_000_000 + 7 * n))))
            .toList());
    Shell.run(
            scratch,
            "env",
            "CONTRAIL_JAVA_OPTS=-Xmx512m -XX:ActiveProcessorCount=2 " + Shell.QUICK_START,
            Checkout.launcher(),
            command,
            flag + "=ids.csv",
            command.equals("sensors") ? List.of("--gap=1s") : List.of(),
            "--output=out")
        .refused("distinct", keys, "-Xmx");
  }
}
