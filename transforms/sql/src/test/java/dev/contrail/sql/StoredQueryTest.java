package dev.contrail.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.contrail.io.format.CsvLibrary;
import dev.contrail.io.format.RowWriter;
import dev.contrail.sensors.ReadingIO;
import dev.contrail.sql.catalog.Catalog;
import dev.contrail.sql.catalog.RecordTable;
import dev.contrail.sql.function.Functions;
import dev.contrail.sql.syntax.Script;
import dev.contrail.stream.Checkpoint;
import dev.contrail.stream.CheckpointFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

/**
 * The checkpoint of a query must open in every later version, whatever becomes of the planner.
 * Never make it anew: add a migration.
 */
class StoredQueryTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/format-1").toAbsolutePath();

  @Test
  void itGivesTheRowsOfItsRun() throws IOException {
    FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
    Checkpoint state = new CheckpointFolder(FORMAT_1.toString(), "", null).resume(0).orElseThrow();
    Catalog catalog = new Catalog();
    catalog.put("readings", () -> new RecordTable<>(ReadingIO.read(), null, true));
    LiveQuery query =
        new LiveQuery(
            Script.query(state.settings().get(1).replace("--query=", "")),
            catalog,
            new Functions(15));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (RowWriter csv =
        new CsvLibrary(/* escapeFormulas= */ false).createPrinter(text, query.columns(), true)) {
      query.snapshot(state.input("readings"), row -> Uncheck.run(() -> csv.write(row)));
    }
    assertThat(text.toString(UTF_8), is(Files.readString(FORMAT_1.resolve("rows.txt"))));
  }
}
