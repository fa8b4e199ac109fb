package dev.contrail.io.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.contrail.RefusedException;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.input.BoundedInputStream;

/** The few file operations that contrail needs, by path, on any Beam file system. */
public final class Storage {
  private static final Pattern REMOTE = Pattern.compile("(?!file:)[a-zA-Z][-a-zA-Z0-9+.]+:/.*");

  /** Beam would take these for relative paths: {@code jdbc:sqlite:x.db}, {@code r2dbc:h2://x}. */
  private static final Pattern NESTED_URL =
      Pattern.compile("(?is)jdbc:.*|(?!file:)[a-z][-a-z0-9+.:]*://.*");

  private Storage() {}

  /** A file, its size in bytes, and when it last changed, in milliseconds since 1970. */
  public record Listed(String path, long size, long modified) {}

  /** Whether the path is on this machine's own file system. */
  public static boolean isLocal(String path) {
    return !REMOTE.matcher(path).matches();
  }

  /**
   * The path in a form that names the same file on every worker, with no slash at its end. Every
   * path that a user gives passes through here.
   *
   * @throws RefusedException if it is a URL whose scheme has no registered file system
   */
  public static String absolute(String path) {
    requireKnownScheme(path.strip());
    return isLocal(path)
        ? Path.of(path.replaceFirst("^file:", "")).toAbsolutePath().normalize().toString()
        : path.replaceFirst("/+$", "");
  }

  /** The message has only the scheme, because the rest of a URL may hold credentials. */
  private static void requireKnownScheme(String path) {
    if (isLocal(path) && !NESTED_URL.matcher(path).matches()) {
      return;
    }
    String scheme = path.substring(0, path.indexOf(':'));
    try {
      FileSystems.matchNewResource(scheme + "://host/directory/file", false);
    } catch (IllegalArgumentException _) {
      throw new RefusedException(
          "unsupported URL scheme '"
              + scheme
              + "': no file system is registered for it; expected a local path or an hdfs:// URL");
    }
  }

  /** The files that a glob matches, and those at any depth in the folders that it matches. */
  static List<Listed> match(String glob) throws IOException {
    if (HadoopPaths.covers(glob)) {
      return HadoopPaths.walk(glob);
    }
    List<Listed> files = list(glob);
    files.addAll(list(glob + "/**"));
    return files;
  }

  /** What Beam finds for a glob or a plain path. */
  static List<Listed> list(String glob) throws IOException {
    MatchResult result = FileSystems.match(glob, EmptyMatchTreatment.ALLOW);
    List<Listed> files = new ArrayList<>();
    for (MatchResult.Metadata file : result.metadata()) {
      if (!file.resourceId().isDirectory()) {
        files.add(
            new Listed(file.resourceId().toString(), file.sizeBytes(), file.lastModifiedMillis()));
      }
    }
    files.sort(comparing(Listed::path));
    return files;
  }

