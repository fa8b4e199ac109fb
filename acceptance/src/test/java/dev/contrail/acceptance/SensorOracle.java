package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import dev.contrail.benchmarks.DuckDb;
import dev.contrail.benchmarks.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** DuckDB's sensor tables for lines of JSON. */
final class SensorOracle {
  private SensorOracle() {}

  /** The folder of the tables that {@code spec/sensors.sql} gives. */
  static Path tables(Path scratch, List<String> lines) throws IOException, SQLException {
    return tables(scratch, lines, "select 1");
  }

  /** The same after a statement, which may replace some of its views. */
  static Path tables(Path scratch, List<String> lines, String amendment)
      throws IOException, SQLException {
    Path folder = Files.createTempDirectory(scratch, ".oracle");
    try (DuckDb duck = new DuckDb(Run.ROOT.resolve("spec"))) {
      duck.set("readings", Files.write(folder.resolve("readings.json"), lines));
      duck.define("load-sensors.sql", "sensors.sql");
      duck.execute(amendment);
      duck.write(folder, duck.tables());
    }
    return folder;
  }

  /** Asserts that a run succeeded, with all of these tables and the same rows in them. */
  static void assertGives(Path oracle, Run run) throws IOException {
    assertThat(Tables.results(run.succeeded().output()), is(Tables.results(oracle)));
    assertThat(Tables.differences(oracle, run.output(), Tables.results(oracle)), is(empty()));
  }

  /** A reading at this many minutes after midnight on 23 February 2015. */
  static String reading(String device, String user, long minute) {
    return "{\"Creation_Time\":%d000000,\"Device\":\"%s\",\"Model\":\"m\",\"User\":\"%s\",\"gt\":\"sit\",\"x\":3,\"y\":0,\"z\":4}"
        .formatted(1_424_649_600_000L + minute * 60_000, device, user);
  }
}
