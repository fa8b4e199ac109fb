package dev.contrail.formats.arrow;

import static java.util.Objects.requireNonNullElse;

import dev.contrail.RefusedException;
import dev.contrail.io.format.ColumnValues;
import dev.contrail.io.format.ColumnarReader;
import dev.contrail.io.types.Column;
import dev.contrail.rows.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageChannelReader;
import org.apache.arrow.vector.ipc.message.MessageResult;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads an Arrow file by record batches, or a stream as one block. Only the selected columns are
 * decompressed and decoded.
 */
final class ArrowInput implements ColumnarReader {
  private final BufferAllocator memory = Memory.allocator();
  private final ArrowReader reader;
  private final long size;
  private final List<FieldVector> vectors;
  private final List<ArrowColumn> columns;
  private List<Integer> selected = List.of();
  private int loaded;
  private int passed;

  ArrowInput(SeekableByteChannel channel) throws IOException {
    size = channel.size();
    ByteBuffer first = ByteBuffer.allocate(1);
    channel.read(first);
    channel.position(0);
    reader =
        switch (first.get(0)) {
          case 'A' -> new IpcFileReader(channel, memory, this::load);
          case 'F' ->
              throw new RefusedException(
                  "it is Feather version 1, which predates the Arrow format; save it as version 2");
          default -> openStream(new MessageChannelReader(new ReadChannel(channel), memory));
        };
    vectors = reader.getVectorSchemaRoot().getFieldVectors();
    columns = vectors.stream().map(vector -> ArrowColumn.of(vector, reader)).toList();
  }

  private ArrowReader openStream(MessageChannelReader messages) {
    return new ArrowStreamReader(messages, memory, CommonsCompressionFactory.INSTANCE) {
      @Override
      protected Schema readSchema() throws IOException {
        MessageResult first = messages.readNext();
        if (first == null || first.getMessage().headerType() != MessageHeader.Schema) {
          throw new IOException("the stream does not start with a schema");
        }
        org.apache.arrow.flatbuf.Schema stored = new org.apache.arrow.flatbuf.Schema();
        first.getMessage().header(stored);
        return ArrowSchemas.convertSchema(stored);
      }

      @Override
      protected void loadRecordBatch(ArrowRecordBatch batch) {
        load(batch);
      }
    };
  }

  @Override
  public List<Column> columns() {
    return columns.stream()
        .map(column -> new Column(column.vector().getName(), column.type()))
        .toList();
  }

  @Override
  public List<Block> blocks() {
    return reader instanceof IpcFileReader file
        ? file.getRecordBlocks().stream().map(block -> new Block(0, block.getBodyLength())).toList()
        : List.of(new Block(0, size));
  }

  @Override
  public void select(List<Integer> chosen, int from, int to) throws IOException {
    selected = chosen;
    if (reader instanceof IpcFileReader file) {
      file.selectBlocks(from, to);
    }
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (passed == loaded) {
      if (!reader.loadNextBatch()) {
        return null;
      }
    }
    int first = passed;
    int rows = Math.min(BATCH_ROWS, loaded - first);
    passed += rows;
    return new Batch(
        rows,
        selected.stream()
            .map(columns::get)
            .map(column -> ColumnValues.of(rows, row -> column.value(first + row)))
            .toList());
  }

  /** Loads the selected columns of a batch, which has all columns' nodes and buffers in a row. */
  private void load(ArrowRecordBatch batch) {
    try (batch) {
      Share all =
          new Share(
              batch.getNodes().iterator(),
              batch.getBuffers().iterator(),
              requireNonNullElse(batch.getVariadicBufferCounts(), List.<Long>of()).iterator());
      for (int c = 0; c < vectors.size(); c++) {
        List<ArrowFieldNode> nodes = new ArrayList<>();
        List<ArrowBuf> buffers = new ArrayList<>();
        List<Long> counts = new ArrayList<>();
        all.take(vectors.get(c), nodes, buffers, counts);
        if (Collections.binarySearch(selected, c) >= 0) {
          try (ArrowRecordBatch own =
              new ArrowRecordBatch(
                  batch.getLength(), nodes, buffers, batch.getBodyCompression(), counts, false)) {
            new VectorLoader(
                    new VectorSchemaRoot(List.of(vectors.get(c))),
                    CommonsCompressionFactory.INSTANCE)
                .load(own);
          }
        }
      }
      loaded = Objects.checkIndex(batch.getLength(), Integer.MAX_VALUE);
      passed = 0;
    }
  }

  /** What is left of a batch. A vector of views has a count of its further buffers. */
  private record Share(
      Iterator<ArrowFieldNode> nodes, Iterator<ArrowBuf> buffers, Iterator<Long> counts) {
    void take(
        FieldVector vector,
        List<ArrowFieldNode> ownNodes,
        List<ArrowBuf> ownBuffers,
        List<Long> ownCounts) {
      ownNodes.add(nodes.next());
      long count = TypeLayout.getTypeBufferCount(vector.getField().getType());
      if (vector instanceof BaseVariableWidthViewVector) {
        ownCounts.add(counts.next());
        count += ownCounts.getLast();
      }
      for (; count > 0; count--) {
        ownBuffers.add(buffers.next());
      }
      vector.getChildrenFromFields().forEach(child -> take(child, ownNodes, ownBuffers, ownCounts));
    }
  }

  @Override
  public void close() throws IOException {
    try (memory) {
      reader.close(/* closeReadSource= */ false);
    }
  }
}