  /** Every file below a folder, at any depth; none if there is no such folder. */
  public static List<Listed> below(String folder) throws IOException {
    if (!isLocal(folder)) {
      return HadoopPaths.covers(folder)
          ? HadoopPaths.walk(HadoopPaths.literal(folder) + "/*")
          : list(folder + "/**");
    }
    // Beam would read the brackets in a name such as "data [2019]" as a glob.
    List<Listed> files = new ArrayList<>();
    if (Files.isDirectory(Path.of(folder))) {
      Files.walkFileTree(
          Path.of(folder),
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes file) {
              files.add(listed(path, file));
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
              if (e instanceof NoSuchFileException) {
                return FileVisitResult.CONTINUE;
              }
              throw e;
            }
          });
    }
    files.sort(comparing(Listed::path));
    return files;
  }

  /** The paths of what lies directly in a folder. */
  public static List<String> in(String folder) throws IOException {
    if (!isLocal(folder)) {
      return (HadoopPaths.covers(folder)
              ? HadoopPaths.entries(HadoopPaths.literal(folder) + "/*")
              : list(folder + "/*"))
          .stream().map(Listed::path).toList();
    }
    return Stream.of(requireNonNullElse(new File(folder).list(), new String[0]))
        .map(name -> folder + "/" + name)
        .toList();
  }

  /** Whether a file, not a folder, has exactly this path. */
  public static boolean isFile(String path) throws IOException {
    if (isLocal(path)) {
      return Files.exists(Path.of(path)) && !Files.isDirectory(Path.of(path));
    }
    return HadoopPaths.covers(path) ? HadoopPaths.isFile(path) : !list(path).isEmpty();
  }

  /**
   * Whether a folder has exactly this path. Where folders are only names, it must hold something.
   */
  public static boolean isFolder(String path) throws IOException {
    return isLocal(path) ? Files.isDirectory(Path.of(path)) : !in(path).isEmpty();
  }

  /** Deletes a directory if it is empty, and returns whether it did. */
  public static boolean deleteIfEmpty(String folder) throws IOException {
    if (HadoopPaths.covers(folder)) {
      return HadoopClient.deleteIfEmpty(folder);
    }
    return isLocal(folder)
        && Files.isDirectory(Path.of(folder), LinkOption.NOFOLLOW_LINKS)
        && new File(folder).delete();
  }

  /** Opens a file for reading from any position. */
  public static SeekableByteChannel open(String path) throws IOException {
    ReadableByteChannel channel = FileSystems.open(file(path));
    if (channel instanceof SeekableByteChannel seekable) {
      return seekable;
    }
    channel.close();
    throw new IOException("its file system cannot seek");
  }

  /** The bytes {@code [from, to)} of a channel, which is closed with them. */
  static InputStream range(SeekableByteChannel channel, long from, long to) throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(Channels.newInputStream(channel.position(from)))
        .setMaxCount(Math.max(0, to - from))
        .get();
  }

  /** The file that has exactly this path, as it is now; none if it is gone. */
  static List<Listed> status(String path) throws IOException {
    if (!isLocal(path)) {
      return HadoopPaths.covers(path) ? HadoopPaths.entries(HadoopPaths.literal(path)) : list(path);
    }
    try {
      return List.of(
          listed(Path.of(path), Files.readAttributes(Path.of(path), BasicFileAttributes.class)));
    } catch (NoSuchFileException _) {
      return List.of();
    }
  }

  private static Listed listed(Path path, BasicFileAttributes file) {
    return new Listed(path.toString(), file.size(), file.lastModifiedTime().toMillis());
  }

  /** Creates or empties a file, and the folders above it. */
  public static OutputStream create(String path) throws IOException {
    return HadoopPaths.covers(path)
        ? HadoopClient.createFile(path)
        : Channels.newOutputStream(FileSystems.create(file(path), MimeTypes.BINARY));
  }

  public static List<String> readLines(String path) throws IOException {
    try (InputStream in = Channels.newInputStream(open(path))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  public static void writeLines(String path, Collection<String> lines) throws IOException {
    try (OutputStream out = create(path)) {
      out.write(lines.stream().map(line -> line + "\n").collect(joining()).getBytes(UTF_8));
    }
  }

  /** Replaces {@code to}, and creates its directory. Not durable: see {@link DurableCommit}. */
  static void rename(String from, String to) throws IOException {
    if (HadoopPaths.covers(to)) {
      HadoopClient.renameFile(from, to);
    } else {
      FileSystems.rename(List.of(file(from)), List.of(file(to)));
    }
  }

  public static void copy(String from, String to) throws IOException {
    try (OutputStream out = create(to)) {
      copy(from, out);
    }
  }

  public static void copy(String from, OutputStream to) throws IOException {
    try (InputStream in = Channels.newInputStream(open(from))) {
      IOUtils.copy(in, to, 1 << 16);
    }
  }

  public static void delete(String path) throws IOException {
    FileSystems.delete(List.of(file(path)));
  }

  /** Deletes a folder with all that it holds, if it exists. */
  public static void deleteFolder(String folder) throws IOException {
    if (HadoopPaths.covers(folder)) {
      HadoopClient.deleteRecursively(folder);
    } else if (!isLocal(folder)) {
      FileSystems.delete(below(folder).stream().map(file -> file(file.path())).toList());
    } else if (Files.isDirectory(Path.of(folder))) {
      PathUtils.deleteDirectory(Path.of(folder));
    }
  }

  /** Why an operation failed, in words, where Java gives only a path or a class name. */
  public static String reason(IOException failure) {
    return switch (failure) {
      case AccessDeniedException denied -> "permission denied on " + denied.getFile();
      case NoSuchFileException missing -> missing.getFile() + " does not exist";
      case FileAlreadyExistsException inTheWay -> inTheWay.getFile() + " is a file, not a folder";
      case CharacterCodingException _ -> "its bytes are not text in this --encoding";
      case EOFException _ -> "it ends too early";
      default -> requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    };
  }

  private static ResourceId file(String path) {
    return FileSystems.matchNewResource(HadoopPaths.escaped(path), false);
  }
}
