package dev.contrail.sensors;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contrail.stream.feed.MessageLog;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;

/**
 * The made-up readings of the address {@code demo:}. Three users wear two devices each. It starts
 * an hour back, and then follows the wall clock.
 *
 * @param origin the event time of the first reading
 */
record DemoLog(long origin) implements MessageLog {
  private static final long STEP_MILLIS = 10;
  private static final List<String> USERS = List.of("a", "b", "c");
  private static final List<String> MODELS = List.of("phone", "watch");

  /** From the stillest to the liveliest. */
  private static final List<String> ACTIVITIES = List.of("sit", "stand", "bike", "walk", "stairs");

  private static final long ACTIVITY_MILLIS = 40_000;
  private static final double GRAVITY = 9.81;

  /** The service that opens it. */
  public static final class Provider implements MessageLog.Provider {
    @Override
    public String scheme() {
      return "demo";
    }

    @Override
    public MessageLog open(String address) {
      return new DemoLog(System.currentTimeMillis() - TimeUnit.HOURS.toMillis(1));
    }
  }

  @Override
  public List<Range> ranges() {
    return List.of(new Range("demo", 0, (System.currentTimeMillis() - origin) / STEP_MILLIS));
  }

  @Override
  public void read(Range range, ObjLongConsumer<byte[]> action) {
    for (long offset = range.from(); offset < range.to(); offset++) {
      long time = origin + offset * STEP_MILLIS;
      int user = (int) (offset % USERS.size());
      String model = MODELS.get((int) (offset % MODELS.size()));
      int activity = (int) ((time / ACTIVITY_MILLIS + 2L * user) % ACTIVITIES.size());
      double swing = (0.05 + activity) * Math.sin((double) time / 80);
      String message =
          "{\"event_time\":"
              + time
              + ",\"user\":\""
              + USERS.get(user)
              + "\",\"device\":\""
              + model
              + "_"
              + USERS.get(user)
              + "\",\"model\":\""
              + model
              + "\",\"activity\":\""
              + ACTIVITIES.get(activity)
              + "\",\"x\":"
              + (float) swing
              + ",\"y\":0,\"z\":"
              + (float) (GRAVITY + swing)
              + "}";
      action.accept(message.getBytes(UTF_8), offset);
    }
  }

  @Override
  public void close() {}
}
