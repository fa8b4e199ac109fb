package dev.contrail.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.contrail.io.FileReport;
import dev.contrail.io.format.Format;
import dev.contrail.sensors.ReadingIO;
import dev.contrail.sensors.SensorRollup;
import dev.contrail.sensors.SensorTables;
import dev.contrail.sensors.Spans;
import dev.contrail.stream.feed.Feed;
import dev.contrail.stream.feed.Ledger;
import dev.contrail.stream.feed.Pace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a stream does as time passes. The tests tell the planner what time it is. */
class WallClockTest {
  private static final long START = 1_700_000_000_000L;
  private static final long MINUTE = 60_000;
  private static final String HEADER = "event_time,device,gt\n";

  @TempDir Path scratch;
  private Path in;
  private CheckpointFolder folder;
  private LiveScan scan;
  private Planner planner;

  @BeforeEach
  void start() throws IOException {
    FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
    in = Files.createDirectory(scratch.resolve("in"));
    LiveInput<?, ?, ?> input =
        new LiveInput<>(
            ReadingIO.read().follow(),
            Feed.of(in.toString(), Set.of()),
            SensorRollup.combineFn(new Spans(MINUTE, MINUTE, MINUTE)),
            SensorTables.bound(Duration.ofMinutes(30), Duration.ofSeconds(60)),
            null);
    folder = CheckpointFolder.claim(scratch.resolve("state").toString(), Format.CSV);
    folder.start(
        new Checkpoint(
            0, List.of(), false, Feed.Backlog.WAITING, null, List.of(input.start(Ledger.EMPTY))));
    scan =
        new LiveScan(
            List.of(input),
            new Pace(2, Duration.ofSeconds(1), Duration.ofSeconds(1), 2, Duration.ofMinutes(10)),
            folder);
    planner = scan.planner();
    at(0);
  }

  @Test
  void aFileWaitsUntilItsSizeHasStood() throws IOException {
    append("a.csv", HEADER + row(-100, "a"));
    assertThat(rowsAt(1_000), is(0L));
    append("a.csv", row(-99, "a"));
    assertThat(List.of(rowsAt(1_900), rowsAt(2_800), rowsAt(2_900)), contains(0L, 0L, 2L));
  }

  @Test
  void aLogThatNeverPausesIsStillFollowed() throws IOException {
    append("a.csv", HEADER);
    List<Long> rows = new ArrayList<>();
    for (int second = 1; second <= 12; second++) {
      append("a.csv", row(-100, "a"));
      rows.add(rowsAt(second * 1_000L));
    }
    assertThat(rows.subList(9, 12), contains(0L, 11L, 12L));
  }

  @Test
  void aLastRowWithNoEndWaitsForItsWriter() throws IOException {
    append("a.csv", HEADER + row(-100, "a").strip());
    assertThat(
        List.of(rowsAt(1_000), rowsAt(2_000), rowsAt(31_000), rowsAt(32_000)),
        contains(0L, 0L, 0L, 1L));
    append("a.csv", "\n" + row(-100, "a") + "short\n");
    Journal.writeTails(
        List.of(at(33_000).input("readings").journals().getFirst()),
        scratch + "/rejected.csv",
        Format.CSV);
    assertThat(Files.readString(scratch.resolve("rejected.csv")), containsString("a.csv,4,"));
  }

  @Test
  void aLogThatPausesInsideAValueIsNotCut() throws IOException {
    append("a.csv", HEADER + row(-100, "a"));
    at(1_000);
    at(2_000);
    append("a.csv", row(-99, "a").strip());
    assertThat(List.of(rowsAt(3_000), rowsAt(200_000)), contains(1L, 1L));
    append("a.csv", "ting\n");
    FileReport report = at(201_000).input("readings").ledger().reports().getFirst();
    assertThat(List.of(report.rowsKept(), report.rowsRejected()), contains(2L, 0L));
  }

