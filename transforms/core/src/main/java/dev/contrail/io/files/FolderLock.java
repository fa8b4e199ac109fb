package dev.contrail.io.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.contrail.RefusedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An exclusive lock on a local or HDFS directory. The operating system releases the lock of a
 * killed process at once, and HDFS when its lease expires. Other file systems have no such lock.
 */
public final class FolderLock implements Closeable {
  private static final String NAME = ".contrail.lock";

  /** Until HDFS's soft limit of 60 seconds has passed, a killed holder looks like a live one. */
  private static final Duration LEASE_EXPIRY = Duration.ofSeconds(65);

  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

  /** A process loses its lock by closing any channel to the file, so it must not open another. */
  private static final Set<Path> HELD = new HashSet<>();

  private final Path file;
  private final FileChannel locked;
  private final FileChannel witness;

  private FolderLock(Path file, FileChannel locked, FileChannel witness) {
    this.file = file;
    this.locked = locked;
    this.witness = witness;
  }

  /** Locks {@code directory} without waiting for a live holder. */
  public static Closeable acquire(String directory) throws IOException {
    return acquire(directory, directory, Duration.ZERO);
  }

  /**
   * Locks {@code directory}. If that creates it, the release deletes it again when it is empty.
   *
   * @param guardedPath the path that a refusal names
   * @throws RefusedException if another run still holds the lock after {@code timeout}
   */
  public static Closeable acquire(String directory, String guardedPath, Duration timeout)
      throws IOException {
    boolean isLocal = Storage.isLocal(directory);
    if (!isLocal && !HadoopPaths.supportsLeases(directory)) {
      return () -> {};
    }
    boolean isNew = !Storage.isFolder(directory);
    long deadlineNanos =
        System.nanoTime() + timeout.plus(isLocal ? Duration.ZERO : LEASE_EXPIRY).toNanos();
    while (true) {
      Closeable lock =
          isLocal ? tryLockLocal(Path.of(directory)) : HadoopClient.tryLock(directory + "/" + NAME);
      if (lock != null) {
        return () -> {
          lock.close();
          if (isNew) {
            Storage.deleteIfEmpty(directory);
          }
        };
      }
      if (System.nanoTime() - deadlineNanos >= 0) {
        throw new RefusedException("another run is writing to " + guardedPath);
      }
      // Neither kind of lock can be awaited with a timeout.
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException(
            "interrupted while waiting for the lock on " + guardedPath);
      }
    }
  }

  private static @Nullable FolderLock tryLockLocal(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    synchronized (HELD) {
      FolderLock lock = tryLock(directory);
      if (lock != null) {
        HELD.add(lock.file);
      }
      return lock;
    }
  }

  private static @Nullable FolderLock tryLock(Path folder) throws IOException {
    FileChannel channel = null;
    try {
      Path file = folder.toRealPath().resolve(NAME);
      channel = HELD.contains(file) ? null : FileChannel.open(file, CREATE, WRITE);
      FileChannel witness = channel == null || channel.tryLock() == null ? null : witness(file);
      if (channel == null || witness == null) {
        return null;
      }
      FolderLock lock = new FolderLock(file, channel, witness);
      channel = null;
      return lock;
    } catch (NoSuchFileException _) {
      return null;
    } finally {
      if (channel != null) {
        channel.close();
      }
    }
  }

  /**
   * A second channel to the file at a path, if that is the one that was just locked. Its last
   * holder may have deleted that one, and a third run made another. Java shows which file a channel
   * has only in that it refuses to lock one twice.
   */
  private static @Nullable FileChannel witness(Path file) throws IOException {
    FileChannel second = FileChannel.open(file, WRITE);
    try {
      second.tryLock();
    } catch (OverlappingFileLockException _) {
      return second;
    }
    second.close();
    return null;
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      if (!locked.isOpen()) {
        return;
      }
      HELD.remove(file);
      try (locked;
          witness) {
        Files.deleteIfExists(file);
      }
    }
  }
}
