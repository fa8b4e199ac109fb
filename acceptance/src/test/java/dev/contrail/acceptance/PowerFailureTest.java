package dev.contrail.acceptance;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.anEmptyMap;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a run has published survives a power failure. The output is on a loop-mounted ext4 image,
 * and a copy of the image holds only what has reached the disk.
 */
@EnabledIf("isEnabled")
class PowerFailureTest {
  private static final Path FLIGHTS = Run.ROOT.resolve("testdata/flights/challenge.csv");

  /** No timer commits the journal, and a rename does not flush its file unasked. */
  private static final String MOUNT_OPTIONS = "loop,commit=600,noauto_da_alloc";

  @TempDir Path scratch;
  private Path image;
  private Path mountPoint;
  private Path output;

  /** Mounting needs root and loop devices. {@code .ci/run} requires this test. */
  static boolean isEnabled() {
    return "required".equals(System.getProperty("contrail.loopDevices"))
        || (Files.isWritable(Path.of("/dev/loop-control"))
            && Files.isExecutable(Path.of("/sbin/mkfs.ext4"))
            && "root".equals(System.getProperty("user.name")));
  }

  @BeforeEach
  void mountImage() throws Exception {
    image = scratch.resolve("disk.img");
    mountPoint = Files.createDirectory(scratch.resolve("disk"));
    output = mountPoint.resolve("new/parents");
    Shell.run(scratch, "mkfs.ext4", "-q", image, "16M").succeeded();
    Shell.run(scratch, "mount", "-o", MOUNT_OPTIONS, image, mountPoint).succeeded();
  }

  @AfterEach
  void unmountImage() throws Exception {
    Shell.run(scratch, "umount", mountPoint).succeeded();
  }

  @Test
  void aWarehouseSurvives() throws Exception {
    for (String statement :
        new String[] {
          "create table t as select 1 as n",
          "insert overwrite table t select 2",
          "create view v as select * from t",
          "drop view v"
        }) {
      Run.sql(statement, "--warehouse=" + output).succeeded();
      assertOutputIsDurable();
    }
  }

  @Test
  void aConvertedFileAndItsAppendSurvive() throws Exception {
    for (int run = 0; run < 2; run++) {
      Run.convert(FLIGHTS, output.resolve("t.parquet"), "--mode=append").succeeded();
      assertOutputIsDurable();
    }
  }

  @Test
  void replacedPartitionsSurvive() throws Exception {
    for (String columns : new String[] {"CANCELLED", "OP_CARRIER,CANCELLED"}) {
      Run.convert(FLIGHTS, output, "--partitionBy=" + columns, "--mode=overwrite").succeeded();
      assertOutputIsDurable();
    }
  }

  @Test
  void theTablesOfAnAnalysisSurvive() throws Exception {
    Run.of("flights", "--flights=" + FLIGHTS, "--output=" + output).succeeded();
    assertOutputIsDurable();
  }

  @Test
  void aSnapshotAndItsCheckpointsSurvive() throws Exception {
    Run.of(
            "sensors",
            "--readings=" + Run.ROOT.resolve("testdata/sensors"),
            "--streaming",
            "--stopAfterIdle=0",
            "--settle=0",
            "--output=" + output.resolve("tables"),
            "--checkpointDir=" + output.resolve("state"))
        .succeeded();
    assertOutputIsDurable();
  }

  /** Cuts the power at once, and again after a journal commit, which ext4 makes every 5 seconds. */
  private void assertOutputIsDurable() throws Exception {
    Map<String, Integer> expected = hashPublishedFiles(mountPoint);
    assertThat(expected, is(not(anEmptyMap())));
    Map<String, Integer> beforeJournalCommit = hashFilesOnDisk();
    // Superseded checkpoints are deleted lazily, and may reappear.
    beforeJournalCommit
        .keySet()
        .removeIf(name -> name.contains("/state/") && !expected.containsKey(name));
    assertThat(beforeJournalCommit, is(expected));

    Path unrelatedFile = mountPoint.resolve(".unrelated");
    try (FileChannel channel = FileChannel.open(unrelatedFile, CREATE_NEW, WRITE)) {
      channel.force(true);
    }
    Files.delete(unrelatedFile);
    assertThat(hashFilesOnDisk(), is(expected));
  }

  private Map<String, Integer> hashFilesOnDisk() throws Exception {
    Path directory = Files.createTempDirectory(scratch, "reboot");
    Path copy = Files.copy(image, directory.resolve("disk.img"));
    Path recovered = Files.createDirectory(directory.resolve("disk"));
    Shell.run(scratch, "mount", "-o", "loop", copy, recovered).succeeded();
    try {
      return hashPublishedFiles(recovered);
    } finally {
      Shell.run(scratch, "umount", recovered).succeeded();
    }
  }

  /** Leaves out hidden files, and the signal files of a running stream. */
  private static Map<String, Integer> hashPublishedFiles(Path root) throws IOException {
    Map<String, Integer> hashes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = "/" + root.relativize(file);
        if (!name.contains("/.") && !name.contains("/run/")) {
          hashes.put(name, Arrays.hashCode(Files.readAllBytes(file)));
        }
      }
    }
    return hashes;
  }
}
