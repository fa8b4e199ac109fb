package dev.contrail.pipelines.query;

import dev.contrail.options.SqlOptions;
import dev.contrail.pipelines.run.StreamRun;
import dev.contrail.sql.syntax.SqlVersion;
import dev.contrail.sql.syntax.StoredSql;
import dev.contrail.stream.CheckpointFolder;
import java.io.IOException;

/** The entries that identify a streaming query among the settings of its checkpoint. */
final class QuerySettings {
  private QuerySettings() {}

  /** Formats text in the form of {@link StoredSql} as one line. */
  static String formatSetting(String storedText) {
    return "--query=" + storedText.strip().replace("\\", "\\\\").replaceAll("\\R", "\\\\n");
  }

  /**
   * The version by which to interpret {@code script}. A checkpoint's state is valid only for the
   * version that computed it.
   */
  static SqlVersion resolveVersion(String script, SqlOptions options) throws IOException {
    String directory = options.getStateFolder();
    if (!options.isStreaming() || directory == null) {
      return SqlVersion.V2;
    }
    String version1Setting = formatSetting(StoredSql.encode(script, SqlVersion.V1));
    return new CheckpointFolder(StreamRun.getStateDirectory(directory), "", null)
            .resume(0)
            .filter(checkpoint -> checkpoint.settings().contains(version1Setting))
            .isPresent()
        ? SqlVersion.V1
        : SqlVersion.V2;
  }
}
