package dev.contrail.benchmarks.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** {@code DATA OUTPUT TABLE...} writes these tables for the challenge's files, in local mode. */
public final class SparkSql {
  /** The measures of {@code spec/flights.sql}, which Spark has no macro for. */
  private static final String MEASURES =
      """
      count(*) as flights, sum(int(cancelled)) as cancelled, int(null) as diverted,
      sum(int(dep_delay > 15)) as delayed,
      try_divide(100 * sum(int(dep_delay > 15)), count_if(dep_delay is not null or cancelled)) as delayed_pct,
      sum(int(arr_delay < 15 and not cancelled)) filter (where arr_delay is not null) as on_time,
      try_divide(100 * sum(int(arr_delay < 15 and not cancelled)) filter (where arr_delay is not null),
                 count_if(arr_delay is not null or cancelled)) as on_time_pct,
      sum(dep_delay) as dep_delay_total, avg(dep_delay) as dep_delay_avg, max(dep_delay) as dep_delay_max,
      sum(arr_delay) as arr_delay_total, avg(arr_delay) as arr_delay_avg,
      double(null) as taxi_out_avg, double(null) as taxi_in_avg,
      sum(if(cancelled, null, distance)) as distance_total, avg(if(cancelled, null, distance)) as distance_avg,
      200 * sum(if(cancelled, null, occupancy)) as passengers
      """;

  private static final String TICKET_MEASURES =
      """
      count(*) as tickets, sum(int(round_trip)) as round_trips, sum(passengers) as passengers,
      sum(fare * passengers) as revenue,
      try_divide(sum(fare * passengers), sum(passengers) filter (where fare is not null)) as fare_avg
      """;

  private SparkSql() {}

  public static void main(String[] args) throws IOException {
    try (SparkSession spark = LocalSpark.start()) {
      spark.conf().set("data", args[0]);
      spark.conf().set("measures", MEASURES);
      spark.conf().set("ticket_measures", TICKET_MEASURES);
      LocalSpark.run(spark, "/flights.sql");
      LocalSpark.write(spark, List.of(args).subList(2, args.length), Path.of(args[1]));
    }
  }
}
