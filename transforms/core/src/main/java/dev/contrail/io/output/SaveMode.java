package dev.contrail.io.output;

/** What a run does about output that is already there. An empty folder is no output. */
public enum SaveMode {
  /** Refuses to run. */
  ERROR,
  /** Replaces it, once the new output is whole. */
  OVERWRITE,
  /** Adds to it, if the new rows have the same columns. */
  APPEND,
  /** Leaves it, and succeeds without running. */
  IGNORE
}
