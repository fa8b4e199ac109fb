package dev.contrail.runners.flink;

import dev.contrail.RefusedException;
import dev.contrail.beam.FinalFailure;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/** Keeps Flink from spending its restarts on a file that will be refused each time. */
public final class NoRestart implements FinalFailure {
  @Override
  public RuntimeException wrap(RefusedException refusal) {
    return new SuppressRestartsException(refusal);
  }
}
