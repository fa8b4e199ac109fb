package dev.contrail.sql.syntax;

/** The rules by which SQL text is interpreted. Stored text keeps the rules it was written for. */
public enum SqlVersion {
  /**
   * Calcite's rules: {@code //} starts a comment, block comments do not nest, a comma binds as
   * tightly as JOIN, and {@code *} lists the USING columns first. Only for stored text.
   */
  V1,
  /** DuckDB's rules for tokens and joins. */
  V2
}
