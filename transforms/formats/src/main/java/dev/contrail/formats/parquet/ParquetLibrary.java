package dev.contrail.formats.parquet;

import dev.contrail.io.format.ColumnarLibrary;
import dev.contrail.io.format.ColumnarReader;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.Format;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.types.Column;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/** The service for Parquet. Naming it loads none of its library. */
public final class ParquetLibrary implements ColumnarLibrary {
  @Override
  public Format format() {
    return Format.PARQUET;
  }

  @Override
  public ColumnarReader reader(SeekableByteChannel file) throws IOException {
    return new ParquetInput(file);
  }

  @Override
  public RowWriter writer(String path, List<Column> columns, Compression codec) throws IOException {
    return new ParquetOutput(path, columns, codec);
  }

  @Override
  public void concatenate(List<String> pieces, String path, List<Column> columns, Compression codec)
      throws IOException {
    ParquetOutput.concatenate(pieces, path, columns);
  }
}
