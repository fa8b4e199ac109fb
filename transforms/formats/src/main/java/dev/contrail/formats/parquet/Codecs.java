package dev.contrail.formats.parquet;

import com.github.luben.zstd.Zstd;
import dev.contrail.RefusedException;
import dev.contrail.io.format.Compression;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/**
 * Calls each codec's own library for a page. Parquet's factory does so through Hadoop, which takes
 * longer to start than a small file takes to read.
 */
final class Codecs implements CompressionCodecFactory {
  static CompressionCodecName name(Compression codec) {
    return switch (codec) {
      case NONE -> CompressionCodecName.UNCOMPRESSED;
      case SNAPPY -> CompressionCodecName.SNAPPY;
      case GZIP -> CompressionCodecName.GZIP;
      case ZSTD -> CompressionCodecName.ZSTD;
      case LZ4 -> CompressionCodecName.LZ4_RAW;
    };
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName name) {
    return new Codec(name);
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
    return new Codec(name);
  }

  @Override
  public void release() {}

  private record Codec(CompressionCodecName name)
      implements BytesInputCompressor, BytesInputDecompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      byte[] plain = page.toInputStream().readAllBytes();
      return switch (name) {
        case SNAPPY -> BytesInput.from(Snappy.compress(plain));
        case ZSTD -> BytesInput.from(Zstd.compress(plain));
        case GZIP -> {
          ByteArrayOutputStream packed = new ByteArrayOutputStream();
          try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
          }
          yield BytesInput.from(packed.toByteArray());
        }
        case LZ4_RAW -> {
          Lz4Compressor lz4 = new Lz4Compressor();
          byte[] packed = new byte[lz4.maxCompressedLength(plain.length)];
          yield BytesInput.from(
              packed, 0, lz4.compress(plain, 0, plain.length, packed, 0, packed.length));
        }
        default -> BytesInput.from(plain);
      };
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      if (name == CompressionCodecName.UNCOMPRESSED || size == 0) {
        return page;
      }
      byte[] packed = new byte[(int) page.size()];
      page.toInputStream().readNBytes(packed, 0, packed.length);
      byte[] plain = new byte[size];
      long count =
          switch (name) {
            // The native code trusts the length that the page claims.
            case SNAPPY ->
                Snappy.uncompressedLength(packed) == size
                    ? Snappy.uncompress(packed, 0, packed.length, plain, 0)
                    : -1;
            case ZSTD -> Zstd.decompress(plain, packed);
            case GZIP -> {
              try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
                yield in.readNBytes(plain, 0, size) + (in.read() < 0 ? 0 : 1);
              }
            }
            case LZ4_RAW ->
                new Lz4Decompressor().decompress(packed, 0, packed.length, plain, 0, size);
            default ->
                throw new RefusedException(
                    "its codec is " + name + ", and not Snappy, gzip, zstd or LZ4_RAW");
          };
      if (count != size) {
        throw new IOException("a page has another length than it says");
      }
      return BytesInput.from(plain);
    }

    @Override
    public void decompress(ByteBuffer page, int packedSize, ByteBuffer plain, int size)
        throws IOException {
      plain.put(
          decompress(BytesInput.from(page.slice(page.position(), packedSize)), size)
              .toInputStream()
              .readAllBytes());
    }

    @Override
    public CompressionCodecName getCodecName() {
      return name;
    }

    @Override
    public void release() {}
  }
}
