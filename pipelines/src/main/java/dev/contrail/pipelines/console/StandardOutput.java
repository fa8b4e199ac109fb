package dev.contrail.pipelines.console;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Standard output as a {@link PrintStream} that separates two kinds of write error, both of which
 * {@code System.out} ignores. If the reader of a pipe has exited, the bytes are discarded and
 * {@link PrintStream#checkError} returns true. Any other error, such as a full disk, throws an
 * {@link UncheckedIOException}.
 */
final class StandardOutput extends OutputStream {
  // The file type bits of st_mode, and their values S_IFIFO and S_IFSOCK.
  private static final int FILE_TYPE_MASK = 0xF000;
  private static final int FIFO = 0x1000;
  private static final int SOCKET = 0xC000;

  private static final Duration RETRY_INTERVAL = Duration.ofMillis(1);

  @FunctionalInterface
  private interface ByteWriter {
    void write(byte[] bytes, int offset, int length) throws IOException;
  }

  private final ByteWriter writer;

  private StandardOutput(ByteWriter writer) {
    this.writer = writer;
  }

  /** Writes to file descriptor 1, so that a failure has the operating system's message. */
  static PrintStream openDescriptor() {
    FileChannel channel = new FileOutputStream(FileDescriptor.out).getChannel();
    return createPrintStream((bytes, offset, length) -> {
      ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length);
      while (buffer.hasRemaining()) {
        if (channel.write(buffer) == 0) {
          // EAGAIN: the parent process made the pipe non-blocking, and it is full.
          LockSupport.parkNanos(RETRY_INTERVAL.toNanos());
        }
      }
    });
  }

  /** Writes to {@code System.out}, which an engine that hosts this program may have redirected. */
  static PrintStream wrapSystemOut() {
    PrintStream out = System.out;
    return createPrintStream((bytes, offset, length) -> {
      out.write(bytes, offset, length);
      if (out.checkError()) {
        throw new IOException("cannot write to standard output");
      }
    });
  }

  private static PrintStream createPrintStream(ByteWriter writer) {
    return new PrintStream(new StandardOutput(writer), true, Charset.defaultCharset());
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      writer.write(bytes, offset, length);
    } catch (IOException e) {
      // Java does not expose errno, and the message is localized, so the file type identifies
      // EPIPE.
      if (e instanceof ClosedChannelException || !isPipe()) {
        throw new UncheckedIOException(e);
      }
      throw e;
    }
  }

  private static boolean isPipe() {
    try {
      int fileType = (int) Files.getAttribute(Path.of("/dev/fd/1"), "unix:mode") & FILE_TYPE_MASK;
      return fileType == FIFO || fileType == SOCKET;
    } catch (IOException | UnsupportedOperationException _) {
      return false;
    }
  }
}
