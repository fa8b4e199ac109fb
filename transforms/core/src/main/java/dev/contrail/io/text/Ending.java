package dev.contrail.io.text;

/** What follows a text. */
public enum Ending {
  /** Nothing. */
  FINAL,
  /** More lines, so a quoted field may go on. */
  SPLIT,
  /** Whatever a writer adds, so the last line may go on too. */
  GROWING
}
