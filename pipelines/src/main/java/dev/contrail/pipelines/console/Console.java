package dev.contrail.pipelines.console;

import java.io.PrintStream;

/**
 * Where a run speaks: results to {@code out}, and all else to {@code err}.
 *
 * @param terminal whether a person is watching {@code err}
 * @param watchesOutput the same of {@code out}
 * @param interactive whether that person types standard input too
 * @param call the command line that it answers, as a report shows it
 */
public record Console(
    PrintStream out,
    PrintStream err,
    boolean terminal,
    boolean watchesOutput,
    boolean interactive,
    String call) {
  /** Streams that nobody watches. */
  public Console(PrintStream out, PrintStream err) {
    this(out, err, false, false, false, "");
  }

  /**
   * The process's own streams. Java cannot tell which are terminals, so the launcher names them by
   * their numbers.
   */
  public static Console system() {
    String terminals = System.getProperty("contrail.terminals", "");
    return new Console(
        Boolean.getBoolean("contrail.ownProcess")
            ? StandardOutput.openDescriptor()
            : StandardOutput.wrapSystemOut(),
        System.err,
        terminals.contains("2"),
        terminals.contains("1"),
        terminals.contains("01"),
        "");
  }

  /**
   * Whether the reader of {@code out}, such as {@code head}, has exited. Writes are then discarded.
   */
  public boolean isOutputClosed() {
    return out.checkError();
  }

  /** The same streams, for a command line. */
  public Console answering(String line) {
    return new Console(out, err, terminal, watchesOutput, interactive, line);
  }

  public Console unwatched() {
    return new Console(out, err);
  }

  /** Prints a warning or an error. */
  public void tell(String message) {
    err.println("contrail: " + harmless(message));
  }

  /** Text from a file must not steer the terminal. */
  public static String harmless(String text) {
    StringBuilder shown = new StringBuilder();
    text.chars()
        .forEach(c -> shown.append(Character.isISOControl(c) && c != '\n' ? '?' : (char) c));
    return shown.toString();
  }
}
