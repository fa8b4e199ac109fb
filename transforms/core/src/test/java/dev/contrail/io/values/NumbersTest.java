package dev.contrail.io.values;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "12|12||",
        "-0.0|0||DECIMAL_POINT",
        ".5|0.5||DECIMAL_POINT",
        "+3|3||",
        "1.448E3|1448||DECIMAL_POINT",
        "1,448|1448||EITHER_MARK",
        "1.448|1.448||EITHER_MARK",
        "0.125|0.125||DECIMAL_POINT",
        "0,125|0.125||DECIMAL_COMMA",
        "1,448.5|1448.5||DECIMAL_POINT",
        "1.448,5|1448.5||DECIMAL_COMMA",
        "1.234.567|1234567||DECIMAL_COMMA",
        "1 448|1448||",
        "(10)|-10|REPAIRED|",
        "10-|-10|REPAIRED|",
        "820$$$|820|REPAIRED|",
        "200 $|200|REPAIRED|",
        "$ 100.00|100|REPAIRED|DECIMAL_POINT",
        "NA|||",
        "NAN||UNREADABLE|",
        "$$$||UNREADABLE|",
        "1d||UNREADABLE|",
        "0x1p3||UNREADABLE|",
        "1$2||UNREADABLE|",
        "-||UNREADABLE|",
        ".||UNREADABLE|",
        "1,2,3||UNREADABLE|",
        "1e999||OUT_OF_RANGE|"
      })
  void spellings(String text, Double value, Problem problem, Clue clue) {
    assertThat(Numbers.money(text, Conventions.US), is(new Cell<>(value, problem, clue)));
  }

  @Test
  void readsWhatTheJdkWritesInEitherConvention() {
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      int places = random.nextInt(5);
      BigDecimal number = BigDecimal.valueOf(random.nextInt() >> random.nextInt(31), places);
      boolean german = random.nextBoolean();
      String text =
          String.format(
              german ? Locale.GERMANY : Locale.US,
              (random.nextBoolean() ? "%,." : "%.") + places + "f",
              number);
      Conventions conventions =
          new Conventions(DateOrder.MONTH_FIRST, german ? DecimalMark.COMMA : DecimalMark.POINT);

      Cell<Double> cell = Numbers.number(text, conventions);
      assertThat(text, cell.value(), is(number.doubleValue()));
      assertThat(text, cell.clue() != null && conventions.isDisprovedBy(cell.clue()), is(false));
    }
  }

  @Test
  void onlyAnOpenNumberDependsOnTheConventions() {
    Random random = new Random(2);
    Conventions german = new Conventions(DateOrder.MONTH_FIRST, DecimalMark.COMMA);
    for (int i = 0; i < 50_000; i++) {
      String text =
          random
              .ints(1 + random.nextInt(7), 0, 16)
              .mapToObj(c -> "0011239..,,-e$(%".substring(c, c + 1))
              .collect(joining());
      Cell<Double> cell = Numbers.money(text, Conventions.US);
      if (cell.clue() != Clue.EITHER_MARK) {
        assertThat(text, Numbers.money(text, german), is(cell));
      }
      assertThat(text, cell.value() != null || cell.problem() != null, is(true));
    }
  }
}
