package dev.contrail.io.output;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.is;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTablesTest {
  @ParameterizedTest
  @CsvSource({
    "3,3",
    "-0.0000001,0",
    "0.05,0.05",
    "-2.0000016,-2.000002",
    "1e-6,0.000001",
    "1.5e21,1500000000000000000000"
  })
  void numbersHaveSixPlacesAndNoExponent(double number, String text) {
    assertThat(CsvTables.format(number), is(text));
  }

  @Test
  void anyNumberIsWrittenToWithinItsLastPlace() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      double number = random.nextGaussian() * Math.pow(10, random.nextInt(20) - 7);
      String text = CsvTables.format(number);
      assertThat(text, text.matches("-?\\d+(\\.\\d{0,5}[1-9])?"), is(true));
      assertThat(Double.parseDouble(text), closeTo(number, 0.5e-6 + 2 * Math.ulp(number)));
    }
  }
}
