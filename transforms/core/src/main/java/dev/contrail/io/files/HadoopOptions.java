package dev.contrail.io.files;

import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.io.FileSystem;
import org.apache.beam.sdk.io.FileSystemRegistrar;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Gives {@link HadoopClient} the configuration of Beam's Hadoop file system. It registers no file
 * system: a registrar is how Beam passes the pipeline options to the client and to every worker.
 */
public final class HadoopOptions implements FileSystemRegistrar {
  /** By name, because only users of HDFS have this module and Hadoop on their class path. */
  private static final String OPTIONS_CLASS = "org.apache.beam.sdk.io.hdfs.HadoopFileSystemOptions";

  private static volatile @Nullable PipelineOptions pipelineOptions;

  @Override
  public Iterable<FileSystem<?>> fromOptions(PipelineOptions options) {
    pipelineOptions = options;
    return List.of();
  }

  /** Returns the Hadoop {@code Configuration} of {@code --hdfsConfiguration} or its default. */
  static Object getConfiguration() {
    try {
      Class<? extends PipelineOptions> type =
          Class.forName(OPTIONS_CLASS).asSubclass(PipelineOptions.class);
      PipelineOptions options = Objects.requireNonNull(pipelineOptions).as(type);
      return ((List<?>) type.getMethod("getHdfsConfiguration").invoke(options)).getFirst();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read hdfsConfiguration from " + OPTIONS_CLASS, e);
    }
  }
}
