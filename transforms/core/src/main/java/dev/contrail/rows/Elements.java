package dev.contrail.rows;

import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.beam.FinalFailure;
import dev.contrail.io.types.Column;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/** Some fields of the elements of a collection that has a schema. They stay in their windows. */
public record Elements<T>(PCollection<T> collection, List<Integer> fields) implements Plan {
  /** What a collection is taken to hold, as Beam does not say. */
  public static final int ASSUMED_ROWS = 10_000_000;

  public Elements {
    if (!collection.hasSchema()) {
      throw new IllegalArgumentException(collection.getName() + " has no schema");
    }
  }

  public static <T> Elements<T> of(PCollection<T> collection) {
    return new Elements<>(
        collection,
        IntStream.range(0, collection.hasSchema() ? collection.getSchema().getFieldCount() : 0)
            .boxed()
            .toList());
  }

  @Override
  public List<Column> columns() {
    List<Column> all = BeamTypes.columns(collection.getSchema());
    return fields.stream().map(all::get).toList();
  }

  @Override
  public Reach reach() {
    WindowingStrategy<?, ?> windows = collection.getWindowingStrategy();
    if (!(windows.getWindowFn() instanceof GlobalWindows)
        || !(windows.getTrigger() instanceof DefaultTrigger)) {
      return Reach.WINDOWED;
    }
    return collection.isBounded() == PCollection.IsBounded.BOUNDED ? Reach.WHOLE : Reach.ENDLESS;
  }

  @Override
  public PaneMode getPaneMode() {
    return PaneMode.of(collection);
  }

  @Override
  public <R> PCollection<R> into(Outlet<R> outlet, Stages stages) {
    if (outlet.coder().equals(Block.CODER) && collection.getWindowingStrategy().needsMerge()) {
      throw new RefusedException(
          "windows that merge, such as Sessions, are not supported as input here; in SQL, group by SESSION(time, gap)");
    }
    PCollection<R> results =
        collection
            .apply(
                stages.name("Rows"),
                ParDo.of(
                        new Feed<>(
                            collection.getToRowFunction(),
                            fields,
                            columns(),
                            stages.takePlaces(1),
                            outlet))
                    .withSideInputs(outlet.views()))
            .setCoder(outlet.coder());
    if (reach() != Reach.WHOLE || !outlet.coder().equals(Block.CODER)) {
      return results;
    }
    // No elements make no bundle, and yet their count is 0.
    PCollection<R> none = new Sliced(columns(), List.of(action -> {})).into(outlet, stages);
    return Appended.flatten(
        List.of(results, none.setWindowingStrategyInternal(collection.getWindowingStrategy())),
        stages);
  }

  /** Makes a piece of work of what a bundle has for each window. */
  private static final class Feed<T, R> extends DoFn<T, R> {
    private static final long serialVersionUID = 1;

    /** Spark's bundles have no limit. */
    private static final int MOST_ROWS_OF_A_PIECE = 200_000;

    private static final class Piece {
      @Nullable Sink sink;
      int rows;
    }

    private final SerializableFunction<T, Row> toRow;
    private final List<Integer> fields;
    private final List<Column> columns;
    private final int place;
    private final Outlet<R> outlet;
    private final Map<BoundedWindow, Piece> open = new HashMap<>();
    private transient @Nullable Consumer<R> results;

    Feed(
        SerializableFunction<T, Row> toRow,
        List<Integer> fields,
        List<Column> columns,
        int place,
        Outlet<R> outlet) {
      this.toRow = toRow;
      this.fields = fields;
      this.columns = columns;
      this.place = place;
      this.outlet = outlet;
    }

    @ProcessElement
    public void process(ProcessContext context, BoundedWindow window) {
      results = context::output;
      Piece piece = open.computeIfAbsent(window, first -> new Piece());
      try {
        if (piece.sink == null) {
          piece.sink =
              outlet
                  .opener()
                  .open(
                      place, context::sideInput, result -> requireNonNull(results).accept(result));
        }
        Row row = toRow.apply(context.element());
        @Nullable Object[] values = new Object[fields.size()];
        Arrays.setAll(values, i -> BeamTypes.value(row, fields.get(i), columns.get(i).type()));
        piece.sink.accept(values);
        if (++piece.rows == MOST_ROWS_OF_A_PIECE) {
          piece.sink.finish();
          open.remove(window);
        }
      } catch (RefusedException refusal) {
        throw FinalFailure.of(refusal);
      }
    }

    @FinishBundle
    public void finish(FinishBundleContext context) {
      open.forEach((window, piece) -> {
        results = result -> context.output(result, window.maxTimestamp(), window);
        requireNonNull(piece.sink).finish();
      });
      open.clear();
    }
  }
}
