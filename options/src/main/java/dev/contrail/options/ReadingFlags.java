package dev.contrail.options;

import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The flags of every command that reads sensor readings. */
public interface ReadingFlags extends PipelineOptions {
  @Flag(rank = 46, value = "s|ms|us|ns")
  @Description("The unit of a reading's time, if that is a count. By default its size decides.")
  @Nullable String getTimeUnit();

  void setTimeUnit(String value);

  @Flag(rank = 47, value = "TIME")
  @Description("The time from which the elapsed times of readings count. By default 1970.")
  @Nullable String getTimeOrigin();

  void setTimeOrigin(String value);

  @Flag(rank = 48, value = "NAME")
  @Description(
      "The sensor to read, such as gyroscope, if the files are of several. By default the accelerometer.")
  @Nullable String getSensor();

  void setSensor(String value);
}
