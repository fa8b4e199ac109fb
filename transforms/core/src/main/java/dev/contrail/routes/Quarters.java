package dev.contrail.routes;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/** Sets of calendar quarters, as bits. */
final class Quarters {
  private Quarters() {}

  static int toIndex(int year, int quarter) {
    return 4 * year + quarter - 1;
  }

  static BitSet ofDates(Collection<LocalDate> dates) {
    BitSet quarters = new BitSet();
    dates.forEach(
        date -> quarters.set(toIndex(date.getYear(), date.get(IsoFields.QUARTER_OF_YEAR))));
    return quarters;
  }

  /** Such as {@code 2019 Q1 to 2019 Q3 and 2022 Q1}. */
  static String format(BitSet quarters) {
    List<String> ranges = new ArrayList<>();
    for (int first = quarters.nextSetBit(0); first >= 0; ) {
      int end = quarters.nextClearBit(first);
      ranges.add(format(first) + (end - first > 1 ? " to " + format(end - 1) : ""));
      first = quarters.nextSetBit(end);
    }
    return String.join(" and ", ranges);
  }

  private static String format(int index) {
    return index / 4 + " Q" + (index % 4 + 1);
  }
}
