package dev.contrail.io;

import dev.contrail.io.csv.HeaderFinder;
import dev.contrail.io.files.ReadAhead;
import dev.contrail.io.files.Sheet;
import dev.contrail.io.files.Source;
import dev.contrail.io.json.JsonShape;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Mapping;
import dev.contrail.io.layout.MisfitException;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Ending;
import dev.contrail.io.text.ForeignFormats;
import dev.contrail.io.text.Rows;
import dev.contrail.io.text.Shape;
import dev.contrail.io.text.TextHead;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Evidence;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * A table in CSV or JSON Lines, or a sheet. A part is the rows whose first line starts in a range
 * of its bytes.
 */
record TextFile(
    int index,
    Source source,
    Shape shape,
    long headChecksum,
    List<Evidence.Sighting> sampledClues,
    Conventions guess)
    implements InputFile {
  private static final int LEAST_USUAL_CELL_BYTES = 4;

  static TextFile inspect(int index, Source source, Recipe<?> recipe, boolean doubtful)
      throws IOException, MisfitException {
    byte[] head;
    try (InputStream in = source.open(bytes -> {})) {
      head = TextHead.read(in);
    }
    Optional<MisfitException> foreign = ForeignFormats.recognize(head);
    if (foreign.isPresent()) {
      throw foreign.get();
    }
    Mapping mapping = recipe.settings().mapping().of(source.name());
    Shape shape =
        source.entry() instanceof Sheet
            ? HeaderFinder.findInSheet(head, recipe.layout(), mapping, doubtful)
            : JsonShape.recognizes(head)
                ? JsonShape.find(head, recipe.layout(), mapping)
                : HeaderFinder.find(head, recipe.layout(), mapping, doubtful);
    Evidence evidence = sample(head, shape, recipe.layout());
    CRC32C checksum = new CRC32C();
    checksum.update(head);
    return new TextFile(
        index,
        source,
        shape,
        checksum.getValue(),
        evidence.sightings(),
        recipe.settings().conventions(evidence));
  }

  @Override
  public TextFile withGuess(Conventions conventions) {
    return new TextFile(index, source, shape, headChecksum, sampledClues, conventions);
  }

  @Override
  public TextFile withFields(Layout<?> layout, Collection<String> fields) {
    return new TextFile(
        index, source, shape.withFields(layout, fields), headChecksum, sampledClues, guess);
  }

  @Override
  public List<String> notes() {
    return shape.notes();
  }

  /** The clues in the first rows. */
  private static Evidence sample(byte[] head, Shape shape, Layout<?> layout) {
    Evidence evidence = new Evidence().append(shape.binding().getHeaderClues(0), 0);
    RowSink sink =
        new RowSink() {
          @Override
          public void accept(long line, CleanRow row) {
            row.account(line, null, evidence);
          }

          @Override
          public void reject(long line, String reason, String text) {}
        };
    int end = Math.min(head.length, shape.dataOffset() + 4096);
    shape
        .rows(layout, Conventions.US, sink)
        .read(Arrays.copyOfRange(head, shape.dataOffset(), end), Ending.GROWING);
    return evidence;
  }

  @Override
  public Heading heading() {
    return new Heading(
        shape.format(),
        Heading.createLabel(shape.label(), shape.binding()),
        shape.binding(),
        List.of(),
        shape.named(),
        shape.favoursPoint());
  }

  @Override
  public int headerLines() {
    return shape.headerLines();
  }

  @Override
  public long dataSize() {
    return Math.max(0, source.textSize() - shape.dataOffset());
  }

  @Override
  public long estimatedRows() {
    return dataSize() / LEAST_USUAL_CELL_BYTES / Math.max(1, shape.binding().header().size()) + 1;
  }

  @Override
  public Part whole(Conventions conventions) {
    return new Part(this, shape.dataOffset(), Long.MAX_VALUE, conventions);
  }

  @Override
  public List<Part> split(long splitSize) {
    long count =
        source.isSplittable() && shape.isSplittable()
            ? (dataSize() + splitSize - 1) / splitSize
            : 1;
    if (count <= 1) {
      return List.of(whole(guess));
    }
    long step = (dataSize() + count - 1) / count;
    List<Part> parts = new ArrayList<>();
    for (long from = shape.dataOffset(); from < source.textSize(); from += step) {
      parts.add(new Part(this, from, from + step, guess));
    }
    return List.copyOf(parts);
  }

  @Override
  public Rows.End read(Part part, Layout<?> layout, RowSink sink) throws IOException {
    boolean split = source.isSplittable();
    try (InputStream text =
        split
            ? source.openLines(part.from(), part.to(), ReadProgress::addBytes)
            : ReadAhead.of(
                source.open(ReadProgress::addBytes, layout.isVerbatim()), source.textSize())) {
      text.skipNBytes(split ? 0 : part.from());
      long size = Math.max(0, Math.min(part.to(), source.textSize()) - part.from());
      return shape
          .rows(layout, part.conventions(), sink)
          .read(text, size, part.to() < source.textSize() ? Ending.SPLIT : Ending.FINAL);
    }
  }

  @Override
  public Rows.End readOn(Bookmark start, Ending ending, Layout<?> layout, RowSink sink)
      throws IOException {
    try (InputStream text = source.openFrom(start.offset())) {
      return shape
          .rows(layout, start.conventions(), sink)
          .read(text, Math.max(0, source.textSize() - start.offset()), ending);
    }
  }
}
