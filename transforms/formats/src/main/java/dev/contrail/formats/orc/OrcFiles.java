package dev.contrail.formats.orc;

import dev.contrail.io.files.Storage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** Beam's files as the library wants them. Hadoop's own file systems and settings play no part. */
final class OrcFiles {
  private static final Path ANY = new Path("/table.orc");

  private OrcFiles() {}

  /** The channel stays open. */
  static Reader reader(SeekableByteChannel channel) throws IOException {
    FilterFileSystem files =
        new FilterFileSystem() {
          @Override
          public FSDataInputStream open(Path path) {
            return new FSDataInputStream(new ChannelStream(channel));
          }
        };
    Configuration hadoop = new Configuration(false);
    Reader reader =
        OrcFile.createReader(
            ANY,
            OrcFile.readerOptions(hadoop)
                .filesystem(files)
                .maxLength(channel.size())
                .useUTCTimestamp(true)
                .convertToProlepticGregorian(true));
    // Of the files that name no calendar, only Java's have Julian dates before 1582.
    OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(
        hadoop,
        reader.getWriterVersion().getWriterImplementation()
            != OrcFile.WriterImplementation.ORC_JAVA);
    return reader;
  }

  static Writer writer(String path, UnaryOperator<OrcFile.WriterOptions> settings)
      throws IOException {
    Configuration hadoop = new Configuration(false);
    // The default, a tree, takes half of the time of writing a table with codes.
    OrcConf.DICTIONARY_IMPL.setString(hadoop, "hash");
    // A large dictionary costs more time than it saves bytes: a tenth against a twelfth, for
    // flights.
    OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(hadoop, 0.1);
    OrcFile.WriterOptions options =
        settings.apply(OrcFile.writerOptions(hadoop)).fileSystem(new FilterFileSystem());
    FSDataOutputStream out =
        new FSDataOutputStream(new BufferedOutputStream(Storage.create(path), 1 << 16), null);
    return OrcFile.createWriter(
        ANY,
        options.physicalWriter(new PhysicalFsWriter(out, options, new WriterEncryptionVariant[0])));
  }

  private static final class ChannelStream extends FSInputStream {
    private final SeekableByteChannel channel;
    private long position;

    ChannelStream(SeekableByteChannel channel) {
      this.channel = channel;
    }

    @Override
    public void seek(long to) {
      position = to;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long to) {
      return false;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = channel.position(position).read(ByteBuffer.wrap(bytes, offset, length));
      position += Math.max(0, count);
      return count;
    }
  }
}
