package dev.contrail.flights;

import dev.contrail.io.values.Cell;
import dev.contrail.io.values.Cleaner;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Texts;
import java.util.regex.Pattern;

/** Reads only whether a time or a duration, in any spelling and unit, is other than zero. */
enum NonZeroCleaner implements Cleaner<Boolean> {
  INSTANCE;

  private static final Pattern ZERO = Pattern.compile("[0:.,]+");

  @Override
  public Cell<Boolean> clean(String text, Conventions conventions) {
    return Texts.meansUnknown(text) ? Cell.unknown() : Cell.of(!ZERO.matcher(text).matches());
  }

  @Override
  public Cleaner<Boolean> forUnit(String unit) {
    return this;
  }
}