  @Test
  void filesComeAtThePaceThatWasSet() throws IOException {
    for (int file = 0; file < 5; file++) {
      append(file + ".csv", HEADER + row(-100 + file, "a"));
    }
    assertThat(
        List.of(rowsAt(1_000), rowsAt(2_000), rowsAt(2_500), rowsAt(3_000), rowsAt(4_000)),
        contains(0L, 2L, 2L, 4L, 5L));
    assertThat(
        List.of(at(5_000).last(), at(604_000).last(), at(605_000).last()),
        contains(false, false, true));
  }

  @Test
  void theSlowestDeviceHoldsTheWatermarkUntilItIsIdle() throws IOException {
    append("a.csv", HEADER + row(-200, "slow") + row(-100, "fast"));
    at(1_000);
    assertThat(watermarkAt(2_000), is(-230L));
    append("a.csv", row(-90, "fast"));
    assertThat(
        List.of(watermarkAt(50_000), watermarkAt(61_000), watermarkAt(62_000)),
        contains(-230L, -230L, -120L));
    append("a.csv", row(-199, "slow"));
    assertThat("it never goes back", watermarkAt(63_000), is(-120L));
    assertThat(at(63_000).input("readings").ledger().reports().getFirst().rowsFiltered(), is(1L));
  }

  @Test
  void aClockInTheFutureDecidesNothingEvenAlone() throws IOException {
    append("a.csv", HEADER + row(-200, "right") + row(60, "ahead"));
    at(1_000);
    at(2_000);
    append("a.csv", row(70, "ahead"));
    assertThat(watermarkAt(100_000), is(-230L));
  }

  @Test
  void aTriggerThatIsRepeatedOrIncompleteCountsNothingTwice() throws IOException {
    append("a.csv", HEADER + row(-100, "a"));
    at(1_000);
    Share.Outcome one = scan.read(planner.poll(START + 2_000).getFirst());
    scan.commit(List.of(one, one));
    assertThat(rowsAt(2_100), is(0L));
    List<Share.Outcome> outcomes = planner.poll(START + 3_000).stream().map(scan::read).toList();
    scan.commit(outcomes);
    scan.commit(outcomes);
    assertThat(rowsAt(4_000), is(1L));
  }

  @Test
  void anIoErrorIsRetriedAndDoesNotResetTheIdleTimeout() throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(archive)) {
      out.write((HEADER + row(-100, "a")).getBytes(UTF_8));
    }
    byte[] damaged = Arrays.copyOf(Arrays.copyOf(archive.toByteArray(), 12), archive.size());
    Path recovering = Files.write(in.resolve("a.csv.gz"), damaged);
    Files.write(in.resolve("b.csv.gz"), damaged);
    at(1_000);
    assertThat(at(2_000).input("readings").ledger().refusals(), hasSize(2));

    // As after a change of permissions, neither the size nor the time shows the recovery.
    FileTime modified = Files.getLastModifiedTime(recovering);
    Files.setLastModifiedTime(Files.write(recovering, archive.toByteArray()), modified);
    assertThat(rowsAt(3_000), is(1L));
    at(300_000);
    at(700_000);
    assertThat(at(701_000).last(), is(true));
  }

  @Test
  void aStopRequestCheckpointsNewFilesBeforeTheLastSnapshot() throws IOException {
    append("a.csv", HEADER + row(-100, "a"));
    at(1_000);
    folder.requestStop();
    at(2_000);
    assertThat(at(2_200).last(), is(true));
    assertThat(folder.resume(START).orElseThrow().input("readings").ledger().reports(), hasSize(1));
  }

  /** Runs any trigger that is due this many milliseconds after the start. */
  private Checkpoint at(long millis) throws IOException {
    scan.commit(planner.poll(START + millis).stream().map(scan::read).toList());
    return folder.read(folder.latest());
  }

  private long rowsAt(long millis) throws IOException {
    return at(millis).input("readings").ledger().reports().stream()
        .mapToLong(FileReport::rowsRead)
        .sum();
  }

  /** In minutes from the start. */
  private long watermarkAt(long millis) throws IOException {
    return (at(millis).input("readings").watermark().millis() - START) / MINUTE;
  }

  private static String row(long minute, String device) {
    return (START + minute * MINUTE) + "," + device + ",sit\n";
  }

  private void append(String name, String text) throws IOException {
    Files.writeString(in.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}
