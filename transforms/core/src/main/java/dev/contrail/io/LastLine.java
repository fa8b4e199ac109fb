package dev.contrail.io;

/** What to do with a last row that has no end yet. Its writer may have stopped inside a value. */
public enum LastLine {
  /** Wait, unless the format shows that the row is whole. */
  WAIT,
  /** Read it if it is usable. */
  READ_IF_USABLE,
  /** Read it, as a batch would. */
  READ
}
