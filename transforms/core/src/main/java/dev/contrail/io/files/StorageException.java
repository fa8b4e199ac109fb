package dev.contrail.io.files;

import java.io.IOException;
import java.util.Optional;

/** A failure of the file system during a read, as opposed to malformed content. */
public final class StorageException extends IOException {
  private static final long serialVersionUID = 1;

  StorageException(IOException cause) {
    super("I/O error: " + Storage.reason(cause), cause);
  }

  /** Finds one in the cause chain of {@code failure}, as decoders wrap what their input throws. */
  public static Optional<IOException> findIn(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof StorageException storageFailure) {
        return Optional.of(storageFailure);
      }
    }
    return Optional.empty();
  }
}
