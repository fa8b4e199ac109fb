package dev.contrail.io.format;

import static java.util.Objects.requireNonNullElse;

import dev.contrail.RefusedException;
import dev.contrail.io.files.Storage;
import dev.contrail.io.files.StorageChannel;
import dev.contrail.io.files.StorageException;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.Values;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.time.DateTimeException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A {@link ColumnarReader} whose every failure is a refusal that names the file. */
public final class ColumnarScan implements AutoCloseable {
  private final String name;
  private final Format format;
  private final SeekableByteChannel channel;
  private final ColumnarReader reader;

  /** Opens a file, and takes charge of its channel. */
  public ColumnarScan(ColumnarLibrary library, String name, SeekableByteChannel channel)
      throws IOException {
    this.name = name;
    this.format = library.format();
    this.channel = new StorageChannel(channel);
    try {
      this.reader = guarded(() -> library.reader(this.channel));
    } catch (RefusedException e) {
      channel.close();
      throw e;
    }
  }

  /** Writes all the rows of a file, whose columns must widen to these. */
  static void copy(ColumnarLibrary library, String path, List<Column> columns, RowWriter to)
      throws IOException {
    try (ColumnarScan scan = new ColumnarScan(library, path, Storage.open(path))) {
      List<Column> own = scan.columns();
      scan.select(IntStream.range(0, own.size()).boxed().toList(), 0, scan.blocks().size());
      @Nullable Object[] values = new Object[own.size()];
      for (ColumnarReader.Batch batch; (batch = scan.next()) != null; ) {
        for (int row = 0; row < batch.rows(); row++) {
          for (int c = 0; c < values.length; c++) {
            values[c] =
                Values.cast(
                    batch.columns().get(c).get(row), own.get(c).type(), columns.get(c).type());
          }
          to.write(values);
        }
      }
    }
  }

  public List<Column> columns() {
    return guarded(reader::columns);
  }

  public List<ColumnarReader.Block> blocks() {
    return guarded(reader::blocks);
  }

  public void select(List<Integer> columns, int from, int to) {
    guarded(() -> {
      reader.select(columns, from, to);
      return reader;
    });
  }

  public ColumnarReader.@Nullable Batch next() {
    return guarded(reader::next);
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      reader.close();
    }
  }

  private <V extends @Nullable Object> V guarded(IOSupplier<V> step) {
    try {
      return step.get();
    } catch (IOException | RuntimeException | AssertionError | OutOfMemoryError e) {
      throw new RefusedException(name + " cannot be read: " + describeFailure(e), e);
    }
  }

  /** Reports damage only if the reader did: an unchecked failure may be a bug of the decoder. */
  private String describeFailure(Throwable failure) {
    IOException storageFailure = StorageException.findIn(failure).orElse(null);
    if (storageFailure != null) {
      return Storage.reason(storageFailure);
    }
    Throwable root = failure;
    while (!(root instanceof RefusedException) && root.getCause() != null) {
      root = root.getCause();
    }
    String detail = requireNonNullElse(root.getMessage(), "no detail");
    return switch (root) {
      case RefusedException _ -> detail;
      case IOException _ -> "it is " + format.title() + " that is damaged or cut short";
      case OutOfMemoryError _ ->
          "a block declares a size that exceeds the Java heap; if the file is valid, raise -Xmx";
      case UnsupportedOperationException _ ->
          "it uses a feature that the " + format.title() + " decoder lacks: " + detail;
      case DateTimeException _, ArithmeticException _ -> "a value is out of range: " + detail;
      default ->
          "the %s decoder failed (%s); if other programs read the file, this is a bug in contrail, and --verbose prints the stack trace"
              .formatted(format.title(), detail);
    };
  }
}
