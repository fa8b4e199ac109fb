package dev.contrail.options;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Validation;
import org.jspecify.annotations.Nullable;

/** The flags of {@code contrail sensors}. */
public interface SensorsOptions extends AnalysisOptions, StreamOptions, ReadingFlags {
  @Flag(rank = 1, value = "INPUT", list = true, role = Flag.Role.RUN)
  @Description("Accelerometer readings: a file, a folder, a glob, or a list of them.")
  @Validation.Required
  String getReadings();

  void setReadings(String value);

  @Flag(rank = 20, value = "DURATION")
  @Description("The size of the tumbling and the sliding windows.")
  @Default.String("10m")
  String getWindow();

  void setWindow(String value);

  @Flag(rank = 21, value = "DURATION")
  @Description("How often a sliding window starts.")
  @Default.String("5m")
  String getSlide();

  void setSlide(String value);

  @Flag(rank = 22, value = "DURATION")
  @Description("The silence that ends a session.")
  @Default.String("10m")
  String getGap();

  void setGap(String value);

  @Flag(rank = 70, value = "DURATION", role = Flag.Role.STREAM_RESULT)
  @Description(
      "Close windows this far behind the slowest device. By default no reading is too late.")
  @Nullable String getWatermarkDelay();

  void setWatermarkDelay(String value);

  @Flag(rank = 71, value = "DURATION", role = Flag.Role.STREAM_PACE)
  @Description("How long a silent device holds the watermark back.")
  @Default.String("1m")
  String getIdleTimeout();

  void setIdleTimeout(String value);
}
