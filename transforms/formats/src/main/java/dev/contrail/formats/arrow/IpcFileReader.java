package dev.contrail.formats.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.SeekableReadChannel;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Reads the Arrow IPC file format. The library's {@code ArrowFileReader} cannot use {@link
 * ArrowSchemas}, and ignores dictionary deltas.
 */
final class IpcFileReader extends ArrowReader {
  private static final String MAGIC = "ARROW1";
  private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length();

  private final SeekableReadChannel channel;
  private final Consumer<ArrowRecordBatch> batchLoader;
  private final Footer footer;
  private Iterator<ArrowBlock> selectedBlocks = Collections.emptyIterator();

  /** {@code batchLoader} takes ownership of each batch that {@link #loadNextBatch} reads. */
  IpcFileReader(
      SeekableByteChannel file, BufferAllocator allocator, Consumer<ArrowRecordBatch> batchLoader)
      throws IOException {
    super(allocator, CommonsCompressionFactory.INSTANCE);
    this.channel = new SeekableReadChannel(file);
    this.batchLoader = batchLoader;
    ByteBuffer trailer = readBefore(file.size(), TRAILER_BYTES);
    if (!ISO_8859_1.decode(trailer.duplicate()).toString().endsWith(MAGIC)) {
      throw new EOFException("the file does not end with " + MAGIC);
    }
    this.footer = Footer.getRootAsFooter(readBefore(file.size() - TRAILER_BYTES, trailer.getInt()));
  }

  private ByteBuffer readBefore(long end, int length) throws IOException {
    if (length <= 0 || length > end) {
      throw new EOFException("invalid footer length " + length);
    }
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    channel.setPosition(end - length);
    channel.readFully(bytes);
    return bytes.flip();
  }

  List<ArrowBlock> getRecordBlocks() {
    return convertBlocks(footer.recordBatchesLength(), footer::recordBatches);
  }

  /** Loads the dictionaries, and restricts reading to the record batches {@code [from, to)}. */
  void selectBlocks(int from, int to) throws IOException {
    ensureInitialized();
    for (ArrowBlock block : convertBlocks(footer.dictionariesLength(), footer::dictionaries)) {
      channel.setPosition(block.getOffset());
      loadDictionary(MessageSerializer.deserializeDictionaryBatch(channel, block, allocator));
    }
    selectedBlocks = getRecordBlocks().subList(from, to).iterator();
  }

  private static List<ArrowBlock> convertBlocks(int count, IntFunction<Block> blocks) {
    return IntStream.range(0, count)
        .mapToObj(blocks)
        .map(block -> new ArrowBlock(block.offset(), block.metaDataLength(), block.bodyLength()))
        .toList();
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    if (!selectedBlocks.hasNext()) {
      return false;
    }
    prepareLoadNextBatch();
    ArrowBlock block = selectedBlocks.next();
    channel.setPosition(block.getOffset());
    batchLoader.accept(MessageSerializer.deserializeRecordBatch(channel, block, allocator));
    return true;
  }

  @Override
  protected Schema readSchema() {
    return ArrowSchemas.convertSchema(footer.schema());
  }

  @Override
  public long bytesRead() {
    return channel.bytesRead();
  }

  @Override
  protected void closeReadSource() throws IOException {
    channel.close();
  }
}
