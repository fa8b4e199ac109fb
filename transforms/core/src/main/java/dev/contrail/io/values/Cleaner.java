package dev.contrail.io.values;

import org.jspecify.annotations.Nullable;

/** Reads the text of a cell. It is pure, so a reader calls it once for each distinct text. */
@FunctionalInterface
public interface Cleaner<V> {
  /** Cleans a text that is not empty and has no spaces around it. Never throws. */
  Cell<V> clean(String text, Conventions conventions);

  /** The cleaner for a column whose header names {@code unit}; null if the unit does not apply. */
  default @Nullable Cleaner<V> forUnit(String unit) {
    return null;
  }

  /** A cleaner for a column whose texts hardly repeat, so that it pays to know the usual ones. */
  interface WithShortcut<V> extends Cleaner<V> {
    /**
     * The value of a text that {@link #clean} would find no problem and no new clue in; null for
     * any text that it leaves to {@code clean}.
     *
     * @param pointShown whether the point is already known to be the decimal mark
     */
    @Nullable V shortcut(char[] chars, int offset, int length, boolean pointShown);

    /** The same for a value of a columnar file, which means what its text would. */
    @Nullable V shortcut(Object value);
  }
}
