package dev.contrail.pipelines;

import dev.contrail.RefusedException;
import dev.contrail.io.files.Storage;
import dev.contrail.options.UsageException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Why a command did not succeed: its exit code, and the message for the user. */
record Failure(int exitCode, String message) {
  private static final int FAILED = 1;
  private static final int REFUSED = 2;

  /** Runners wrap what a worker throws, so the whole chain of causes is examined. */
  static Failure of(Throwable thrown) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(thrown);
    for (Throwable cause : causes) {
      if (cause instanceof RefusedException || cause instanceof UsageException) {
        return new Failure(REFUSED, String.valueOf(cause.getMessage()));
      }
    }
    return new Failure(FAILED, "failed: " + describe(causes.getLast()) + " (--verbose shows more)");
  }

  private static String describe(Throwable rootCause) {
    return switch (rootCause) {
      case IOException io -> "I/O error: " + Storage.reason(io);
      case OutOfMemoryError error ->
          "out of memory: "
              + error.getMessage()
              + "; raise -Xmx, as with CONTRAIL_JAVA_OPTS=-Xmx16g";
      default ->
          isThrownByContrail(rootCause)
              ? "internal error, which is a bug in contrail: " + rootCause
              : rootCause.toString();
    };
  }

  /** Whether the innermost frame outside the JDK is contrail's, and not a runner's or a user's. */
  private static boolean isThrownByContrail(Throwable cause) {
    return Arrays.stream(cause.getStackTrace())
        .filter(frame -> frame.getModuleName() == null)
        .limit(1)
        .anyMatch(frame -> frame.getClassName().startsWith("dev.contrail."));
  }
}
