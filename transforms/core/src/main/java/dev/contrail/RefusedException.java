package dev.contrail;

/**
 * An input or a call that cannot give a right answer. The message is written for the user: it names
 * the file, the line and the cause, and needs no stack trace.
 */
public final class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RefusedException(String message) {
    super(message);
  }

  public RefusedException(String message, Throwable cause) {
    super(message, cause);
  }
}
