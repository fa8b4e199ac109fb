package dev.contrail.io.format;

import java.util.Locale;

/** A codec. Each {@link Format} takes some of them. */
public enum Compression {
  NONE,
  SNAPPY,
  /** In ORC, it goes by the name of zlib. */
  GZIP,
  ZSTD,
  LZ4;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
