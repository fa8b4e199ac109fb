package dev.contrail.acceptance;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.contrail.io.output.SaveMode;
import dev.contrail.tables.TableIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code TableIO.write} with a second writer of its path, and when the runner repeats it. */
class ConcurrentWritersTest {
  private static final Schema SCHEMA = Schema.builder().addStringField("name").build();

  /** By output path: a job cannot finish staging until its future is complete. */
  private static final Map<String, CompletableFuture<Boolean>> RESUME = new ConcurrentHashMap<>();

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"table", "table.csv", "table.parquet"})
  void overlappingAppendsBothCommit(String name) throws Exception {
    Path table = directory.resolve(name);
    writeAround(table, SaveMode.APPEND, () -> buildPipeline(table, SaveMode.APPEND, "b").run());
    assertThat(readNames(table), contains("a1", "a2", "b"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "table.csv"})
  void aCommandKeepsTheStagedFilesOfARunningJob(String name) throws Exception {
    Path table = directory.resolve(name);
    Path input = Files.writeString(directory.resolve("input.csv"), "name\nb\n");
    writeAround(table, SaveMode.APPEND, () -> Run.convert(input, table).succeeded());
    assertThat(readNames(table), contains("a1", "a2", "b"));
  }

  @Test
  void anAppendIsRefusedIfTheSchemaChangedMeanwhile() throws Exception {
    Path table = directory.resolve("table.csv");
    Path input = Files.writeString(directory.resolve("input.csv"), "name,age\nb,1\n");
    ExecutionException failure =
        assertThrows(
            ExecutionException.class,
            () -> writeAround(table, SaveMode.APPEND, () -> Run.convert(input, table).succeeded()));
    assertThat(failure.getMessage(), containsString("the new rows lack age"));
    assertThat(readNames(table), contains("b"));
  }

  @Test
  void ignoreKeepsATableThatAppearedMeanwhile() throws Exception {
    Path table = directory.resolve("table.csv");
    writeAround(table, SaveMode.IGNORE, () -> buildPipeline(table, SaveMode.ERROR, "b").run());
    assertThat(readNames(table), contains("b"));
    assertThat(directory.toFile().list(), is(new String[] {"table.csv"}));
  }

  /** A second run of one pipeline repeats every step, as a runner's full restart does. */
  @ParameterizedTest
  @ValueSource(strings = {"table", "table.csv"})
  void aRestartedJobAppendsOnce(String name) throws Exception {
    Path table = directory.resolve(name);
    Pipeline pipeline = buildPipeline(table, SaveMode.APPEND, "a");
    pipeline.run();
    buildPipeline(table, SaveMode.APPEND, "b").run();
    pipeline.run();
    assertThat(readNames(table), contains("a", "b"));
    assertThat(listStagedFiles(), is(empty()));
  }

  @Test
  void aFailedJobsFilesAreDeletedAfterAWeek() throws Exception {
    Path table = directory.resolve("table");
    Path jobDirectory = Files.createDirectories(table.resolve(".contrail-parts/jobs/0123456789ab"));
    Files.setLastModifiedTime(
        Files.createFile(jobDirectory.resolve("part.tmp")),
        FileTime.from(Instant.now().minus(Duration.ofDays(8))));
    buildPipeline(table, SaveMode.APPEND, "a").run();
    assertThat(Files.exists(table.resolve(".contrail-parts")), is(false));
  }

  /** Writes a1 and a2, and calls {@code otherWriter} when only a1 is staged. */
  private void writeAround(Path table, SaveMode mode, Callable<?> otherWriter) throws Exception {
    String path = table.toString();
    CompletableFuture<Boolean> resume = new CompletableFuture<>();
    RESUME.put(path, resume);
    Pipeline pipeline = Pipeline.create();
    PCollection<Row> delayedRows =
        createRow(pipeline, "a2").apply(Filter.by(row -> RESUME.get(path).join()));
    PCollectionList.of(List.of(createRow(pipeline, "a1"), delayedRows))
        .apply(Flatten.pCollections())
        .setRowSchema(SCHEMA)
        .apply(TableIO.<Row>write(path).withMode(mode));
    CompletableFuture<?> job = CompletableFuture.supplyAsync(pipeline::run);
    try {
      await().atMost(Duration.ofMinutes(2)).until(() -> !listStagedFiles().isEmpty());
      otherWriter.call();
    } finally {
      resume.complete(true);
    }
    job.get();
  }

  private static Pipeline buildPipeline(Path table, SaveMode mode, String name) {
    Pipeline pipeline = Pipeline.create();
    createRow(pipeline, name).apply(TableIO.<Row>write(table.toString()).withMode(mode));
    return pipeline;
  }

  private static PCollection<Row> createRow(Pipeline pipeline, String name) {
    Row row = Row.withSchema(SCHEMA).addValue(name).build();
    return pipeline.apply(name, Create.of(row).withRowSchema(SCHEMA));
  }

  private List<Path> listStagedFiles() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files.filter(file -> file.toString().endsWith(".tmp")).toList();
    }
  }

  private static List<String> readNames(Path table) {
    List<String> lines =
        Run.sql("select name from t order by 1", "--table=t=" + table, "--header=true").lines();
    return lines.subList(1, lines.size());
  }
}
