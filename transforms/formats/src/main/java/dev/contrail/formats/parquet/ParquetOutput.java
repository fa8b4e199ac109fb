package dev.contrail.formats.parquet;

import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.types.Ticks;
import dev.contrail.io.types.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file: each value goes straight to its column's writer, with its levels. */
final class ParquetOutput implements RowWriter {
  /** A worker holds one row group, and a reader can split a file at each. */
  private static final int GROUP_BYTES = 32 << 20;

  private static final int GROUP_ROWS = 1 << 20;
  private static final int ROWS_PER_LOOK = 64;

  private final ParquetProperties properties = properties();
  private final ColumnType[] types;
  private final MessageType schema;
  private final ParquetFileWriter file;
  private final Compression codec;
  private final ColumnWriter[] leaves;
  private ColumnChunkPageWriteStore pages;
  private ColumnWriteStore store;
  private int rows;

  ParquetOutput(String path, List<Column> columns, Compression codec) throws IOException {
    this.types = columns.stream().map(Column::type).toArray(ColumnType[]::new);
    this.schema = ParquetSchema.of(columns);
    this.codec = codec;
    this.file = start(path, schema);
    this.leaves = new ColumnWriter[schema.getColumns().size()];
    startGroup();
  }

  private static ParquetProperties properties() {
    // One long text must not be copied into the footer.
    return ParquetProperties.builder()
        .withStatisticsTruncateLength(256)
        .withSizeStatisticsEnabled(false)
        .withMinRowCountForPageSizeCheck(16)
        .build();
  }

  private static ParquetFileWriter start(String path, MessageType schema) throws IOException {
    ParquetFileWriter file =
        new ParquetFileWriter(
            ParquetFiles.output(path),
            schema,
            ParquetFileWriter.Mode.CREATE,
            GROUP_BYTES,
            0,
            null,
            properties());
    file.start();
    return file;
  }

  static void concatenate(List<String> pieces, String path, List<Column> columns)
      throws IOException {
    try (ParquetFileWriter whole = start(path, ParquetSchema.of(columns))) {
      for (String piece : pieces) {
        try (SeekableByteChannel channel = Storage.open(piece);
            ParquetFileReader reader = ParquetInput.open(channel)) {
          reader.appendTo(whole);
        }
        Storage.delete(piece);
      }
      whole.end(Map.of());
    }
  }

  private void startGroup() {
    pages =
        new ColumnChunkPageWriteStore(
            new Codecs().getCompressor(Codecs.name(codec)),
            schema,
            new HeapByteBufferAllocator(),
            properties.getColumnIndexTruncateLength(),
            /* checksums= */ true);
    store = properties.newColumnWriteStore(schema, pages, pages);
    List<ColumnDescriptor> columns = schema.getColumns();
    Arrays.setAll(leaves, leaf -> store.getColumnWriter(columns.get(leaf)));
    rows = 0;
  }

  private void endGroup() throws IOException {
    if (rows > 0) {
      file.startBlock(rows);
      store.flush();
      pages.flushToFileWriter(file);
      file.endBlock();
    }
    store.close();
    pages.close();
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    int leaf = 0;
    for (int c = 0; c < types.length; c++) {
      leaf = write(row[c], types[c], leaf, 0, 0, 0);
    }
    store.endRecord();
    if (++rows % ROWS_PER_LOOK == 0
        && (rows == GROUP_ROWS || store.getBufferedSize() > GROUP_BYTES)) {
      endGroup();
      startGroup();
    }
  }

  /**
   * Writes an optional value to the leaves from {@code leaf} on, and gives the leaf after them.
   *
   * @param repeated the repetition level of its first item
   * @param defined the definition level of its parent
   * @param depth the lists and maps around it
   */
  private int write(
      @Nullable Object value, ColumnType type, int leaf, int repeated, int defined, int depth) {
    if (value == null) {
      return writeNulls(type, leaf, repeated, defined);
    }
    if (!type.isNested()) {
      writeLeaf(leaves[leaf], value, type, repeated, defined + 1);
      return leaf + 1;
    }
    List<?> items = (List<?>) value;
    int next = items.isEmpty() ? writeNulls(type, leaf, repeated, defined + 1) : leaf;
    for (int i = 0; i < items.size(); i++) {
      int level = i == 0 ? repeated : depth + 1;
      if (type.kind() == Kind.STRUCT) {
        next = write(items.get(i), type.child(i), next, repeated, defined + 1, depth);
      } else if (type.kind() == Kind.LIST) {
        next = write(items.get(i), type.child(0), leaf, level, defined + 2, depth + 1);
      } else {
        List<?> entry = (List<?>) items.get(i);
        if (entry.get(0) == null) {
          throw new IllegalArgumentException("a map has a null key");
        }
        // A key is required, and so has no level of its own.
        next = write(entry.get(0), type.child(0), leaf, level, defined + 1, depth + 1);
        next = write(entry.get(1), type.child(1), next, level, defined + 2, depth + 1);
      }
    }
    return next;
  }

  private int writeNulls(ColumnType type, int leaf, int repeated, int defined) {
    if (!type.isNested()) {
      leaves[leaf].writeNull(repeated, defined);
      return leaf + 1;
    }
    int next = leaf;
    for (Column child : type.children()) {
      next = writeNulls(child.type(), next, repeated, defined);
    }
    return next;
  }

  private static void writeLeaf(
      ColumnWriter out, Object value, ColumnType type, int repeated, int defined) {
    switch (type.kind()) {
      case BOOLEAN -> out.write((Boolean) value, repeated, defined);
      case TINYINT, SMALLINT, INTEGER -> out.write((int) (Integer) value, repeated, defined);
      case BIGINT -> out.write((long) (Long) value, repeated, defined);
      case FLOAT -> out.write((float) (Float) value, repeated, defined);
      case DOUBLE -> out.write((double) (Double) value, repeated, defined);
      case DECIMAL -> {
        BigInteger digits = ((BigDecimal) value).unscaledValue();
        if (type.precision() <= ParquetSchema.LONG_DIGITS) {
          out.write(digits.longValueExact(), repeated, defined);
        } else {
          ByteBuffer bytes =
              ByteBuffer.allocate(ParquetSchema.DECIMAL_BYTES)
                  .putLong(digits.shiftRight(Long.SIZE).longValue())
                  .putLong(digits.longValue());
          out.write(Binary.fromConstantByteArray(bytes.array()), repeated, defined);
        }
      }
      case DATE -> out.write(Ticks.days((LocalDate) value), repeated, defined);
      case TIME, TIMESTAMP, INSTANT -> out.write(Ticks.of(value, type), repeated, defined);
      default -> out.write(Binary.fromConstantByteArray(Values.bytes(value)), repeated, defined);
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      endGroup();
      file.end(Map.of());
    }
  }
}
