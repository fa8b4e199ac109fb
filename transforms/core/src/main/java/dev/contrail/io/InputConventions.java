package dev.contrail.io;

import static java.util.Objects.requireNonNullElse;

import dev.contrail.RefusedException;
import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import dev.contrail.io.values.Evidence;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * The date order and the decimal mark of each file of an input. The caller's choice comes first,
 * then the file's own values, then those of the input's other files.
 */
final class InputConventions {
  private final ReadSettings settings;

  /** Where each clue first occurs, in any file, and in one whose format favours the point. */
  private final Map<Clue, String> occurrences = new EnumMap<>(Clue.class);

  private final Map<Clue, String> pointFormatOccurrences = new EnumMap<>(Clue.class);

  InputConventions(ReadSettings settings) {
    this.settings = settings;
  }

  /** Adds what a file has shown. */
  void add(String file, Evidence evidence, boolean favoursPoint) {
    for (Evidence.Sighting sighting : evidence.sightings()) {
      occurrences.putIfAbsent(sighting.clue(), file + ", " + sighting);
      if (favoursPoint) {
        pointFormatOccurrences.putIfAbsent(sighting.clue(), file + ", " + sighting);
      }
    }
  }

  /** The conventions of a file with this evidence; the American ones where nothing decides. */
  Conventions resolve(Evidence file, boolean favoursPoint) {
    Conventions own = settings.conventions(file);
    DateOrder order =
        shows(occurrences, Clue.DAY_FIRST, Clue.MONTH_FIRST)
            ? DateOrder.DAY_FIRST
            : own.dateOrder();
    DecimalMark mark =
        !favoursPoint && shows(occurrences, Clue.DECIMAL_COMMA, Clue.DECIMAL_POINT)
            ? DecimalMark.COMMA
            : own.decimalMark();
    return new Conventions(
        requireNonNullElse(settings.dateOrder(), order),
        requireNonNullElse(settings.decimalMark(), mark));
  }

  /**
   * Refuses a file whose own values leave a convention open that the input does not settle.
   *
   * @throws RefusedException with the lines that disagree, and the flag to give
   */
  void check(String file, Evidence evidence, boolean favoursPoint) {
    Optional<String> cause =
        findDateConflict(evidence).or(() -> findMarkConflict(evidence, favoursPoint));
    if (cause.isPresent()) {
      throw new RefusedException(file + ": " + cause.get());
    }
  }

  /** The date order that is assumed for a file, if no file of the input shows one. */
  Optional<String> describeAssumption(Evidence file) {
    return settings.dateOrder() == null
            && !occurrences.containsKey(Clue.DAY_FIRST)
            && !occurrences.containsKey(Clue.MONTH_FIRST)
        ? file.dateAssumption()
        : Optional.empty();
  }

  private Optional<String> findDateConflict(Evidence file) {
    if (settings.dateOrder() != null
        || !file.isDateOrderOpen()
        || !occurrences.containsKey(Clue.DAY_FIRST)
        || !occurrences.containsKey(Clue.MONTH_FIRST)) {
      return Optional.empty();
    }
    return Optional.of(
        "%s, and no date in it shows the order of day and month; the other files disagree (%s; %s), so give --dateOrder"
            .formatted(
                file.getFirst(Clue.EITHER_ORDER),
                occurrences.get(Clue.DAY_FIRST),
                occurrences.get(Clue.MONTH_FIRST)));
  }

  /** A format that favours the point is put in doubt only by a decimal comma in such a format. */
  private Optional<String> findMarkConflict(Evidence file, boolean favoursPoint) {
    Map<Clue, String> others = favoursPoint ? pointFormatOccurrences : occurrences;
    String comma = others.get(Clue.DECIMAL_COMMA);
    String point = others.get(Clue.DECIMAL_POINT);
    boolean settled = favoursPoint ? comma == null : (comma == null) != (point == null);
    if (settled || settings.decimalMark() != null || !file.isDecimalMarkOpen()) {
      return Optional.empty();
    }
    return Optional.of(
        file.describeOpenMark(
            comma == null ? "" : " (" + comma + (point == null ? "" : "; " + point) + ")"));
  }

  private static boolean shows(Map<Clue, String> clues, Clue present, Clue absent) {
    return clues.containsKey(present) && !clues.containsKey(absent);
  }
}
