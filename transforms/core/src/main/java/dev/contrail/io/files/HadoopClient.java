package dev.contrail.io.files;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.ipc.RemoteException;
import org.jspecify.annotations.Nullable;

/**
 * The operations of a safe commit that Beam's Hadoop file system lacks. Hadoop is optional, so this
 * class must be loaded only for a path that {@link HadoopPaths#covers}.
 */
final class HadoopClient {
  /** The NameNode reports a type by its name, and Hadoop's client does not have both classes. */
  private static final Set<String> LEASE_CONFLICTS =
      Set.of(
          "org.apache.hadoop.hdfs.protocol.AlreadyBeingCreatedException",
          "org.apache.hadoop.hdfs.protocol.RecoveryInProgressException");

  private HadoopClient() {}

  /** Creates or truncates a file whose blocks the DataNodes sync to disk as each is closed. */
  static OutputStream createFile(String path) throws IOException {
    Path file = new Path(path);
    FileSystem fileSystem = getFileSystem(file);
    return fileSystem.create(
        file,
        FsPermission.getFileDefault(),
        EnumSet.of(CreateFlag.CREATE, CreateFlag.OVERWRITE, CreateFlag.SYNC_BLOCK),
        CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_DEFAULT,
        fileSystem.getDefaultReplication(file),
        fileSystem.getDefaultBlockSize(file),
        null);
  }

  /**
   * Replaces {@code to} atomically. Beam would delete it first, and a crash could leave neither.
   */
  static void renameFile(String from, String to) throws IOException {
    Path target = new Path(to);
    FileSystem fileSystem = getFileSystem(target);
    fileSystem.mkdirs(target.getParent());
    FileUtil.rename(fileSystem, new Path(from), target, Options.Rename.OVERWRITE);
  }

  static void deleteRecursively(String path) throws IOException {
    Path directory = new Path(path);
    getFileSystem(directory).delete(directory, true);
  }

  static boolean deleteIfEmpty(String path) throws IOException {
    Path directory = new Path(path);
    FileSystem fileSystem = getFileSystem(directory);
    try {
      return fileSystem.getFileStatus(directory).isDirectory()
          && fileSystem.delete(directory, false);
    } catch (FileNotFoundException | PathIsNotEmptyDirectoryException _) {
      return false;
    }
  }

  /**
   * Locks by holding the file {@code path} open, since the NameNode grants a file's lease to one
   * writer at a time. Returns null if another writer has it.
   */
  static @Nullable Closeable tryLock(String path) throws IOException {
    Path file = new Path(path);
    FileSystem fileSystem = getFileSystem(file);
    try {
      OutputStream lease = openLockFile(fileSystem, file);
      return () -> {
        // Once it is closed under its own name, another writer could lock it before it is deleted.
        Path releasedFile = file.suffix("." + UUID.randomUUID());
        try (lease) {
          fileSystem.rename(file, releasedFile);
        }
        fileSystem.delete(releasedFile, false);
      };
    } catch (FileNotFoundException _) {
      return null;
    } catch (RemoteException e) {
      if (LEASE_CONFLICTS.contains(e.getClassName())) {
        return null;
      }
      throw e;
    }
  }

  private static OutputStream openLockFile(FileSystem fileSystem, Path file) throws IOException {
    try {
      return fileSystem.create(file, false);
    } catch (FileAlreadyExistsException _) {
      // Its holder was killed, and the lease has expired.
      return fileSystem.append(file);
    }
  }

  private static FileSystem getFileSystem(Path path) throws IOException {
    return path.getFileSystem((Configuration) HadoopOptions.getConfiguration());
  }
}
