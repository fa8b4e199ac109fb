package dev.contrail.pipelines.query;

/** Ends a streaming query whose only destination, standard output, no longer has a reader. */
final class OutputClosedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OutputClosedException() {
    super("the reader of standard output has exited");
  }
}
