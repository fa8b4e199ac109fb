package dev.contrail.io.files;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.Uncheck;

/**
 * The only way to publish a file. When a method returns, its effect survives a power failure, so
 * the caller may then delete the data that was replaced. Paths are those of {@link
 * Storage#absolute}.
 *
 * <p>Only local paths need system calls here: a remote file is durable once its stream from {@link
 * Storage#create} is closed, and a remote rename once it returns.
 */
public final class DurableCommit {
  /** Concurrent fsync calls share a journal commit and a flush of the disk's cache. */
  private static final int MAX_CONCURRENT_SYNCS = 32;

  /** Windows cannot sync a directory, and syncs only a file that is open for writing. */
  private static final boolean IS_UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  private DurableCommit() {}

  /**
   * Atomically replaces {@code targetPath} with the closed file {@code stagedPath}, which is on the
   * same file system. Files that it refers to must have been passed to {@link #syncFiles}.
   */
  public static void publishFile(String stagedPath, String targetPath) throws IOException {
    if (Storage.isLocal(stagedPath)) {
      syncPath(Path.of(stagedPath));
    }
    Storage.rename(stagedPath, targetPath);
    syncParentDirectories(List.of(stagedPath, targetPath));
  }

  /**
   * Makes the contents and directory entries of closed files durable. One call for many is fastest.
   */
  public static void syncFiles(Collection<String> paths) throws IOException {
    syncConcurrently(paths.stream().filter(Storage::isLocal).map(Path::of).toList());
    syncParentDirectories(paths);
  }

  /** Deletes a published file so that it does not reappear. */
  public static void deleteFile(String path) throws IOException {
    Storage.delete(path);
    syncParentDirectories(List.of(path));
  }

  /**
   * Makes the creation, renaming or deletion of {@code paths} durable. Any ancestor may be new as
   * well, so each that this process could have changed is synced.
   */
  static void syncParentDirectories(Collection<String> paths) throws IOException {
    Set<Path> directories = new LinkedHashSet<>();
    for (String path : paths) {
      if (IS_UNIX && Storage.isLocal(path)) {
        addAncestors(Path.of(path).toAbsolutePath(), directories);
      }
    }
    syncConcurrently(directories);
  }

  /** Skips deleted directories, and stops at a mount point or where access ends. */
  private static void addAncestors(Path path, Set<Path> directories) throws IOException {
    Object previousDevice = null;
    for (Path directory = path.getParent();
        directory != null && !directories.contains(directory);
        directory = directory.getParent()) {
      if (Files.isDirectory(directory)) {
        Object device = Files.getAttribute(directory, "unix:dev");
        if ((previousDevice != null && !previousDevice.equals(device))
            || !Files.isWritable(directory)
            || !Files.isReadable(directory)) {
          return;
        }
        previousDevice = device;
        directories.add(directory);
      }
    }
  }

  private static void syncConcurrently(Collection<Path> paths) throws IOException {
    try (ExecutorService executor = Executors.newFixedThreadPool(MAX_CONCURRENT_SYNCS)) {
      CompletableFuture.allOf(
              paths.stream()
                  .map(path ->
                      CompletableFuture.runAsync(() -> Uncheck.run(() -> syncPath(path)), executor))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause();
      }
      throw e;
    }
  }

  private static void syncPath(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, IS_UNIX ? READ : WRITE)) {
      channel.force(true);
    }
  }
}
