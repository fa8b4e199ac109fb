package dev.contrail.io.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A way to store a table. The last three need {@code contrail-formats} on the class path. */
public enum Format {
  CSV("CSV", "csv"),
  JSONL("JSON Lines", "jsonl|ndjson|json"),
  PARQUET("Parquet", "parquet|parq|pq"),
  ORC("ORC", "orc"),
  ARROW("Arrow", "arrow|feather|ipc");

  private final String title;
  private final Pattern names;

  Format(String title, String extensions) {
    this.title = title;
    this.names = Pattern.compile("(?is).*\\.(" + extensions + ")(\\.(gz|zst))?");
  }

  /** The format that a file's extension stands for. */
  public static Optional<Format> ofName(String name) {
    return Stream.of(values()).filter(format -> format.names.matcher(name).matches()).findAny();
  }

  /** The codec that the last extension of a text file stands for. */
  public static Compression codecOfName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.endsWith(".gz")
        ? Compression.GZIP
        : lower.endsWith(".zst") ? Compression.ZSTD : Compression.NONE;
  }

  /** The columnar format of a file with this name that starts with these bytes, if it has one. */
  public static Optional<Format> ofContent(String name, byte[] head) {
    String start = new String(head, ISO_8859_1);
    Format marked =
        start.startsWith("PAR1") || start.startsWith("PARE")
            ? PARQUET
            : start.startsWith("ORC")
                ? ORC
                : start.startsWith("ARROW1")
                        || start.startsWith("FEA1")
                        || start.startsWith("\377\377\377\377")
                    ? ARROW
                    : null;
    // A header may start with the same letters.
    return Optional.ofNullable(marked)
        .filter(format ->
            format.names.matcher(name).matches() || start.chars().anyMatch(c -> c < '\t'));
  }

  /** What people call it. */
  public String title() {
    return title;
  }

  public boolean isColumnar() {
    return this != CSV && this != JSONL;
  }

  /** The codecs that it is written with, the default first. */
  public List<Compression> codecs() {
    return switch (this) {
      case CSV, JSONL -> List.of(Compression.NONE, Compression.GZIP, Compression.ZSTD);
      case PARQUET ->
          List.of(
              Compression.SNAPPY,
              Compression.NONE,
              Compression.GZIP,
              Compression.ZSTD,
              Compression.LZ4);
      case ORC ->
          List.of(
              Compression.ZSTD,
              Compression.NONE,
              Compression.SNAPPY,
              Compression.GZIP,
              Compression.LZ4);
      case ARROW -> List.of(Compression.NONE, Compression.ZSTD);
    };
  }

  /** The end of a file's name, from its first dot. */
  public String extension(Compression codec) {
    return "."
        + this
        + (isColumnar() || codec == Compression.NONE
            ? ""
            : codec == Compression.GZIP ? ".gz" : ".zst");
  }

  /** The code that writes it. */
  public FormatLibrary library() {
    return this == CSV
        ? new CsvLibrary(/* escapeFormulas= */ true)
        : this == JSONL ? new JsonLibrary() : ColumnarLibrary.of(this);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
