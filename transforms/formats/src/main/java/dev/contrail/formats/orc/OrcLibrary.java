package dev.contrail.formats.orc;

import dev.contrail.io.format.ColumnarLibrary;
import dev.contrail.io.format.ColumnarReader;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.Format;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/** The service for ORC. Naming it loads none of its library. */
public final class OrcLibrary implements ColumnarLibrary {
  @Override
  public Format format() {
    return Format.ORC;
  }

  @Override
  public ColumnarReader reader(SeekableByteChannel file) throws IOException {
    return new OrcInput(file);
  }

  @Override
  public RowWriter writer(String path, List<Column> columns, Compression codec) throws IOException {
    return new OrcOutput(path, columns, codec);
  }

  @Override
  public void concatenate(List<String> pieces, String path, List<Column> columns, Compression codec)
      throws IOException {
    OrcOutput.concatenate(pieces, path, columns, codec);
  }

  @Override
  public ColumnType stored(ColumnType type) {
    return switch (type.kind()) {
      case TIME, JSON -> ColumnType.TEXT;
      case TIMESTAMP, INSTANT -> ColumnType.time(type.kind(), ColumnType.NANOS);
      default -> type;
    };
  }
}
