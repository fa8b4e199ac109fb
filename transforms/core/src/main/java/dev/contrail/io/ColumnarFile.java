package dev.contrail.io;

import dev.contrail.io.files.Source;
import dev.contrail.io.format.ColumnarLibrary;
import dev.contrail.io.format.ColumnarReader;
import dev.contrail.io.format.ColumnarScan;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.MisfitException;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Ending;
import dev.contrail.io.text.Rows;
import dev.contrail.io.types.Column;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Evidence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A table in Parquet, ORC or Arrow. A part is a range of its blocks, and a line is a row's number.
 */
record ColumnarFile(
    int index, Source source, Heading heading, List<ColumnarReader.Block> blocks, Conventions guess)
    implements InputFile {
  /** However well rows are compressed, each costs about as much to read as this much text. */
  private static final int LEAST_ROW_WEIGHT = 16;

  static ColumnarFile inspect(int index, Source source, Format format, Recipe<?> recipe)
      throws IOException, MisfitException {
    try (ColumnarScan scan = open(source, format)) {
      List<Column> columns = scan.columns();
      Binding binding =
          new Binding(
              recipe.layout(),
              Column.names(columns),
              recipe.settings().mapping().of(source.name()));
      if (recipe.layout().misfit(binding).isPresent()) {
        throw MisfitException.of(recipe.layout(), binding, MisfitException.Kind.OTHER_TABLE);
      }
      binding.requireFewColumns();
      Optional<String> repeated = binding.repeatedColumn();
      if (repeated.isPresent()) {
        throw new MisfitException(
            "has two columns named " + repeated.get(), MisfitException.Kind.FAULTY);
      }
      Heading heading =
          new Heading(
              format,
              Heading.createLabel(format.toString(), binding),
              binding,
              columns.stream().map(Column::type).toList(),
              true,
              true);
      return new ColumnarFile(
          index, source, heading, scan.blocks(), recipe.settings().conventions(new Evidence()));
    }
  }

  private static ColumnarScan open(Source source, Format format) throws IOException {
    return new ColumnarScan(ColumnarLibrary.of(format), source.name(), source.openSeekable());
  }

  @Override
  public List<Evidence.Sighting> sampledClues() {
    return heading.binding().getHeaderClues(0);
  }

  @Override
  public ColumnarFile withGuess(Conventions conventions) {
    return new ColumnarFile(index, source, heading, blocks, conventions);
  }

  @Override
  public long headChecksum() {
    return blocks.hashCode();
  }

  @Override
  public int headerLines() {
    return 0;
  }

  @Override
  public long dataSize() {
    return blocks.stream().mapToLong(ColumnarFile::weight).sum();
  }

  @Override
  public long estimatedRows() {
    return blocks.stream()
        .mapToLong(block -> block.rows() > 0 ? block.rows() : block.bytes() / LEAST_ROW_WEIGHT)
        .sum();
  }

  private static long weight(ColumnarReader.Block block) {
    return Math.max(1, Math.max(block.bytes(), LEAST_ROW_WEIGHT * block.rows()));
  }

  @Override
  public Part whole(Conventions conventions) {
    return new Part(this, 0, blocks.size(), conventions);
  }

  @Override
  public List<Part> split(long splitSize) {
    long total = dataSize();
    long count = source.isArchived() ? 1 : Math.max(1, (total + splitSize - 1) / splitSize);
    long step = total / count + 1;
    List<Part> parts = new ArrayList<>();
    int from = 0;
    long passed = 0;
    long lastShare = 0;
    for (int block = 0; block < blocks.size(); block++) {
      long share = (passed + weight(blocks.get(block)) / 2) / step;
      if (share > lastShare && block > 0) {
        parts.add(new Part(this, from, block, guess));
        from = block;
      }
      lastShare = share;
      passed += weight(blocks.get(block));
    }
    parts.add(new Part(this, from, blocks.size(), guess));
    return parts;
  }

  @Override
  public Rows.End read(Part part, Layout<?> layout, RowSink sink) throws IOException {
    return read(part, 0, 0, layout, sink);
  }

  /** Only Arrow's stream format can grow. */
  @Override
  public Rows.End readOn(Bookmark start, Ending ending, Layout<?> layout, RowSink sink)
      throws IOException {
    return read(
        whole(start.conventions()),
        start.report().seen().lines(),
        source.size() - start.offset(),
        layout,
        sink);
  }

  private Rows.End read(Part part, long skip, long bytes, Layout<?> layout, RowSink sink)
      throws IOException {
    BatchRows rows = new BatchRows(heading, layout, part.conventions(), sink, skip);
    List<ColumnarReader.Block> own = blocks.subList((int) part.from(), (int) part.to());
    long expected = own.stream().mapToLong(ColumnarReader.Block::rows).sum();
    long share = blocks.isEmpty() ? source.size() : source.size() * own.size() / blocks.size();
    try (ColumnarScan scan = open(source, heading.format())) {
      scan.select(rows.columns(), (int) part.from(), (int) part.to());
      for (ColumnarReader.Batch batch; (batch = scan.next()) != null; ) {
        rows.read(batch);
        ReadProgress.addBytes(expected == 0 ? 0 : share * batch.rows() / expected);
      }
    }
    ReadProgress.addBytes(expected == 0 ? share : 0);
    return new Rows.End(rows.lines(), bytes, false, false, null, heading.binding().provided());
  }
}
