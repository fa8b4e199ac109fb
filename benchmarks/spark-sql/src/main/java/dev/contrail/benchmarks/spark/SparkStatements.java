package dev.contrail.benchmarks.spark;

import java.io.IOException;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Runs each argument as a statement of Spark SQL, in local mode. */
public final class SparkStatements {
  private SparkStatements() {}

  public static void main(String[] args) throws IOException {
    try (SparkSession spark = LocalSpark.start()) {
      Stream.of(args).forEach(spark::sql);
    }
  }
}
