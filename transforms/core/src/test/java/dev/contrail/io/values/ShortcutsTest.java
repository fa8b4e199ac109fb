package dev.contrail.io.values;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.oneOf;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A shortcut gives only what the whole cleaner gives. */
class ShortcutsTest {
  static List<Cleaner.WithShortcut<?>> cleaners() {
    return List.of(Instants.NANOSECONDS, Instants.ANY_UNIT, Measurements.INSTANCE);
  }

  @ParameterizedTest
  @MethodSource("cleaners")
  void agreesWithItsCleaner(Cleaner.WithShortcut<?> cleaner) {
    Random random = new Random(1);
    int taken = 0;
    for (int i = 0; i < 50_000; i++) {
      char[] chars = new char[List.of(1, 5, 8, 13, 19).get(random.nextInt(5))];
      for (int at = 0; at < chars.length; at++) {
        chars[at] =
            random.nextInt(12) == 0
                ? ".-e,+/:".charAt(random.nextInt(7))
                : (char) ('0' + random.nextInt(10));
      }
      Object value = cleaner.shortcut(chars, 0, chars.length, true);
      Cell<?> cell = cleaner.clean(new String(chars), Conventions.US);
      if (value != null) {
        taken++;
        assertThat(
            new String(chars), Arrays.asList(cell.value(), cell.problem()), contains(value, null));
        assertThat(cell.clue(), oneOf(null, Clue.DECIMAL_POINT));
      }
    }
    assertThat(taken, greaterThan(1_000));
  }
}
