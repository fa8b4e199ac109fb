package dev.contrail.stream;

import dev.contrail.stream.feed.Feed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The whole state of a stream after a trigger. Every snapshot is made from one, so a row is either
 * in the tables and behind the ledger, or in neither.
 *
 * <p>Its records are stored component by component. Changing one after a release needs a new format
 * version in {@link CheckpointFolder}, and a migration such as {@link CheckpointFormat1}.
 *
 * @param number that of the trigger
 * @param settings the flags that the state depends on
 * @param last whether the run has ended. Such a checkpoint may hold rows that their writer has not
 *     finished, so the next run goes on from the one before.
 * @param trouble why a source is out of reach for now
 */
public record Checkpoint(
    long number,
    List<String> settings,
    boolean last,
    Feed.Backlog backlog,
    @Nullable String trouble,
    List<InputState> inputs) {

  public InputState input(String name) {
    return inputs.stream().filter(input -> input.name().equals(name)).findAny().orElseThrow();
  }

  /** The same state for a run that starts now, and has yet to look at its sources. */
  Checkpoint resumedAt(long now) {
    List<InputState> resumed = new ArrayList<>();
    for (InputState input : inputs) {
      resumed.add(
          new InputState(
              input.name(),
              input.ledger().retryingRefusals(),
              input.accumulator(),
              input.watermark().resumedAt(now),
              input.journals()));
    }
    return new Checkpoint(
        number + 1, settings, false, Feed.Backlog.WAITING, null, List.copyOf(resumed));
  }
}
