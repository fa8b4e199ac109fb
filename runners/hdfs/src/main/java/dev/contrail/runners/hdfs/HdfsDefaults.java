package dev.contrail.runners.hdfs;

import dev.contrail.pipelines.run.FlagDefaults;
import java.util.Map;

/** Beam serves no scheme until it has a Hadoop configuration, though a full URL needs none. */
public final class HdfsDefaults implements FlagDefaults {
  @Override
  public Map<String, String> defaults() {
    boolean configured =
        System.getenv("HADOOP_CONF_DIR") != null || System.getenv("YARN_CONF_DIR") != null;
    return configured
        ? Map.of()
        : Map.of("hdfsConfiguration", "[{\"fs.defaultFS\": \"hdfs:///\"}]");
  }
}
