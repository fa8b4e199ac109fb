package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Readings of several sensors, and clocks that do not count from 1970. */
class SensorLayoutsTest {
  private static final String POSITIONS = "--columns=user=1,activity=2,event_time=3,x=4,y=5,z=6";
  private static final String TIMES = "select epoch_ms(event_time) from readings";

  @TempDir Path scratch;

  private Run runCase(String name, String... flags) throws IOException {
    return Run.sensors(scratch, Cases.getPath(name), flags);
  }

  private static List<String> queryTimes(Path file, String... flags) {
    List<String> words = new ArrayList<>(List.of(flags));
    words.add("--readings=" + file);
    return Run.sql(TIMES, words.toArray(String[]::new)).lines().stream().skip(1).toList();
  }

  @Test
  void twoSensorsAreNotPooled() throws IOException {
    Run run = runCase("two-sensors");
    assertThat(run.rows("motion", "events", "magnitude_avg"), contains("1|9.8"));
    assertThat(
        run.err(), allOf(containsString("Phones_gyroscope.csv"), containsString("--sensor")));

    Run gyroscope = runCase("two-sensors", "--sensor=gyroscope");
    assertThat(gyroscope.rows("motion", "events", "magnitude_avg"), contains("1|0.02"));
    runCase("two-sensors/Phones_gyroscope.csv").hasResultsOf(gyroscope);
    runCase("two-sensors", "--sensor=magnetometer").refused("Phones_gyroscope.csv", "--sensor");
  }

  @Test
  void onlyTheAccelerometerOfASensorLoggerExportIsRead() throws IOException {
    Path export = Files.createDirectory(scratch.resolve("export"));
    int z = 0;
    for (String sensor :
        List.of(
            "Accelerometer",
            "AccelerometerUncalibrated",
            "TotalAcceleration",
            "Gravity",
            "Gyroscope",
            "Magnetometer")) {
      Files.writeString(
          export.resolve(sensor + ".csv"),
          "time,seconds_elapsed,z,y,x\n1700000000010000000,0.01," + ++z + ",0,0\n");
    }
    Files.writeString(
        export.resolve("Orientation.csv"),
        "time,seconds_elapsed,yaw\n1700000000010000000,0.01,1\n");
    Files.writeString(
        export.resolve("Metadata.csv"), "version,device name,recording time\n3,phone,x\n");
    assertThat(
        Run.sensors(scratch, export).rows("motion", "events", "magnitude_avg"), contains("1|1"));
    assertThat(
        Run.sensors(scratch, export, "--sensor=total_acceleration").rows("motion", "magnitude_avg"),
        contains("3"));

    Files.delete(export.resolve("Accelerometer.csv"));
    Run.sensors(scratch, export).refused("--sensor", "gravity", "gyroscope");
  }

  @ParameterizedTest
  @CsvSource({
    "accel/1.csv,gyro/1.csv",
    "data_1_accel_phone.csv,data_1_gyro_phone.csv",
    "1.csv,LinearAcceleration.csv",
    "location_wrist.csv,gyro_location_wrist.csv"
  })
  void aNameOrADirectoryShowsTheSensor(String accelerometer, String other) throws IOException {
    Path input = scratch.resolve("in");
    for (String name : List.of(accelerometer, other)) {
      Files.createDirectories(input.resolve(name).getParent());
      Files.writeString(
          input.resolve(name),
          "event_time,x,y,z\n2024-05-01T10:00:00Z,0,0," + (name.equals(other) ? 1 : 9) + "\n");
    }
    assertThat(
        Run.sensors(scratch, input).rows("motion", "events", "magnitude_avg"), contains("1|9"));
  }

  @Test
  void sensorLoggerIsRead() throws IOException {
    assertThat(runCase("sensor-logger.csv").rows("total", "events"), contains("2"));
    Path json = scratch.resolve("copy.jsonl");
    Run.convert(Cases.getPath("sensor-logger.csv"), json).succeeded();
    Run.sensors(scratch, json).hasResultsOf(runCase("sensor-logger.csv"));
  }

  @Test
  void anElapsedTimeCountsFromTheOrigin() throws IOException {
    Path file =
        Files.writeString(
            scratch.resolve("Raw Data.csv"), "Time (s),Acceleration x (g)\n0,1\n1.5E0,1\n");
    assertThat(queryTimes(file), contains("0", "1500"));
    assertThat(
        Run.sensors(scratch, file).succeeded().err(),
        allOf(containsString("1970"), containsString("--timeOrigin")));
    assertThat(
        queryTimes(file, "--timeOrigin=2001-09-09T03:46:40+02:00"),
        contains("1000000000000", "1000000001500"));
    assertThat(
        Run.sql("select max(x) from readings", "--readings=" + file).lines().getLast(),
        is("9.80665"));
    Run.sensors(scratch, file, "--timeOrigin=noon").refused("--timeOrigin");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet"})
  void anInferredUnitIsNamedAndCanBeOverridden(String format) throws IOException {
    Path file = scratch.resolve("boot." + format);
    Run.convert(Cases.getPath("boot-clock.csv"), file).succeeded();
    String columns = "--columns=event_time=timestamp";
    assertThat(
        Run.sensors(scratch, file, columns).succeeded().err(),
        allOf(containsString("read as milliseconds since 1970"), containsString("--timeUnit")));
    assertThat(
        queryTimes(file, columns, "--timeUnit=ns"), contains("1400000", "1400050", "1400100"));
    assertThat(queryTimes(file, columns, "--timeUnit=ms").getFirst(), is("1400000000000"));
  }

  @Test
  void aHeaderlessLogIsMappedByPosition() throws IOException {
    runCase("wisdm.txt").refused("wisdm.txt", "--columns=FIELD=1");
    Path file = Cases.getPath("wisdm.txt");
    assertThat(
        Run.sql(
                "select user, activity, epoch_ms(event_time), z from readings",
                "--readings=" + file,
                POSITIONS)
            .lines()
            .subList(1, 3),
        contains("7,Jogging,52000000,0.5", "7,Jogging,52000050,0.9"));
    Run run = runCase("wisdm.txt", POSITIONS);
    assertThat(run.findings(), is(empty()));
    assertThat(run.err(), containsString("nanoseconds since boot"));
  }

  @Test
  void countsOfSeveralSizesInALogNeedTheUnit() throws IOException {
    Path file =
        Files.writeString(
            scratch.resolve("raw.txt"),
            "7,Jogging,52000000000000,0,0,1;\n8,Walking,1400000000000,0,0,2,;\n8,Walking,1400000000000,0,0,3;\n");
    Run.sensors(scratch, file, POSITIONS).refused("raw.txt", "--timeUnit");
    assertThat(
        queryTimes(file, POSITIONS, "--timeUnit=ns"), contains("52000000", "1400000", "1400000"));
  }
}
