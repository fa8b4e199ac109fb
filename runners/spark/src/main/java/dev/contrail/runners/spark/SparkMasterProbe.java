package dev.contrail.runners.spark;

import java.io.IOException;
import java.time.Duration;
import java.util.StringJoiner;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.util.Utils;

/**
 * Checks that a standalone master answers one RPC. Spark itself tries a dead master for a minute,
 * and then fails with an unrelated message. Starting a context is no test: on a busy machine it can
 * take any time.
 */
final class SparkMasterProbe {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private SparkMasterProbe() {}

  /** Returns once any master of {@code spark://HOST:PORT,HOST:PORT} has answered. */
  static void requireReachable(String master) throws IOException {
    String[] urls = Utils.parseStandaloneMasterUrls(master);
    String timeout = TIMEOUT.dividedBy(urls.length).toSeconds() + "s";
    SparkConf conf =
        new SparkConf()
            .set("spark.rpc.lookupTimeout", timeout)
            .set("spark.rpc.io.connectionCreationTimeout", timeout);
    StringJoiner errors = new StringJoiner("; ");
    // In client mode it listens on no port.
    RpcEnv rpc =
        RpcEnv.create("contrail-probe", "localhost", 0, conf, createSecurityManager(conf), true);
    try {
      for (String url : urls) {
        try {
          rpc.setupEndpointRef(RpcAddress.fromSparkURL(url), "Master");
          return;
        } catch (Exception e) { // Scala throws checked exceptions undeclared.
          errors.add(ExceptionUtils.getRootCause(e).getMessage());
        }
      }
    } finally {
      rpc.shutdown();
    }
    throw new IOException("cannot reach the Spark master at " + master + ": " + errors);
  }

  /** Java cannot omit the default arguments of a Scala constructor. */
  private static org.apache.spark.SecurityManager createSecurityManager(SparkConf conf) {
    return new org.apache.spark.SecurityManager(
        conf,
        org.apache.spark.SecurityManager.$lessinit$greater$default$2(),
        org.apache.spark.SecurityManager.$lessinit$greater$default$3());
  }
}
