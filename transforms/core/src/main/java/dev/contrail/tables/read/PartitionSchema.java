package dev.contrail.tables.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contrail.RefusedException;
import dev.contrail.io.files.Storage;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The file in a partitioned output that stores the types of its partition columns, which directory
 * names lack. Each line is {@code kind precision scale name}, with a URL-encoded name. Spark, Hive
 * and Arrow skip the file, as its name starts with an underscore.
 */
public final class PartitionSchema {
  public static final String FILE_NAME = "_partition_schema";

  private PartitionSchema() {}

  /** Returns the partition columns stored in {@code directory}; none if it has no such file. */
  public static List<Column> read(String directory) {
    String path = directory + "/" + FILE_NAME;
    List<Column> columns = new ArrayList<>();
    try {
      for (String line : Storage.isFile(path) ? Storage.readLines(path) : List.<String>of()) {
        columns.add(parseColumn(line));
      }
    } catch (IOException e) {
      throw new RefusedException(path + " cannot be read: " + Storage.reason(e), e);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(
          "%s, line %d: expected 'kind precision scale name'; delete the file to have the partition types inferred"
              .formatted(path, columns.size() + 1),
          e);
    }
    return columns;
  }

  public static void write(String path, List<Column> columns) throws IOException {
    Storage.writeLines(path, columns.stream().map(PartitionSchema::formatColumn).toList());
  }

  /** Returns {@code appended} with types that also hold the values of {@code existing}. */
  public static List<Column> merge(List<Column> existing, List<Column> appended) {
    return appended.stream()
        .map(column ->
            Column.find(existing, column.name())
                .map(old -> new Column(old.name(), findCommonType(old.type(), column.type())))
                .orElse(column))
        .toList();
  }

  private static ColumnType findCommonType(ColumnType first, ColumnType second) {
    return second.widensTo(first) ? first : first.widensTo(second) ? second : ColumnType.TEXT;
  }

  private static String formatColumn(Column column) {
    ColumnType type = column.type();
    return String.join(
        " ",
        type.kind().name().toLowerCase(Locale.ROOT),
        Integer.toString(type.precision()),
        Integer.toString(type.scale()),
        URLEncoder.encode(column.name(), UTF_8));
  }

  private static Column parseColumn(String line) {
    String[] fields = line.split(" ", -1);
    if (fields.length != 4) {
      throw new IllegalArgumentException("expected 4 fields, got " + fields.length);
    }
    return new Column(
        URLDecoder.decode(fields[3], UTF_8),
        new ColumnType(
            Kind.valueOf(fields[0].toUpperCase(Locale.ROOT)),
            Integer.parseInt(fields[1]),
            Integer.parseInt(fields[2]),
            List.of()));
  }
}
