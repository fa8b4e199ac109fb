package dev.contrail.pipelines;

import static java.util.stream.Collectors.joining;

import dev.contrail.Spelling;
import dev.contrail.beam.Step;
import dev.contrail.io.files.Storage;
import dev.contrail.options.CommandLine;
import dev.contrail.options.CommonOptions;
import dev.contrail.options.ShownCall;
import dev.contrail.options.UsageException;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.run.FlagDefaults;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;

/** Runs the command that the first word names, and turns its outcome into an exit code. */
public final class Main {
  private static final int SUCCESS = 0;

  private static final List<Command<?>> COMMANDS =
      List.of(
          new FlightsCommand(),
          new RoutesCommand(),
          new RanksCommand(),
          new SensorsCommand(),
          new SqlCommand(),
          new ConvertCommand());

  private Main() {}

  /**
   * Exits the process only as its entry point. Called by Flink or Spark, whose process may be a
   * server, it reports a failure as an exception.
   */
  public static void main(String[] args) {
    List<String> words = List.of(args);
    boolean isEntryPoint = StackWalker.getInstance().walk(Stream::count) == 1;
    if (isEntryPoint) {
      initializeProcess(words);
      System.exit(run(words, Console.system()));
    }
    setLogLevel(words);
    Optional<Failure> failure = execute(words, Console.system());
    if (failure.isPresent()) {
      throw new IllegalStateException("contrail: " + failure.get().message());
    }
  }

  /** Starts the background threads of a process that runs nothing but {@code words}. */
  static void initializeProcess(List<String> words) {
    setLogLevel(words);
    if (!words.isEmpty() && !asksForHelp(words)) {
      // Beam takes a third of a second to parse the flags, and one core to do it.
      Thread.ofPlatform().daemon().name("contrail-warm-up").start(Step::warmUp);
    }
    if (Boolean.getBoolean("contrail.periodicGc")) {
      HeapKeeper.start();
    }
  }

  /** The logger reads its level once, before Beam has parsed any flag. */
  private static void setLogLevel(List<String> words) {
    System.getProperties()
        .putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", isVerbose(words) ? "info" : "off");
  }

  /** Runs a call in this process, and gives its exit code. */
  public static int run(List<String> words, Console console) {
    return execute(words, console).map(Failure::exitCode).orElse(SUCCESS);
  }

  private static Optional<Failure> execute(List<String> words, Console console) {
    try {
      dispatch(words, console);
      return Optional.empty();
    } catch (Exception | Error thrown) { // Spark throws checked exceptions undeclared.
      if (isVerbose(words)) {
        thrown.printStackTrace(console.err());
      }
      return Optional.of(explain(thrown, console));
    }
  }

  private static void dispatch(List<String> words, Console console) throws IOException {
    if (words.isEmpty()) {
      throw new UsageException("no command was given\n\n" + overview());
    }
    String name = words.getFirst();
    for (Command<?> command : COMMANDS) {
      if (command.name().equals(name)) {
        dispatch(command, words.subList(1, words.size()), console);
        return;
      }
    }
    if (!name.equals("help") && !asksForHelp(List.of(name))) {
      List<String> names = COMMANDS.stream().map(Command::name).toList();
      throw new UsageException(
          "there is no command "
              + name
              + Spelling.suggestion(name, names, "")
              + "\n\n"
              + overview());
    }
    console.out().println(overview());
  }

  private static <O extends CommonOptions> void dispatch(
      Command<O> command, List<String> flags, Console console) throws IOException {
    if (asksForHelp(flags)) {
      console
          .out()
          .println("Usage: contrail " + command.name() + " FLAGS\n\n" + command.summary() + "\n");
      console.out().println(CommandLine.help(command.options()));
      console.out().println("Beam's own flags, such as --runner and --tempLocation, work too.");
    } else {
      O options = CommandLine.parse(command.options(), flags, FlagDefaults.all());
      // A path's scheme is checked against the registered file systems.
      FileSystems.setDefaultPipelineOptions(options);
      if (options.getTempLocation() != null) {
        options.setTempLocation(Storage.absolute(options.getTempLocation()));
      }
      command.run(
          options, console.answering(ShownCall.of(command.name(), command.options(), flags)));
    }
  }

  private static String overview() {
    return "Usage: contrail COMMAND FLAGS\n\n"
        + COMMANDS.stream()
            .map(c -> String.format("  %-8s %s%n", c.name(), c.summary()))
            .collect(joining())
        + "\ncontrail COMMAND --help lists the flags of a command.";
  }

  /** Prints the cause of {@code thrown} as one message. */
  static Failure explain(Throwable thrown, Console console) {
    Failure failure = Failure.of(thrown);
    console.tell(failure.message());
    return failure;
  }

  private static boolean asksForHelp(List<String> words) {
    return words.contains("--help") || words.contains("-h");
  }

  private static boolean isVerbose(List<String> words) {
    return words.contains("--verbose") || words.contains("--verbose=true");
  }
}
