package dev.contrail.io.values;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;

/** The first sighting of each {@link Clue} in a file, from which its conventions follow. */
public final class Evidence {
  /** Where a clue was first seen. */
  public record Sighting(Clue clue, long line, String text) implements Serializable {
    @Override
    public String toString() {
      return "line " + line + " has " + text;
    }
  }

  private final EnumMap<Clue, Sighting> first = new EnumMap<>(Clue.class);

  /** Notes a clue. Lines must come in order. */
  public void add(Clue clue, long line, String text) {
    if (!first.containsKey(clue)) {
      first.put(clue, new Sighting(clue, line, text));
    }
  }

  /** Adds what a later part of the file has shown, which has this many lines before it. */
  public Evidence append(List<Sighting> later, long linesBefore) {
    later.forEach(seen -> add(seen.clue(), linesBefore + seen.line(), seen.text()));
    return this;
  }

  public List<Sighting> sightings() {
    return List.copyOf(first.values());
  }

  public boolean has(Clue clue) {
    return first.containsKey(clue);
  }

  /** The first sighting of a clue that it {@link #has}. */
  public Sighting getFirst(Clue clue) {
    return requireNonNull(first.get(clue));
  }

  /** Whether some date depends on the order, and none shows it. */
  public boolean isDateOrderOpen() {
    return has(Clue.EITHER_ORDER) && !has(Clue.DAY_FIRST) && !has(Clue.MONTH_FIRST);
  }

  /** Whether some number depends on the decimal mark, and none shows it. */
  public boolean isDecimalMarkOpen() {
    return has(Clue.EITHER_MARK) && !has(Clue.DECIMAL_POINT) && !has(Clue.DECIMAL_COMMA);
  }

  /** The order that the dates prove; month first if they prove none, or both. */
  public DateOrder dateOrder() {
    return has(Clue.DAY_FIRST) && !has(Clue.MONTH_FIRST)
        ? DateOrder.DAY_FIRST
        : DateOrder.MONTH_FIRST;
  }

  /** The mark that the numbers prove; the point if they prove none, or both. */
  public DecimalMark decimalMark() {
    return has(Clue.DECIMAL_COMMA) && !has(Clue.DECIMAL_POINT)
        ? DecimalMark.COMMA
        : DecimalMark.POINT;
  }

  /** Why {@link #dateOrder} cannot be trusted, if it cannot. */
  public Optional<String> dateConflict() {
    return has(Clue.DAY_FIRST) && has(Clue.MONTH_FIRST)
        ? Optional.of(
            first.get(Clue.DAY_FIRST)
                + ", with the day first, but "
                + first.get(Clue.MONTH_FIRST)
                + ", with the month first; mend the dates, or give --dateOrder")
        : Optional.empty();
  }

  /** What {@link #dateOrder} assumes, if the dates leave it open. */
  public Optional<String> dateAssumption() {
    return isDateOrderOpen()
        ? Optional.of(
            first.get(Clue.EITHER_ORDER)
                + ", and no date shows the order of day and month; read month first, as the"
                + " layout is American (--dateOrder=DAY_FIRST overrides this)")
        : Optional.empty();
  }

  /**
   * Why the marks that the numbers show cannot be trusted, if a number depends on them. Some
   * formats favour the point.
   */
  public Optional<String> markConflict(boolean favoursPoint) {
    boolean conflicting = has(Clue.DECIMAL_COMMA) && favoursPoint != has(Clue.DECIMAL_POINT);
    return conflicting && has(Clue.EITHER_MARK)
        ? Optional.of(describeOpenMark(""))
        : Optional.empty();
  }

  /** Says that a number cannot be read; {@code examples} may name the numbers that disagree. */
  public String describeOpenMark(String examples) {
    return first.get(Clue.EITHER_MARK)
        + ", and the other numbers"
        + examples
        + " do not settle whether that mark groups thousands or starts a fraction; give"
        + " --decimalMark=POINT or --decimalMark=COMMA";
  }

  /** Whether fields that were passed over might change the rows, or the numbers that were read. */
  public boolean needsEveryField() {
    return has(Clue.NO_KEY) || isDecimalMarkOpen();
  }

  /** Whether the values seen were read as {@code settled} would read them. */
  public boolean allows(Conventions assumed, Conventions settled) {
    return !dependsOnChoiceOf(assumed, settled);
  }

  /** Whether any value seen would be read differently by these two. */
  public boolean dependsOnChoiceOf(Conventions one, Conventions other) {
    return (one.dateOrder() != other.dateOrder() && (has(Clue.EITHER_ORDER) || has(Clue.DAY_FIRST)))
        || (one.decimalMark() != other.decimalMark() && has(Clue.EITHER_MARK));
  }
}
