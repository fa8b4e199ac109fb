package dev.contrail.pipelines.run;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;

class ProgressLineTest {
  @Test
  void theTimeLeftFollowsThePaceSoFar() {
    assertThat(
        ProgressLine.text(250_000_000, 1_000_000_000, 2_300_000, 2),
        is("250.0 of 1000.0 MB, 2,300,000 rows, 6 s left"));
    assertThat(ProgressLine.text(1_000_000, 1_000_000_000, 9, 1), endsWith("16 min left"));
  }

  @Test
  void thereIsNoEstimateWithoutAPaceOrPastTheEnd() {
    assertThat(ProgressLine.text(0, 5_000_000, 0, 1), is("5.0 MB to read"));
    assertThat(ProgressLine.text(7_000_000, 5_000_000, 10, 1), is("5.0 of 5.0 MB, 10 rows"));
  }
}
