package dev.contrail.formats.parquet;

import dev.contrail.io.files.Storage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;

/** Beam's files as the library wants them. */
final class ParquetFiles {
  private ParquetFiles() {}

  /** The channel stays open. */
  static InputFile input(SeekableByteChannel channel) {
    return new InputFile() {
      @Override
      public long getLength() throws IOException {
        return channel.size();
      }

      @Override
      public SeekableInputStream newStream() {
        return new DelegatingSeekableInputStream(
            CloseShieldInputStream.wrap(Channels.newInputStream(channel))) {
          @Override
          public long getPos() throws IOException {
            return channel.position();
          }

          @Override
          public void seek(long position) throws IOException {
            channel.position(position);
          }
        };
      }
    };
  }

  static OutputFile output(String path) {
    return new OutputFile() {
      @Override
      public PositionOutputStream create(long blockSize) throws IOException {
        CountingOutputStream out =
            new CountingOutputStream(new BufferedOutputStream(Storage.create(path), 1 << 16));
        return new DelegatingPositionOutputStream(out) {
          @Override
          public long getPos() {
            return out.getByteCount();
          }
        };
      }

      @Override
      public PositionOutputStream createOrOverwrite(long blockSize) throws IOException {
        return create(blockSize);
      }

      @Override
      public boolean supportsBlockSize() {
        return false;
      }

      @Override
      public long defaultBlockSize() {
        return 0;
      }
    };
  }
}
