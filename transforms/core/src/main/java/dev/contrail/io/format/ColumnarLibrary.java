package dev.contrail.io.format;

import dev.contrail.RefusedException;
import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.types.Column;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The service that reads and writes one columnar {@link Format}. */
public interface ColumnarLibrary extends FormatLibrary {
  /**
   * The library of a format.
   *
   * @throws RefusedException if it is not on the class path
   */
  static ColumnarLibrary of(Format format) {
    for (ColumnarLibrary library :
        ServiceLoader.load(ColumnarLibrary.class, ColumnarLibrary.class.getClassLoader())) {
      if (library.format() == format) {
        return library;
      }
    }
    throw new RefusedException(
        format.title() + " needs dev.contrail:contrail-formats on the class path");
  }

  Format format();

  /** Reads what a file says of itself. The caller closes the channel, after the reader. */
  ColumnarReader reader(SeekableByteChannel file) throws IOException;

  /** Makes one file of several that {@link #writer} wrote alike, without decoding their values. */
  void concatenate(List<String> pieces, String path, List<Column> columns, Compression codec)
      throws IOException;

  @Override
  default void join(
      @Nullable String old,
      List<String> pieces,
      String path,
      List<Column> columns,
      Compression codec)
      throws IOException {
    List<String> all = new ArrayList<>(pieces);
    if (old != null) {
      // Another writer may have laid out the same columns differently.
      all.add(0, path + ".old");
      try (RowWriter copy = writer(all.getFirst(), columns, codec)) {
        ColumnarScan.copy(this, old, columns, copy);
      }
    }
    if (all.size() == 1) {
      DurableCommit.publishFile(all.getFirst(), path);
    } else {
      concatenate(all, path, columns, codec);
    }
  }
}
