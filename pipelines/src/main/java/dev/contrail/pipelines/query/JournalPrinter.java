package dev.contrail.pipelines.query;

import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.Printer;
import dev.contrail.stream.CheckpointFolder;
import dev.contrail.stream.Journal;

/** Prints each row of a growing table once, under one header. */
final class JournalPrinter {
  private final Console console;
  private final boolean escapeFormulas;
  private boolean begun;

  /** How far it has come: whole parts, and the rows after those. */
  private int parts;

  private long rows;

  JournalPrinter(Console console, boolean escapeFormulas) {
    this.console = console;
    this.escapeFormulas = escapeFormulas;
  }

  /**
   * A tail's rows keep their order, and come first in the part that they end up in.
   *
   * @throws OutputClosedException if standard output has no reader
   */
  void printNew(Journal journal, CheckpointFolder from) {
    Printer printer = new Printer(console.unwatched(), journal.columns(), !begun, escapeFormulas);
    for (int part = parts; part <= journal.parts().size(); part++) {
      long printed = part == parts ? rows : 0;
      rows = 0;
      journal
          .rows(part, from)
          .forEach(row -> {
            if (++rows > printed) {
              printer.accept(row);
            }
          });
    }
    begun = true;
    parts = journal.parts().size();
    printer.finish();
    if (console.isOutputClosed()) {
      throw new OutputClosedException();
    }
  }
}
