package dev.contrail.sensors;

import static java.util.Comparator.comparingInt;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sensor that a file's name or header can show. Readings of two sensors are never pooled. */
public enum Sensor {
  ACCELEROMETER("accel(erometer|eration)?s?|acc"),
  UNCALIBRATED_ACCELEROMETER("accel(erometer)? ?uncal(ibrated)?|uncalibrated accelerometer"),
  LINEAR_ACCELERATION("(linear|lin|user) ?acc(el(erometer|eration)?)?|acceleration without g"),
  TOTAL_ACCELERATION("total ?acc(el(eration)?)?"),
  GRAVITY("gravity"),
  GYROSCOPE("gyro?|gyros(cope)?s?"),
  UNCALIBRATED_GYROSCOPE("gyro(scope)? ?uncal(ibrated)?|uncalibrated gyroscope"),
  MAGNETOMETER("mag|magnet(ometer|ic)?s?"),
  UNCALIBRATED_MAGNETOMETER("mag(netometer)? ?uncal(ibrated)?|uncalibrated magnetometer"),
  ORIENTATION("orientation|rotation ?vector|compass"),
  LOCATION("location|gps"),
  ENVIRONMENT("barometer|microphone|pedometer|proximity|battery");

  /** Word boundaries: any character but a letter, or a change from lower to upper case. */
  private static final Pattern WORD_BOUNDARY = Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})");

  private final Pattern words;

  Sensor(String regex) {
    words = Pattern.compile("\\b(" + regex + ")\\b");
  }

  /**
   * The sensor that a file name or a header names; null if it names none, or several.
   *
   * @param hasAxes whether the table has x, y or z, so that "location" in its name is no sensor
   */
  static @Nullable Sensor detect(String name, boolean hasAxes) {
    String text = WORD_BOUNDARY.matcher(name).replaceAll(" ").toLowerCase(Locale.ROOT);
    List<Sensor> candidates =
        Stream.of(values()).filter(s -> !hasAxes || (s != LOCATION && s != ENVIRONMENT)).toList();
    // "Linear acceleration" matches the accelerometer too, so the longest match counts.
    Sensor best = Collections.min(candidates, comparingInt(s -> s.removeFrom(text).length()));
    String rest = best.removeFrom(text);
    boolean namesAnother = candidates.stream().anyMatch(s -> s.words.matcher(rest).find());
    return rest.equals(text) || namesAnother ? null : best;
  }

  private String removeFrom(String text) {
    return words.matcher(text).replaceAll("");
  }

  /** Its value for {@code --sensor}. */
  String getLabel() {
    return name().toLowerCase(Locale.ROOT);
  }
}
