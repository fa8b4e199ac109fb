package dev.contrail.formats.parquet;

import dev.contrail.RefusedException;
import dev.contrail.io.format.ColumnValues;
import dev.contrail.io.format.ColumnarReader;
import dev.contrail.io.types.Column;
import dev.contrail.rows.Block;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file by row groups, and only the chunks of the selected columns. */
final class ParquetInput implements ColumnarReader {
  /** Two magic numbers and the footer length. */
  private static final int MIN_FILE_BYTES = 12;

  private final ParquetFileReader file;
  private final MessageType schema;
  private final List<Chunk> chunks = new ArrayList<>();
  private List<Type> selected = List.of();
  private int nextGroup;
  private int endGroup;
  private long leftInGroup;

  /** One column of a row group. */
  interface Chunk {
    /** The rows that {@link #next} can give at once, which is at least one. */
    int available() throws IOException;

    ColumnValues next(int rows) throws IOException;
  }

  ParquetInput(SeekableByteChannel channel) throws IOException {
    file = open(channel);
    if (file.getFileMetaData().getEncryptionType() != FileMetaData.EncryptionType.UNENCRYPTED) {
      file.close();
      throw new RefusedException("it is encrypted, with a plaintext footer");
    }
    schema = file.getFileMetaData().getSchema();
  }

  static ParquetFileReader open(SeekableByteChannel channel) throws IOException {
    requireTrailingMagic(channel);
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new Codecs())
            .usePageChecksumVerification(true)
            .build();
    try {
      return new ParquetFileReader(ParquetFiles.input(channel), options);
    } catch (ParquetCryptoRuntimeException e) {
      throw new RefusedException("it is encrypted", e);
    }
  }

  /** The library reports a truncated file with a plain {@code RuntimeException}. */
  private static void requireTrailingMagic(SeekableByteChannel channel) throws IOException {
    ByteBuffer magic = ByteBuffer.allocate(ParquetFileWriter.MAGIC.length);
    IOUtils.readFully(channel.position(Math.max(0, channel.size() - magic.capacity())), magic);
    if (channel.size() < MIN_FILE_BYTES
        || !(Arrays.equals(magic.array(), ParquetFileWriter.MAGIC)
            || Arrays.equals(magic.array(), ParquetFileWriter.EFMAGIC))) {
      throw new EOFException("the file does not end with a Parquet footer");
    }
  }

  @Override
  public List<Column> columns() {
    return schema.getFields().stream()
        .map(field -> new Column(field.getName(), Node.of(field).type()))
        .toList();
  }

  @Override
  public List<Block> blocks() {
    return file.getRowGroups().stream()
        .map(group -> new Block(group.getRowCount(), group.getCompressedSize()))
        .toList();
  }

  @Override
  public void select(List<Integer> columns, int from, int to) {
    selected = columns.stream().map(schema::getType).toList();
    if (selected.stream().map(Type::getName).distinct().count() < selected.size()) {
      throw new RefusedException("it has two columns of one name");
    }
    file.setRequestedSchema(new MessageType(schema.getName(), selected));
    nextGroup = from;
    endGroup = to;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (leftInGroup == 0) {
      if (nextGroup == endGroup) {
        return null;
      }
      start(nextGroup++);
    }
    int rows = (int) Math.min(BATCH_ROWS, leftInGroup);
    for (Chunk chunk : chunks) {
      rows = Math.min(rows, chunk.available());
    }
    List<ColumnValues> values = new ArrayList<>(chunks.size());
    for (Chunk chunk : chunks) {
      values.add(chunk.next(rows));
    }
    leftInGroup -= rows;
    return new Batch(rows, values);
  }

  private void start(int index) throws IOException {
    BlockMetaData group = file.getRowGroups().get(index);
    leftInGroup = Objects.checkIndex(group.getRowCount(), Long.MAX_VALUE);
    chunks.clear();
    if (leftInGroup > 0 && !selected.isEmpty()) {
      PageReadStore pages = file.readRowGroup(index);
      for (Type field : selected) {
        MessageType alone = new MessageType(schema.getName(), field);
        boolean flat = field.isPrimitive() && !field.isRepetition(Type.Repetition.REPEATED);
        chunks.add(
            flat
                ? new FlatColumn(
                    alone.getColumns().getFirst(),
                    pages.getPageReader(alone.getColumns().getFirst()))
                : nested(alone, pages));
      }
    }
  }

  private static Chunk nested(MessageType field, PageReadStore pages) {
    RecordReader<Group> records =
        new ColumnIOFactory()
            .getColumnIO(field)
            .getRecordReader(pages, new GroupRecordConverter(field));
    Node.Getter getter = Node.of(field.getType(0)).getter();
    return new Chunk() {
      @Override
      public int available() {
        return BATCH_ROWS;
      }

      @Override
      public ColumnValues next(int rows) {
        return ColumnValues.of(rows, row -> getter.get(records.read(), 0, 0));
      }
    };
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
