package dev.contrail.beam;

import dev.contrail.RefusedException;
import java.io.IOException;
import java.util.ServiceLoader;

/**
 * A service that tells a runner not to retry a failure. Trying again cannot mend a refused file.
 */
public interface FinalFailure {
  /** The refusal as the cause of an exception on which the runner gives up. */
  RuntimeException wrap(RefusedException refusal);

  /** What a step should throw. A refusal that came of an I/O error may pass, so it is retried. */
  static RuntimeException of(RefusedException refusal) {
    return refusal.getCause() instanceof IOException
        ? refusal
        : ServiceLoader.load(FinalFailure.class)
            .findFirst()
            .map(runner -> runner.wrap(refusal))
            .orElse(refusal);
  }
}
