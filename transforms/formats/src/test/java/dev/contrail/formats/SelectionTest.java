package dev.contrail.formats;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.contrail.io.format.ColumnarLibrary;
import dev.contrail.io.format.ColumnarReader;
import dev.contrail.io.format.ColumnarScan;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.tables.write.Target;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The readers fetch only the blocks, and where they can the columns, that are asked for. */
class SelectionTest {
  @ParameterizedTest
  @CsvSource({"PARQUET, 0.05", "ORC, 0.05", "ARROW, 0.35"})
  void aBlockAndAColumnAreReadAlone(Format format, double mostOfTheFile, @TempDir Path scratch)
      throws IOException {
    FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
    Path file = scratch.resolve("t." + format);
    List<List<Object>> rows =
        LongStream.range(0, 3_000).mapToObj(n -> List.<Object>of(n + "x".repeat(500), n)).toList();
    new RandomTable(
            List.of(new Column("text", ColumnType.TEXT), new Column("n", ColumnType.BIGINT)), rows)
        .save(Target.of(file.toString(), null, Compression.NONE, List.of(), SaveMode.ERROR), 3);
    AtomicLong fetched = new AtomicLong();

    List<Object> read = new ArrayList<>();
    try (ColumnarScan scan =
        new ColumnarScan(
            ColumnarLibrary.of(format), "t", counted(Files.newByteChannel(file), fetched))) {
      assertThat(scan.blocks(), hasSize(3));
      scan.select(List.of(1), 1, 2);
      for (ColumnarReader.Batch batch; (batch = scan.next()) != null; ) {
        IntStream.range(0, batch.rows()).mapToObj(batch.columns().get(0)::get).forEach(read::add);
      }
    }

    assertThat(read, is(rows.subList(1_000, 2_000).stream().map(row -> row.get(1)).toList()));
    assertThat(
        (double) fetched.get() / Files.size(file),
        is(allOf(greaterThan(0.0), lessThan(mostOfTheFile))));
  }

  private static SeekableByteChannel counted(SeekableByteChannel channel, AtomicLong bytes) {
    return (SeekableByteChannel)
        java.lang.reflect.Proxy.newProxyInstance(
            SelectionTest.class.getClassLoader(),
            new Class<?>[] {SeekableByteChannel.class},
            (proxy, method, arguments) -> {
              Object result = method.invoke(channel, arguments);
              if (method.getName().equals("read")) {
                bytes.addAndGet((Integer) result);
              }
              return result == channel ? proxy : result;
            });
  }
}
