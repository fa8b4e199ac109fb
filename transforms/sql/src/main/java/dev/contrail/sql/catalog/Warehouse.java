package dev.contrail.sql.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.contrail.RefusedException;
import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.files.FileFinder;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.files.Storage;
import dev.contrail.sql.syntax.SqlVersion;
import dev.contrail.sql.syntax.Statement;
import dev.contrail.sql.syntax.StoredSql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder of saved tables and views.
 *
 * <pre>
 * _warehouse                 the version of this layout
 * DATABASE/_database         a mark
 * DATABASE/TABLE/_manifest   the parts beside it; the table exists only while it lists some
 * DATABASE/VIEW.sql          the text of a query, as {@link StoredSql}
 * </pre>
 *
 * Format 2 is format 1 with views of {@link SqlVersion#V2}, which a reader of format 1 would
 * misread. A warehouse is upgraded when the first such view is saved.
 *
 * <p>Each change takes effect by one rename, or by an {@link OutputFolder}'s swap, so a crash
 * leaves what was there before or all that is new.
 */
public final class Warehouse {
  public static final String DEFAULT = "default";

  private static final String VERSION_FILE = "/_warehouse";
  private static final String FORMAT_1 = "contrail warehouse 1";
  private static final String FORMAT_2 = "contrail warehouse 2";
  private static final String DATABASE_MARK = "/_database";
  private static final String VIEW_END = ".sql";
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_]{0,59}");

  private final String root;

  /**
   * Opens a warehouse, which is made when something is first saved.
   *
   * @throws RefusedException if it is of another version, or the folder holds something else
   */
  public Warehouse(String path) throws IOException {
    root = Storage.absolute(path);
    if (Storage.isFile(root + VERSION_FILE)) {
      List<String> version = Storage.readLines(root + VERSION_FILE);
      if (!version.equals(List.of(FORMAT_1)) && !version.equals(List.of(FORMAT_2))) {
        throw new RefusedException(
            path
                + " has the version mark "
                + version
                + ", and this contrail reads only formats 1 and 2; use a newer one");
      }
    } else if (Storage.isFile(root) || !entries(root).isEmpty()) {
      throw new RefusedException(path + " is not a warehouse, and is not an empty folder");
    }
  }

  private static List<String> entries(String folder) throws IOException {
    return Storage.in(folder).stream()
        .map(path -> path.replaceAll("/$|.*/(?=.)", ""))
        .filter(name -> !name.startsWith("."))
        .sorted()
        .toList();
  }

  /**
   * A name as its folder has it. It can lead nowhere else, and is the same on every file system.
   */
  private static String plain(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new RefusedException(
          "a name in the warehouse has up to 60 letters, digits and underscores, and starts with no underscore, unlike '"
              + name
              + "'");
    }
    return name.toLowerCase(Locale.ROOT);
  }

  /** Where a table's parts are. */
  public String folder(String database, String table) {
    return root + "/" + plain(database) + "/" + plain(table);
  }

  public List<String> databases() throws IOException {
    Set<String> names = new TreeSet<>(Set.of(DEFAULT));
    for (String name : entries(root)) {
      if (Storage.isFile(root + "/" + name + DATABASE_MARK)) {
        names.add(name);
      }
    }
    return List.copyOf(names);
  }

  /** Makes a database, and the warehouse, if they are not there. */
  public void createDatabase(String name) throws IOException {
    String mark = root + "/" + plain(name) + DATABASE_MARK;
    if (!Storage.isFile(root + VERSION_FILE)) {
      write(root + VERSION_FILE, FORMAT_1);
    }
    if (!Storage.isFile(mark)) {
      write(mark, "");
    }
  }

  /** Removes a database that has nothing left. */
  public void dropDatabase(String name) throws IOException {
    DurableCommit.deleteFile(root + "/" + plain(name) + DATABASE_MARK);
    Storage.deleteIfEmpty(root + "/" + plain(name));
  }

  /** The tables and views of a database. */
  public Map<String, Statement.Thing> list(String database) throws IOException {
    Map<String, Statement.Thing> things = new TreeMap<>();
    for (String entry : entries(root + "/" + plain(database))) {
      String name =
          entry.endsWith(VIEW_END) ? entry.substring(0, entry.length() - VIEW_END.length()) : entry;
      if (NAME.matcher(name).matches()
          && (!name.equals(entry) || !parts(database, name).isEmpty())) {
        things.put(name, name.equals(entry) ? Statement.Thing.TABLE : Statement.Thing.VIEW);
      }
    }
    return things;
  }

  /** The files of a table; none if there is no such table. */
  public List<String> parts(String database, String table) throws IOException {
    OutputFolder.finishSwap(folder(database, table));
    return OutputFolder.filesOf(folder(database, table)).stream().sorted().toList();
  }

  /**
   * The folder of a table that has all its files, and no others.
   *
   * @throws RefusedException if someone has changed that
   */
  public String whole(String database, String table) throws IOException {
    Set<String> listed = Set.copyOf(parts(database, table));
    Set<String> there =
        FileFinder.below(folder(database, table)).stream()
            .map(FileFinder.Found::path)
            .collect(toSet());
    for (String file : Stream.concat(listed.stream(), there.stream()).sorted().toList()) {
      if (listed.contains(file) != there.contains(file)) {
        throw new RefusedException(
            "the table "
                + table
                + " is damaged: "
                + file
                + (listed.contains(file) ? " is missing" : " is not one of its parts"));
      }
    }
    return folder(database, table);
  }

  public void dropTable(String database, String table) throws IOException {
    String folder = folder(database, table);
    try (OutputFolder output = OutputFolder.open(folder)) {
      output.publish(List.of());
      DurableCommit.deleteFile(folder + "/_manifest");
    }
    Storage.deleteIfEmpty(folder);
  }

  public String view(String database, String name) throws IOException {
    // Not read as lines, because a string literal may contain a carriage return.
    try (InputStream in =
        Channels.newInputStream(Storage.open(folder(database, name) + VIEW_END))) {
      return new String(in.readAllBytes(), UTF_8).stripTrailing();
    }
  }

  public void saveView(String database, String name, String sql) throws IOException {
    String path = folder(database, name) + VIEW_END;
    createDatabase(database);
    if (StoredSql.getVersion(sql) == SqlVersion.V2) {
      write(root + VERSION_FILE, FORMAT_2);
    }
    write(path, sql);
  }

  public void dropView(String database, String name) throws IOException {
    DurableCommit.deleteFile(folder(database, name) + VIEW_END);
  }

  private static void write(String path, String text) throws IOException {
    String draft = path.substring(0, path.lastIndexOf('/')) + "/." + UUID.randomUUID();
    Storage.writeLines(draft, List.of(text));
    DurableCommit.publishFile(draft, path);
  }
}
