package dev.contrail.tables.write;

import static java.util.stream.Collectors.toSet;

import dev.contrail.RefusedException;
import dev.contrail.io.Input;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.CsvLibrary;
import dev.contrail.io.format.Format;
import dev.contrail.io.format.FormatLibrary;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.types.Column;
import dev.contrail.tables.read.PartitionSchema;
import dev.contrail.tables.read.TableScan;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a table is saved.
 *
 * @param folder whether the path is a folder of parts, and not one file
 * @param partitionBy the columns whose values name the folders of the parts
 * @param escapeFormulas whether CSV text that a spreadsheet would evaluate is escaped
 */
public record Target(
    String path,
    Format format,
    Compression codec,
    List<String> partitionBy,
    SaveMode mode,
    boolean folder,
    boolean escapeFormulas)
    implements Serializable {
  private static final Pattern EXTENSION = Pattern.compile("(?s).*[^/]\\.[A-Za-z][A-Za-z0-9]*");

  /** A target that escapes formulas. */
  public Target(
      String path,
      Format format,
      Compression codec,
      List<String> partitionBy,
      SaveMode mode,
      boolean folder) {
    this(path, format, codec, partitionBy, mode, folder, true);
  }

  /**
   * The target that a path and a caller's choices make. A path is a file if it has an extension,
   * unless it is a folder already, ends with a slash, or is to be partitioned.
   *
   * @param format null for that of the extension, or of what is appended to, or else Parquet
   * @param codec null for that of the extension, or else the format's default
   * @throws RefusedException if they contradict each other
   */
  public static Target of(
      String given,
      @Nullable Format format,
      @Nullable Compression codec,
      List<String> partitionBy,
      SaveMode mode)
      throws IOException {
    return of(given, format, Format.PARQUET, codec, partitionBy, mode);
  }

  /** The same with another format for a folder that nothing gives one. */
  public static Target of(
      String given,
      @Nullable Format format,
      Format usual,
      @Nullable Compression codec,
      List<String> partitionBy,
      SaveMode mode)
      throws IOException {
    String path = Storage.absolute(given);
    boolean folder =
        given.endsWith("/")
            || !partitionBy.isEmpty()
            || !EXTENSION.matcher(path).matches()
            || Storage.isFolder(path);
    Optional<Format> named = Format.ofName(path);
    if (format != null && named.orElse(format) != format) {
      throw new RefusedException(given + " is not a name for " + format.title());
    }
    if (format == null && named.isEmpty() && !folder) {
      throw new RefusedException(
          given + " has no extension of a format: .csv, .jsonl, .parquet, .orc or .arrow");
    }
    if (named.isEmpty() && format == null && mode == SaveMode.APPEND) {
      named =
          FileFinder.below(path).stream()
              .flatMap(file -> Format.ofName(file.path()).stream())
              .findFirst();
    }
    Format chosen = format != null ? format : named.orElse(usual);
    return new Target(
        path, chosen, codec(given, chosen, codec, folder), List.copyOf(partitionBy), mode, folder);
  }

  private static Compression codec(
      String path, Format format, @Nullable Compression given, boolean folder) {
    Compression named = Format.codecOfName(path);
    Compression codec =
        given != null ? given : format.isColumnar() ? format.codecs().getFirst() : named;
    if (!format.codecs().contains(codec)) {
      throw new RefusedException(
          format.title()
              + " is written with one of "
              + format.codecs()
              + ", but not with "
              + codec);
    }
    if (!folder && named != (format.isColumnar() ? Compression.NONE : codec)) {
      throw new RefusedException(
          path + " would mislead its readers; let its name end with " + format.extension(codec));
    }
    return codec;
  }

  public Target with(SaveMode other) {
    return new Target(path, format, codec, partitionBy, other, folder, escapeFormulas);
  }

  public Target withEscapeFormulas(boolean enabled) {
    return new Target(path, format, codec, partitionBy, mode, folder, enabled);
  }

  /** Returns the library that writes its files. */
  public FormatLibrary getLibrary() {
    return format == Format.CSV ? new CsvLibrary(escapeFormulas) : format.library();
  }

  /** Returns the stored partition columns of the rows that a write keeps. */
  List<Column> readPartitionSchema() {
    return folder && mode == SaveMode.APPEND ? PartitionSchema.read(path) : List.of();
  }

  /** The hidden folder in which runs write their parts. */
  String work() {
    int name = path.lastIndexOf('/') + 1;
    return folder
        ? path + "/.contrail-parts"
        : path.substring(0, name) + "." + path.substring(name) + ".contrail";
  }

  /** The files that it has now. */
  List<String> files() throws IOException {
    if (folder) {
      OutputFolder.finishSwap(path);
      return FileFinder.below(path).stream().map(FileFinder.Found::path).toList();
    }
    return Storage.isFile(path) ? List.of(path) : List.of();
  }

  /** Whether a file is it, or lies in it. */
  public boolean holds(String file) {
    return file.equals(path) || file.startsWith(path + "/");
  }

  /** Those of its files that a later read would take for part of the table. */
  List<String> tableFiles() throws IOException {
    List<String> files = files();
    Set<String> named =
        files.stream()
            .filter(file ->
                !folder
                    || Input.isTableName(file)
                    || file.startsWith("part-", file.lastIndexOf('/') + 1))
            .collect(toSet());
    Set<String> others = named.size() == files.size() ? Set.of() : tablesBeside(named);
    return files.stream().filter(file -> named.contains(file) || others.contains(file)).toList();
  }

  /** The files that only their content shows to be tables. The reader itself is asked. */
  private Set<String> tablesBeside(Set<String> named) {
    try {
      return TableScan.ofAnyTable(reader -> reader.from(path).excluding(named), null, List.of())
          .input()
          .paths();
    } catch (RefusedException _) {
      // There are none, or a later read is refused as well.
      return Set.of();
    }
  }
}
