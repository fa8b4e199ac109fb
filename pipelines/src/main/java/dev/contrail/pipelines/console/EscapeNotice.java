package dev.contrail.pipelines.console;

/** Reports on standard error how many CSV cells were escaped as formulas. */
public final class EscapeNotice {
  private EscapeNotice() {}

  /** Prints nothing if {@code cellCount} is 0. */
  public static void print(Console console, long cellCount, String destination) {
    if (cellCount > 0) {
      console.tell(
          "escaped %s cell(s) in %s with a leading apostrophe, as a spreadsheet would evaluate them as formulas; --escapeFormulas=false writes raw text"
              .formatted(Figure.whole(cellCount), destination));
    }
  }
}
