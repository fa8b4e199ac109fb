package dev.contrail.formats;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.contrail.RefusedException;
import dev.contrail.io.format.ColumnarLibrary;
import dev.contrail.io.format.ColumnarScan;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.types.Kind;
import dev.contrail.tables.write.Target;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file is refused by name, and never fails in any other way. */
class DamageTest {
  @TempDir Path scratch;

  private Path file;
  private RandomTable table;

  private byte[] write(Format format) throws IOException {
    FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
    file = scratch.resolve("table." + format);
    table =
        RandomTable.of(
            new Random(1), List.of(Kind.BIGINT, Kind.TEXT, Kind.DOUBLE, Kind.LIST, Kind.DATE), 300);
    table.save(Target.of(file.toString(), null, null, List.of(), SaveMode.ERROR), 2);
    return Files.readAllBytes(file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC", "ARROW"})
  void aFailedReadIsReportedAsAnIoError(Format format) throws IOException {
    write(format);
    SeekableByteChannel channel = Files.newByteChannel(file);
    try (ColumnarScan scan = new ColumnarScan(ColumnarLibrary.of(format), "table", channel)) {
      scan.select(List.of(0), 0, scan.blocks().size());
      channel.close();
      assertThat(
          assertThrows(RefusedException.class, scan::next).getMessage(),
          startsWith("table cannot be read: I/O error"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC", "ARROW"})
  void aFileThatIsCutAnywhereIsRefused(Format format) throws IOException {
    byte[] whole = write(format);
    Random random = new Random(2);
    for (int length :
        IntStream.concat(
                IntStream.of(0, 1, 3, 4, 6, 8, whole.length - 1), random.ints(40, 0, whole.length))
            .toArray()) {
      Files.write(file, Arrays.copyOf(whole, length));

      RefusedException refusal =
          assertThrows(
              RefusedException.class, () -> RandomTable.read(scratch, 1 << 20), "at " + length);

      assertThat(refusal.getMessage(), startsWith(file.toString()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC", "ARROW"})
  void changedBytesAreRefusedOrRead(Format format) throws IOException {
    byte[] whole = write(format);
    int refused = 0;
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      byte[] damaged = whole.clone();
      int at = random.nextInt(whole.length);
      damaged[at] ^= (byte) (1 + random.nextInt(255));
      Files.write(file, damaged);
      try {
        RandomTable read = RandomTable.read(file, 1 << 20);
        // Only Parquet has checksums, and only for its pages.
        if (format == Format.PARQUET && at < whole.length / 2) {
          assertThat("seed " + seed, read.shown(), is(table.shown()));
        }
      } catch (RefusedException refusal) {
        assertThat("seed " + seed, refusal.getMessage(), startsWith(file.toString()));
        refused++;
      }
    }
    assertThat(refused, is(greaterThan(10)));
  }
}
