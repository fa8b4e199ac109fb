package dev.contrail.io.values;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "uuuu-MM-dd|MONTH_FIRST", "M/d/yy|MONTH_FIRST", "M/d/uuuu '12:00:00 AM'|MONTH_FIRST",
            "uuuu/MM/dd|DAY_FIRST",
        "uuuuMMdd|DAY_FIRST", "dd.MM.uuuu|DAY_FIRST", "dd-MMM-yy|MONTH_FIRST",
            "dd/MM/uuuu|DAY_FIRST",
        "MMMM d, uuuu|DAY_FIRST", "d MMM uuuu|MONTH_FIRST", "uuuu-MM-dd'T00:00:00.000Z'|MONTH_FIRST"
      })
  void readsWhatTheJdkWrites(String pattern, DateOrder order) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
    Conventions conventions = new Conventions(order, DecimalMark.POINT);
    Random random = new Random(1);
    for (int i = 0; i < 1_000; i++) {
      LocalDate date = LocalDate.of(1987, 1, 1).plusDays(random.nextInt(36_500));
      Cell<LocalDate> cell = Dates.date(format.format(date), conventions);
      assertThat(format.format(date), cell.value(), is(date));
      assertThat(cell.clue() != null && conventions.isDisprovedBy(cell.clue()), is(false));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2019-02-30",
        "13/13/2019",
        "0/1/2019",
        "2019-03",
        "01010001",
        "1-Foo-19",
        "2019-03-04x"
      })
  void whatIsNoDayIsUnreadable(String text) {
    assertThat(Dates.date(text, Conventions.US), is(Cell.lost(Problem.UNREADABLE)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"43551", "43551.75"})
  void aSerialNumberIsNamedAsSuch(String text) {
    assertThat(Dates.date(text, Conventions.US), is(Cell.lost(Problem.SERIAL_NUMBER)));
  }

  @ParameterizedTest
  @CsvSource({
    "5,5",
    "0635,635",
    "635.0,635",
    "2400,2400",
    "6:35,635",
    "12:05 AM,5",
    "6:35:00 pm,1835",
    "2500,",
    "-1,"
  })
  void timesOfDay(String text, Integer clock) {
    assertThat(Dates.clock(text, Conventions.US).value(), is(clock));
  }
}
