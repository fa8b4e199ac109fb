package dev.contrail.benchmarks;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every comparison with the oracle rests on this one, so it must be able to fail. */
class TablesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,1.0|a,1|0",
        "a,0.3333333333|a,0.333333|0",
        "a,2.5e9|a,2500000000.4|0",
        "a,1|a,1.00001|1",
        "a,|a,0|1",
        "a,1|b,1|1",
        "a,1|a,1;b,2|1",
        "a,1;b,2|b,2;a,1|1",
        "a,1|a,1,|1"
      })
  void onlyRoundingIsForgiven(
      String expected, String actual, int differences, @TempDir Path one, @TempDir Path other)
      throws IOException {
    Files.writeString(one.resolve("t.csv"), expected.replace(';', '\n'));
    Files.writeString(other.resolve("t.csv"), actual.replace(';', '\n'));
    assertThat(Tables.differences(one, other, List.of("t")), hasSize(differences));
  }

  @Test
  void aSeedAlwaysGivesTheSameFiles(@TempDir Path folder) throws IOException {
    ChallengeGenerator.Size size = new ChallengeGenerator.Size(300, 10, 10, 1);
    Path first = ChallengeGenerator.write(folder.resolve("a"), 1, size).flights();
    assertThat(
        Files.mismatch(first, ChallengeGenerator.write(folder.resolve("b"), 1, size).flights()),
        is(-1L));
    assertThat(
        Files.mismatch(first, ChallengeGenerator.write(folder.resolve("c"), 2, size).flights()),
        is(not(-1L)));
  }
}
