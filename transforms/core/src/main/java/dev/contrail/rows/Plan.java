package dev.contrail.rows;

import static java.util.Comparator.naturalOrder;

import dev.contrail.io.types.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Rows, and how to come by them. */
public interface Plan {
  /** How much of its rows a shuffle sees at once. */
  enum Reach {
    /** All: they are bounded, and in the global window. */
    WHOLE,
    /** Those of a window, or of a trigger. */
    WINDOWED,
    /** None, as they never end. */
    ENDLESS
  }

  List<Column> columns();

  /** The plans that it is made of. */
  default List<Plan> inputs() {
    return List.of();
  }

  default Reach reach() {
    return inputs().stream().map(Plan::reach).max(naturalOrder()).orElse(Reach.WHOLE);
  }

  /** The least complete mode among its sources. */
  default PaneMode getPaneMode() {
    return inputs().stream().map(Plan::getPaneMode).max(naturalOrder()).orElse(PaneMode.SINGLE);
  }

  /** Whether a shuffle lies on the way of its rows. */
  default boolean hasShuffle() {
    return inputs().stream().anyMatch(Plan::hasShuffle);
  }

  /** Whether one piece of work has all its rows, so that they need no shuffle to meet. */
  default boolean isOnePiece() {
    return false;
  }

  /** Adds the stages that send its rows to an outlet. */
  <R> PCollection<R> into(Outlet<R> outlet, Stages stages);

  /** Hands on its rows at once, on this thread. All that it shuffles is held in memory. */
  default void runHere(Consumer<@Nullable Object[]> action) {
    throw new IllegalStateException("only a runner has the rows of " + getClass().getSimpleName());
  }

  /** Its rows after an operator, which gives them these columns. */
  default Plan then(Operator operator, List<Column> columns) {
    return new Piped(this, operator, columns);
  }

  /** Its rows as blocks that carry them, made at once. */
  default List<Block> packHere() {
    List<Block> blocks = new ArrayList<>();
    Sink packer = new Outbox(0, 1, 0, null, blocks::add).route(columns(), row -> 0);
    runHere(packer);
    packer.finish();
    return blocks;
  }
}
