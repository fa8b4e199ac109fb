package dev.contrail.rows;

import dev.contrail.RefusedException;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.Never;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowingStrategy;

/**
 * Which rows of a window each firing of a shuffle receives. Ordered from most to least complete.
 */
public enum PaneMode {
  /** The window fires once, with all its rows. */
  SINGLE,
  /** The window may fire several times, each with all its rows so far. */
  ACCUMULATING,
  /** The window may fire several times, each with only the rows since the previous firing. */
  DISCARDING;

  public static PaneMode of(PCollection<?> collection) {
    WindowingStrategy<?, ?> strategy = collection.getWindowingStrategy();
    Trigger trigger = strategy.getTrigger();
    boolean mayHaveLateData =
        collection.isBounded() == PCollection.IsBounded.UNBOUNDED
            && strategy.getAllowedLateness().getMillis() > 0;
    if (trigger instanceof Never.NeverTrigger || (!mayFireEarly(trigger) && !mayHaveLateData)) {
      return SINGLE;
    }
    return strategy.getMode() == WindowingStrategy.AccumulationMode.ACCUMULATING_FIRED_PANES
        ? ACCUMULATING
        : DISCARDING;
  }

  private static boolean mayFireEarly(Trigger trigger) {
    return switch (trigger) {
      case DefaultTrigger _, AfterWatermark.FromEndOfWindow _, Never.NeverTrigger _ -> false;
      case AfterWatermark.AfterWatermarkEarlyAndLate firings ->
          mayFireEarly(firings.getEarlyTrigger());
      case Repeatedly repeated -> mayFireEarly(repeated.getRepeatedTrigger());
      default -> true;
    };
  }

  /**
   * Refuses an operation that is correct only if it receives all rows of a window exactly once.
   *
   * @param operation its name in the message
   */
  public void requireSinglePane(String operation) {
    if (this != SINGLE) {
      throw new RefusedException(
          operation
              + " is not supported on windows that may fire several "
              + (this == ACCUMULATING
                  ? "panes that accumulate, because each pane would repeat rows of earlier panes"
                  : "discarding panes, because no pane has all rows of its window")
              + "; use the default trigger with no allowed lateness");
    }
  }

  /** Refuses an operation whose result is correct only for all rows of a window so far. */
  public void requireCompletePanes(String operation) {
    if (this == DISCARDING) {
      requireSinglePane(operation);
    }
  }
}
