package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.contrail.tables.TableIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A partitioned output is read back with the types that its partition columns had. */
class PartitionTypesTest {
  private static final Path VALUES = Cases.getPath("partition-values.jsonl");

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet"})
  void textThatLooksLikeNumbersStaysText(String format) throws Exception {
    Path table = scratch.resolve("year=2019");
    Run.convert(VALUES, table, "--partitionBy=k", "--format=" + format).succeeded();

    assertThat(
        readAsJson(table),
        contains(
            "{\"v\":2,\"year\":2019,\"k\":\"1.1\"}",
            "{\"v\":1,\"year\":2019,\"k\":\"1.10\"}",
            "{\"v\":3,\"year\":2019,\"k\":\"NA\"}"));
    assertThat(selectKeys(table + "/k=1.10"), contains("1.10"));
    assertThat(selectKeys(table + "/k={1.10,NA}/*." + format), contains("1.10", "NA"));
    assertThat(
        Oracle.rows("select k, v from '" + table + "/**/*." + format + "' order by v"),
        contains("1.10|1", "1.1|2", "NA|3"));
  }

  @Test
  void keepsEveryScalarType() throws Exception {
    Path input = scratch.resolve("in.parquet");
    Oracle.rows(
        """
        copy (select 1 v, 7::tinyint a, 8::integer b, 2::double c, 0.1::float d, 1.5::decimal(5,2) e,
          true f, date '2019-03-04' g, time '10:30:00' h, timestamp '2019-03-04 00:00:00' i,
          timestamptz '2019-03-04 10:00:00.5Z' j, 'true' "k l", null::date m) to '%s'\
        """
            .formatted(input));
    Path table = scratch.resolve("table");
    Run.convert(input, table, "--partitionBy=a,b,c,d,e,f,g,h,i,j,k l,m").succeeded();

    assertThat(
        Run.of("convert", "--input=" + table).lines(),
        is(Run.of("convert", "--input=" + input).lines()));
  }

  @Test
  void anAppendTakesTheStoredTypeOrWidensIt() throws IOException {
    Path texts = scratch.resolve("texts");
    Run.convert(VALUES, texts, "--partitionBy=k", "--format=csv").succeeded();
    appendCsv(texts, "k,v\n2.50,4\n");
    assertThat(selectKeys(texts), contains("1.1", "1.10", "2.50", "NA"));

    Path numbers = scratch.resolve("numbers");
    appendCsv(numbers, "k,v\n1,1\n");
    appendCsv(numbers, "k,v\n2.5,1\n");
    assertThat(readAsJson(numbers), contains("{\"v\":1,\"k\":1.0}", "{\"v\":1,\"k\":2.5}"));
    appendCsv(numbers, "k,v\nNA,1\nx,1\n");
    assertThat(selectKeys(numbers), contains("1", "2.5", "NA", "x"));

    Run.convert(VALUES, numbers, "--mode=overwrite").succeeded();
    assertThat(Files.exists(numbers.resolve("_partition_schema")), is(false));
  }

  @Test
  void infersValuesThatHaveNoStoredTypeOrDoNotMatchIt() throws IOException {
    Path table = scratch.resolve("table");
    Files.writeString(Files.createDirectories(table.resolve("k=007")).resolve("a.csv"), "v\n1\n");
    assertThat(selectKeys(table), contains("007"));
    appendCsv(table, "k,v\n8,2\n");
    assertThat(selectKeys(table), contains("007", "8"));

    Files.writeString(table.resolve("_partition_schema"), "k\n");
    Run.of("convert", "--input=" + table).refused("_partition_schema, line 1");
  }

  @Test
  void anExternalTableHasTheStoredOrTheDeclaredType() throws IOException {
    Path texts = scratch.resolve("texts");
    Run.convert(VALUES, texts, "--partitionBy=k").succeeded();
    assertThat(selectExternalKeys(texts, ""), contains("k", "1.1", "1.10", "NA"));

    Path numbers = scratch.resolve("numbers");
    appendCsv(numbers, "k,v\n1.5,1\n");
    assertThat(selectExternalKeys(numbers, "(v int, k decimal(4,2))"), contains("k", "1.50"));
    assertThat(selectExternalKeys(numbers, "(v int, k varchar)"), contains("k", "1.5"));
  }

  @Test
  void aCarrierNamedNaStaysTextInRecords() throws IOException {
    Path input =
        Files.writeString(scratch.resolve("in.csv"), "date,carrier,dep_delay\n2019-01-01,NA,5\n");
    Path table = scratch.resolve("table");
    Run.convert(input, table, "--as=flights", "--partitionBy=carrier").succeeded();
    assertThat(
        Run.sql(
                "select carrier from flights union all select carrier from t",
                "--flights=" + table,
                "--table=t=" + table)
            .lines(),
        contains("carrier", "NA", "NA"));
  }

  @Test
  void tableIoKeepsThePartitionTypes() {
    Schema schema =
        Schema.builder()
            .addNullableInt64Field("v")
            .addNullableStringField("k")
            .addNullableInt32Field("n")
            .build();
    String table = scratch + "/table";
    Pipeline writer = Pipeline.create();
    writer
        .apply(
            Create.of(Row.withSchema(schema).addValues(1L, "1.10", 2).build())
                .withRowSchema(schema))
        .apply(TableIO.<Row>write(table).partitionedBy("k", "n"));
    writer.run().waitUntilFinish();

    assertThat(Pipeline.create().apply(TableIO.read().from(table)).getSchema(), is(schema));
    assertThat(selectKeys(table), contains("1.10"));
  }

  private void appendCsv(Path table, String text) throws IOException {
    Path input = Files.writeString(scratch.resolve("in.csv"), text);
    Run.convert(input, table, "--partitionBy=k", "--mode=append", "--format=csv").succeeded();
  }

  private List<String> readAsJson(Path table) throws IOException {
    return Files.readAllLines(
        Run.convert(table, scratch.resolve("back.jsonl"), "--mode=overwrite").succeeded().output());
  }

  private static List<String> selectKeys(Object table) {
    List<String> lines = Run.sql("select k from t order by k", "--table=t=" + table).lines();
    return lines.subList(1, lines.size());
  }

  private static List<String> selectExternalKeys(Path table, String columns) {
    return Run.sql(
            "create external table t %s location '%s'; select k from t order by k"
                .formatted(columns, table))
        .lines();
  }
}
