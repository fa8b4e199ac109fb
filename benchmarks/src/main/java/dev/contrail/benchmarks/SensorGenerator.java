package dev.contrail.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Seeded readings in JSON Lines, shaped like the Heterogeneity Activity Recognition data. Users
 * wear the same devices in turn, each device has its own clock, and every file spans the whole
 * time.
 */
public final class SensorGenerator {
  /** A morning in February 2015. */
  public static final long START_MILLIS = 1_424_686_735_000L;

  private static final List<String> ACTIVITIES =
      List.of("stand", "sit", "walk", "stairsup", "stairsdown", "bike", "null");
  private static final List<String> MODELS = List.of("nexus4", "s3", "s3mini", "samsungold");
  private static final int USERS = 9;
  private static final int DEVICES = 8;
  private static final long TURN_MILLIS = 3 * 3_600_000L;
  private static final long WORN_MILLIS = 90 * 60_000L;
  private static final long ACTIVITY_MILLIS = 5 * 60_000L + 1_700;

  /** How much to write. */
  public record Size(int files, int rowsPerFile) {
    /** Size 1 is 6.2 M readings in 80 files. */
    public static Size times(int factor) {
      return new Size(80 * factor, 78_000);
    }
  }

  private final SplittableRandom random;
  private final long[] skews;

  private SensorGenerator(long seed) {
    random = new SplittableRandom(seed);
    skews = random.longs(DEVICES, -900_000, 900_000).toArray();
  }

  /** Writes {@code part-00000.json} and on. */
  public static void write(Path folder, long seed, Size size) throws IOException {
    Files.createDirectories(folder);
    SensorGenerator generator = new SensorGenerator(seed);
    for (int file = 0; file < size.files(); file++) {
      Path path = folder.resolve(String.format(Locale.ROOT, "part-%05d.json", file));
      try (Writer out = Files.newBufferedWriter(path)) {
        for (int row = 0; row < size.rowsPerFile(); row++) {
          out.append(generator.line(row, size.rowsPerFile())).append('\n');
        }
      }
    }
  }

  /** The lines of one file. */
  public static List<String> lines(long seed, int rows) {
    SensorGenerator generator = new SensorGenerator(seed);
    return IntStream.range(0, rows).mapToObj(row -> generator.line(row, rows)).toList();
  }

  private String line(int row, int rows) {
    long worn = (long) ((row + random.nextDouble()) / rows * USERS * WORN_MILLIS);
    int user = (int) (worn / WORN_MILLIS);
    long arrival = START_MILLIS + user * TURN_MILLIS + worn % WORN_MILLIS;
    int device = random.nextInt(DEVICES);
    int activity = (int) (worn / ACTIVITY_MILLIS % ACTIVITIES.size());
    String model = MODELS.get(device / 2);
    double vigour = 0.02 + 0.5 * activity;
    return "{\"Arrival_Time\":"
        + arrival
        + ",\"Creation_Time\":"
        + ((arrival + skews[device]) * 1_000_000 + random.nextInt(1_000_000))
        + ",\"Device\":\""
        + model
        + "_"
        + (device % 2 + 1)
        + "\",\"Index\":"
        + random.nextInt(400_000)
        + ",\"Model\":\""
        + model
        + "\",\"User\":\""
        + (char) ('a' + user)
        + "\",\"gt\":\""
        + ACTIVITIES.get(activity)
        + "\",\"x\":"
        + axis(vigour)
        + ",\"y\":"
        + axis(vigour)
        + ",\"z\":"
        + axis(vigour)
        + "}";
  }

  /** Phones report floats, which have about eight digits. */
  private float axis(double vigour) {
    return (float) (random.nextGaussian() * vigour);
  }
}
