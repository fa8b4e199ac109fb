package dev.contrail.benchmarks.spark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/**
 * {@code SOURCE OUTPUT TABLE...} drains a folder or a topic of readings into these tables. One
 * query reads the source once and keeps the finest groups, and each snapshot is rolled up from
 * those.
 */
public final class StructuredStreaming {
  private static final String COLUMNS =
      "Creation_Time bigint, Device string, Model string, User string, gt string, x double, y double, z double";

  private static final String FINEST =
      """
      select ms div 300000 * 300000 as start, User as user, nullif(gt, 'null') as activity, Device as device,
             Model as model, count(*) as events, min(ms) as first_ms, max(ms) as last_ms,
             sum(magnitude) as total, sum(magnitude * magnitude) as squares, max(magnitude) as most
      from (select *, Creation_Time div 1000000 as ms, sqrt(x * x + y * y + z * z) as magnitude from reading)
      group by all
      """;

  private StructuredStreaming() {}

  public static void main(String[] args)
      throws IOException, StreamingQueryException, TimeoutException {
    Path output = Path.of(args[1]);
    List<String> tables = List.of(args).subList(2, args.length);
    VoidFunction2<Dataset<Row>, Long> snapshot =
        (finest, batch) -> {
          finest.persist().createOrReplaceTempView("pane");
          LocalSpark.run(finest.sparkSession(), "/sensors.sql");
          LocalSpark.write(finest.sparkSession(), tables, output);
          finest.unpersist();
        };
    try (SparkSession spark = LocalSpark.start()) {
      source(spark, args[0]).createOrReplaceTempView("reading");
      spark
          .sql(FINEST)
          .writeStream()
          .outputMode("complete")
          .option("checkpointLocation", output.resolve("checkpoint").toString())
          .trigger(Trigger.AvailableNow())
          .foreachBatch(snapshot)
          .start()
          .awaitTermination();
    }
  }

  private static Dataset<Row> source(SparkSession spark, String input) {
    if (!input.startsWith("kafka://")) {
      return spark.readStream().schema(COLUMNS).json(input);
    }
    URI topic = URI.create(input);
    return spark
        .readStream()
        .format("kafka")
        .option("kafka.bootstrap.servers", topic.getAuthority())
        .option("kafka.isolation.level", "read_committed")
        .option("subscribe", topic.getPath().substring(1))
        .option("startingOffsets", "earliest")
        .load()
        .selectExpr("from_json(string(value), '" + COLUMNS + "') as message")
        .select("message.*");
  }
}
