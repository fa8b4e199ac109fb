package dev.contrail.io.files;

import dev.contrail.RefusedException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what a user gave as an input into files. */
public final class FileFinder {
  /** Excel's lock files are too. A partition's folder is not, whatever its column is called. */
  private static final Pattern HIDDEN = Pattern.compile("(^|/)(\\.|~\\$|_(?![^/]*=[^/]*/))");

  private FileFinder() {}

  /**
   * A file of an input.
   *
   * @param named whether the user gave its own path, and not a folder or a glob that holds it
   * @param growing whether a writer may be adding to it; {@code size} is then still its end
   */
  public record Found(String path, long size, long modified, boolean named, boolean growing)
      implements Serializable {

    /**
     * Fails if it is no longer as it was found. If it still is after a read, it was so throughout.
     */
    public void requireUnchanged() throws IOException {
      if (Storage.status(path).stream()
          .noneMatch(now -> hasOwnBytes(now.size()) && (growing || now.modified() == modified))) {
        throw changed();
      }
    }

    SeekableByteChannel open() throws IOException {
      SeekableByteChannel channel = new StorageChannel(Storage.open(path));
      if (!hasOwnBytes(channel.size())) {
        channel.close();
        throw changed();
      }
      return channel;
    }

    InputStream range(long from, long to) throws IOException {
      return Storage.range(open(), from, to);
    }

    private boolean hasOwnBytes(long length) {
      return growing ? length >= size : length == size;
    }

    private static IOException changed() {
      return new IOException("it changed during the run");
    }
  }

  /**
   * The files of a comma-separated list of files, folders and globs, each file once.
   *
   * @throws RefusedException if an item of the list matches no file
   */
  public static List<Found> find(String input) {
    Map<String, Found> files = new LinkedHashMap<>();
    try {
      for (String item : items(input)) {
        List<Found> matches = expand(Storage.absolute(item), false);
        if (matches.isEmpty()) {
          throw new RefusedException("no file matches " + item);
        }
        for (Found file : matches) {
          files.merge(identity(file.path()), file, (old, now) -> old.named() ? old : now);
        }
      }
    } catch (IOException e) {
      throw new RefusedException(input + " cannot be read: " + Storage.reason(e), e);
    } catch (UncheckedIOException | IllegalArgumentException e) {
      throw new RefusedException(input + " cannot be read: " + e.getMessage(), e);
    }
    if (files.isEmpty()) {
      throw new RefusedException("'" + input + "' names no file");
    }
    return List.copyOf(files.values());
  }

  /** The file that has exactly this path. */
  public static Found file(String path) throws IOException {
    try (SeekableByteChannel channel = Storage.open(path)) {
      return new Found(path, channel.size(), 0, true, false);
    }
  }

  /** The files at any depth in a folder, but for markers and hidden ones. */
  public static List<Found> below(String folder) throws IOException {
    return selectDataFiles(folder, Storage.below(folder), true, false);
  }

  /** The files that these items have just now, which may be none, and may still be written to. */
  public static List<Found> watch(List<String> items) throws IOException {
    Map<String, Found> files = new LinkedHashMap<>();
    for (String item : items) {
      for (Found file : expand(item, true)) {
        File local = new File(file.path());
        if (!Storage.isLocal(file.path())) {
          files.putIfAbsent(file.path(), file);
        } else if (local.isFile()) {
          files.putIfAbsent(local.getCanonicalPath(), file);
        }
      }
    }
    return List.copyOf(files.values());
  }

  /** Whether an item is a local path, and no glob, that does not exist. */
  public static boolean isMissing(String item) {
    return Storage.isLocal(item)
        && !Globs.WILDCARD.matcher(item).find()
        && !Files.exists(Path.of(item));
  }

  /** Whether a path, taken from the folder or archive that holds it, is a marker or is hidden. */
  static boolean isHidden(String relativePath) {
    return HIDDEN.matcher(relativePath).find();
  }

  /** The files, folders and globs of a list. */
  public static List<String> items(String input) {
    if (!input.isBlank() && Storage.isLocal(input) && Files.exists(Path.of(input))) {
      return List.of(input);
    }
    return Globs.splitAtCommas(input).stream()
        .map(String::strip)
        .filter(i -> !i.isEmpty())
        .toList();
  }

  private static List<Found> expand(String path, boolean growing) throws IOException {
    Matcher wildcard = Globs.WILDCARD.matcher(path);
    boolean glob = wildcard.find() && !(Storage.isLocal(path) && Files.exists(Path.of(path)));
    if (glob) {
      int base = path.lastIndexOf('/', wildcard.start());
      if (!growing) {
        OutputFolder.finishSwap(path.substring(0, base));
      }
      List<Storage.Listed> matches = Globs.match(path);
      return selectDataFiles(
          path.substring(0, base),
          !growing && OutputFolder.finishSwaps(matches) ? Globs.match(path) : matches,
          false,
          growing);
    }
    if (Storage.isFile(path)) {
      return Storage.list(path).stream()
          .map(file -> new Found(path, file.size(), file.modified(), true, growing))
          .toList();
    }
    if (!growing) {
      OutputFolder.finishSwap(path);
    }
    List<Storage.Listed> files = Storage.below(path);
    return selectDataFiles(
        path,
        !growing && OutputFolder.finishSwaps(files) ? Storage.below(path) : files,
        true,
        growing);
  }

  /** Drops hidden files from a listing under {@code root}, and refuses a {@link TableFormat}. */
  private static List<Found> selectDataFiles(
      String root, List<Storage.Listed> files, boolean recursiveListing, boolean growing)
      throws IOException {
    TableFormat.requireNone(root, files, recursiveListing);
    return files.stream()
        .filter(file -> !isHidden(file.path().substring(root.length())))
        .map(file -> new Found(file.path(), file.size(), file.modified(), false, growing))
        .toList();
  }

  /** One name for a file that links make reachable by several. */
  private static String identity(String path) throws IOException {
    if (!Storage.isLocal(path)) {
      return path;
    }
    if (!Files.isRegularFile(Path.of(path))) {
      throw new IOException(path + " is a pipe, a device or a broken link; give a regular file");
    }
    return Path.of(path).toRealPath().toString();
  }
}
