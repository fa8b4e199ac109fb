package dev.contrail.formats.arrow;

import dev.contrail.io.files.Storage;
import dev.contrail.io.format.ColumnarLibrary;
import dev.contrail.io.format.ColumnarReader;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.Format;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/** The service for Arrow. Naming it loads none of its library. */
public final class ArrowLibrary implements ColumnarLibrary {
  @Override
  public Format format() {
    return Format.ARROW;
  }

  @Override
  public ColumnarReader reader(SeekableByteChannel file) throws IOException {
    return new ArrowInput(file);
  }

  @Override
  public RowWriter writer(String path, List<Column> columns, Compression codec) throws IOException {
    return new ArrowOutput(path, columns, codec);
  }

  @Override
  public void concatenate(List<String> pieces, String path, List<Column> columns, Compression codec)
      throws IOException {
    try (ArrowOutput whole = new ArrowOutput(path, columns, codec)) {
      for (String piece : pieces) {
        whole.append(piece);
        Storage.delete(piece);
      }
    }
  }

  @Override
  public ColumnType stored(ColumnType type) {
    return type.kind() == Kind.JSON ? ColumnType.TEXT : type;
  }
}
