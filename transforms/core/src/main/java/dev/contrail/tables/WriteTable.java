package dev.contrail.tables;

import dev.contrail.RefusedException;
import dev.contrail.beam.Step;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.SaveMode;
import dev.contrail.rows.BeamTypes;
import dev.contrail.tables.write.Arrangement;
import dev.contrail.tables.write.JobCommitter;
import dev.contrail.tables.write.Save;
import dev.contrail.tables.write.Staged;
import dev.contrail.tables.write.Stager;
import dev.contrail.tables.write.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Writes a bounded collection that has a schema as one table. Get one from {@link TableIO#write}.
 *
 * <p>A path with an extension is one file, in that format. Any other is a folder, with a part for
 * each bundle and partition. The rows of all windows go together, in no order. None is shuffled; a
 * worker holds one block of its file, and 16 MB of the rows of partitions.
 *
 * <p>The path changes only once every row is written. The output then gives the new files' paths.
 * Writers of one path commit one at a time, each against the table as it is then, and a retried
 * step publishes nothing twice.
 */
public final class WriteTable<T> extends PTransform<PCollection<T>, PCollection<String>> {
  private static final long serialVersionUID = 1;

  private final String path;
  private final @Nullable Format format;
  private final @Nullable Compression codec;
  private final List<String> partitionBy;
  private final SaveMode mode;
  private final boolean escapeFormulas;

  WriteTable(
      String path,
      @Nullable Format format,
      @Nullable Compression codec,
      List<String> partitionBy,
      SaveMode mode,
      boolean escapeFormulas) {
    this.path = path;
    this.format = format;
    this.codec = codec;
    this.partitionBy = partitionBy;
    this.mode = mode;
    this.escapeFormulas = escapeFormulas;
  }

  /** Sets the format where no extension gives it. The default is Parquet. */
  public WriteTable<T> withFormat(Format chosen) {
    return new WriteTable<>(path, chosen, codec, partitionBy, mode, escapeFormulas);
  }

  /** Picks one of {@link Format#codecs}. */
  public WriteTable<T> withCompression(Compression chosen) {
    return new WriteTable<>(path, format, chosen, partitionBy, mode, escapeFormulas);
  }

  /** Writes the rows in folders named by these columns, such as {@code year=2008/month=4}. */
  public WriteTable<T> partitionedBy(String... columns) {
    return new WriteTable<>(path, format, codec, List.of(columns), mode, escapeFormulas);
  }

  /** Says what to do if the path exists. By default that is refused. */
  public WriteTable<T> withMode(SaveMode chosen) {
    return new WriteTable<>(path, format, codec, partitionBy, chosen, escapeFormulas);
  }

  /**
   * Sets whether CSV text that a spreadsheet would evaluate as a formula gets a leading apostrophe,
   * which contrail's readers remove. The default is true. The counter {@code escapedCells} has the
   * number of such cells.
   */
  public WriteTable<T> withEscapeFormulas(boolean enabled) {
    return new WriteTable<>(path, format, codec, partitionBy, mode, enabled);
  }

  @Override
  public PCollection<String> expand(PCollection<T> rows) {
    if (!rows.hasSchema() || rows.isBounded() != PCollection.IsBounded.BOUNDED) {
      throw new IllegalArgumentException(
          "a table is written from a bounded collection that has a schema");
    }
    PCollection<byte[]> start = rows.getPipeline().apply(Impulse.create());
    JobCommitter committer = prepare().map(JobCommitter::of).orElse(null);
    if (committer == null) {
      return start.apply("Leave it", Step.of(StringUtf8Coder.of(), (once, out) -> {}));
    }
    Save save = committer.save();
    Arrangement layout = save.arrange(BeamTypes.columns(rows.getSchema()));
    PCollectionView<Iterable<Staged>> staged =
        rows.apply(
                Window.<T>into(new GlobalWindows())
                    .triggering(DefaultTrigger.of())
                    .withAllowedLateness(org.joda.time.Duration.ZERO)
                    .discardingFiredPanes())
            .apply("Write", ParDo.of(new StageFn<>(save, layout, rows.getToRowFunction())))
            .setCoder(SerializableCoder.of(Staged.class))
            .apply(View.asIterable());
    Step<byte[], String> publish =
        Step.of(
            StringUtf8Coder.of(),
            (once, out) -> {
              List<Staged> files = new ArrayList<>();
              out.sideInput(staged).forEach(files::add);
              committer.commit(layout, files).forEach(out::emit);
              Metrics.counter(WriteTable.class, "escapedCells")
                  .inc(save.countEscapedCells(layout, files));
            });
    // The runner stores a side input, so a failure downstream does not run the commit again.
    PCollectionView<Iterable<String>> publishedPaths =
        start
            .apply("Publish", publish.withSideInputs(List.of(staged)))
            .apply("Published paths", View.asIterable());
    Step<byte[], String> cleanUp =
        Step.of(
            StringUtf8Coder.of(),
            (once, out) -> {
              Iterable<String> paths = out.sideInput(publishedPaths);
              committer.cleanUp();
              paths.forEach(out::emit);
            });
    return start.apply("Clean up", cleanUp.withSideInputs(List.of(publishedPaths)));
  }

  private Optional<Save> prepare() {
    try {
      return Save.prepare(
          Target.of(path, format, codec, partitionBy, mode).withEscapeFormulas(escapeFormulas),
          Set.of());
    } catch (IOException e) {
      throw new RefusedException(path + " cannot be written: " + Storage.reason(e), e);
    }
  }

  /** Only the files of a bundle that succeeds are announced, so a retry adds no row twice. */
  private static final class StageFn<T> extends DoFn<T, Staged> {
    private static final long serialVersionUID = 1;

    private final Save save;
    private final Arrangement layout;
    private final SerializableFunction<T, Row> toRow;
    private transient @Nullable Stager stager;

    StageFn(Save save, Arrangement layout, SerializableFunction<T, Row> toRow) {
      this.save = save;
      this.layout = layout;
      this.toRow = toRow;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      if (stager == null) {
        stager = save.stager(layout, 0);
      }
      stager.accept(BeamTypes.values(toRow.apply(context.element()), layout.given()));
    }

    @FinishBundle
    public void finish(FinishBundleContext context) throws IOException {
      if (stager != null) {
        for (Staged file : stager.finish()) {
          context.output(file, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE);
        }
      }
      close();
    }

    @Teardown
    @SuppressWarnings("EffectivelyPrivate") // Beam calls only public methods.
    public void close() throws IOException {
      Stager open = stager;
      stager = null;
      if (open != null) {
        open.close();
      }
    }
  }
}
