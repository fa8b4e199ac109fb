package dev.contrail.io.files;

import dev.contrail.RefusedException;
import java.io.File;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Table formats whose transaction log selects the current data files. Reading their directories
 * without the log would count deleted and uncommitted rows, so they are refused.
 */
enum TableFormat {
  DELTA("a Delta Lake table", "_delta_log", null),
  HUDI("a Hudi table", ".hoodie", null),
  ICEBERG(
      "an Iceberg table",
      "metadata",
      "(v\\d+(\\.gz)?|\\d{5}-.+)\\.metadata\\.json(\\.gz)?|snap-\\d+.*\\.avro"),
  SPARK_FILE_SINK("the output of Spark's streaming file sink", "_spark_metadata", null);

  private final String description;
  private final String logDirectoryName;

  /** Matches a file of the log; null if {@code logDirectoryName} alone identifies the format. */
  private final @Nullable Pattern logFileName;

  TableFormat(String description, String logDirectoryName, @Nullable String logFileName) {
    this.description = description;
    this.logDirectoryName = logDirectoryName;
    this.logFileName = logFileName == null ? null : Pattern.compile(logFileName);
  }

  /**
   * Refuses {@code root} if it or any of {@code files} is inside such a table. The file system is
   * probed per directory, never per file.
   *
   * @param recursiveListing whether {@code files} has every file under {@code root}, in which case
   *     a subdirectory is probed only if the listing shows a log directory in it
   */
  static void requireNone(String root, List<Storage.Listed> files, boolean recursiveListing)
      throws IOException {
    Set<String> directories = new LinkedHashSet<>();
    addAncestors(root + "/", directories);
    if (Storage.isLocal(root)) {
      addAncestors(new File(root + "/").getCanonicalPath() + "/", directories);
    }
    files.forEach(file -> addAncestors(file.path(), directories));
    String listedPrefix = root + "/";
    for (String directory : directories) {
      boolean listed = recursiveListing && directory.startsWith(listedPrefix);
      for (TableFormat format : values()) {
        String logDirectory = directory + "/" + format.logDirectoryName;
        if ((!listed || directories.contains(logDirectory)) && format.isLog(logDirectory)) {
          throw new RefusedException(
              "%s is %s: its data files may contain deleted or uncommitted rows, and contrail does not read the log in %s; export the table as plain Parquet"
                  .formatted(directory, format.description, format.logDirectoryName));
        }
      }
    }
  }

  /** Adds the parent directories of {@code path}, up to the root of its file system. */
  private static void addAncestors(String path, Set<String> directories) {
    int end = path.lastIndexOf('/');
    while (end > 0
        && path.charAt(end - 1) != '/'
        && path.charAt(end - 1) != ':'
        && directories.add(path.substring(0, end))) {
      end = path.lastIndexOf('/', end - 1);
    }
  }

  private boolean isLog(String directory) {
    try {
      return Storage.isFolder(directory)
          && (logFileName == null
              || Storage.in(directory).stream()
                  .map(path -> path.substring(path.lastIndexOf('/') + 1))
                  .anyMatch(logFileName.asMatchPredicate()));
    } catch (IOException _) {
      // Permission to read an input does not imply permission to list its parent directories.
      return false;
    }
  }
}
