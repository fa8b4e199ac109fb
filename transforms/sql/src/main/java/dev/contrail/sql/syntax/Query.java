package dev.contrail.sql.syntax;

import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNode;

/**
 * A query as it was parsed. Validation changes its nodes, so it is planned only once.
 *
 * @param source its own text
 * @param script the text that its positions count in
 */
public record Query(SqlNode node, String source, String script, SqlVersion version) {
  /** The text to store for it, which {@link StoredSql#parseQuery} reads. */
  public String toStoredText() {
    return StoredSql.encode(source, version);
  }
}
