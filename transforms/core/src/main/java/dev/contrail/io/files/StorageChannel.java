package dev.contrail.io.files;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.function.IOSupplier;

/** A read-only channel that reports each failure of its delegate as a {@link StorageException}. */
public record StorageChannel(SeekableByteChannel delegate) implements SeekableByteChannel {
  @Override
  public int read(ByteBuffer destination) throws IOException {
    return callDelegate(() -> delegate.read(destination));
  }

  @Override
  public long position() throws IOException {
    return callDelegate(delegate::position);
  }

  @Override
  public SeekableByteChannel position(long newPosition) throws IOException {
    callDelegate(() -> delegate.position(newPosition));
    return this;
  }

  @Override
  public long size() throws IOException {
    return callDelegate(delegate::size);
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return delegate.isOpen();
  }

  @Override
  public void close() throws IOException {
    delegate.close();
  }

  private static <V> V callDelegate(IOSupplier<V> operation) throws IOException {
    try {
      return operation.get();
    } catch (StorageException | EOFException e) {
      // HDFS throws the latter for an offset past the end, which comes from the file's content.
      throw e;
    } catch (IOException e) {
      throw new StorageException(e);
    }
  }
}
