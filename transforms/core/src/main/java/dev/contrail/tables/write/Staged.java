package dev.contrail.tables.write;

import java.io.Serializable;

/**
 * A whole file of rows that waits to be published.
 *
 * @param order its place among the others
 * @param partition the folders that it belongs in, each with a slash after it
 * @param escapedCellCount the CSV cells that were escaped as formulas
 */
public record Staged(int order, String partition, String path, long rows, long escapedCellCount)
    implements Serializable {
  /** A file with no count of escaped cells. */
  public Staged(int order, String partition, String path, long rows) {
    this(order, partition, path, rows, 0);
  }
}
