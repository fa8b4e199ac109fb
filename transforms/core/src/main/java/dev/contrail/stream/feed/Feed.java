package dev.contrail.stream.feed;

import dev.contrail.RefusedException;
import dev.contrail.io.Destination;
import dev.contrail.io.Follower;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/** Where an input's rows keep coming from. A copy that plans remembers what it has seen. */
public interface Feed extends Serializable, Closeable {
  /** Whether more is there than a plan holds. */
  enum Backlog {
    NONE,
    /** More is there, or may be, but is not to be read yet. */
    WAITING,
    /** More is there, to be read at once. */
    READY
  }

  /** What one worker reads in one go. */
  interface Piece extends Serializable {
    /** About how many bytes it has. */
    long size();

    /**
     * Reads it, and gives what that adds to the ledger.
     *
     * @throws IOException if the source is out of reach for now
     */
    <T> Ledger read(Follower<T> reader, Intake<T> intake) throws IOException;

    /** Whether it repeats a failed read, and so does not reset the idle timeout. */
    default boolean isRetry() {
      return false;
    }

    /** Lets go of any connection, once a worker has read all its pieces. */
    default void release() throws IOException {}
  }

  /** Takes rows in attempts, of which only those that are accepted count. */
  interface Intake<T> {
    /** Drops any attempt that was not accepted, and starts another. */
    Destination<T> attempt();

    void accept();
  }

  /**
   * What to read next.
   *
   * @param changes to the ledger, that need no reading
   */
  record Plan(List<Piece> pieces, Ledger changes, Backlog backlog) {}

  /** What a checkpoint knows it by. */
  String address();

  /**
   * Looks at the source before a job starts.
   *
   * @throws RefusedException if it is not there, or has lost what the ledger has yet to read
   */
  void check(Ledger read) throws IOException;

  /** Returns those of {@code tables} whose content the source no longer has under any name. */
  List<CountedTable> findMissingTables(List<CountedTable> tables, Follower<?> reader)
      throws IOException;

  /**
   * Plans for what has not been read. Only the ledger says that a plan was carried out.
   *
   * @param last whether the run ends after this plan, which then reads only what was held back
   * @throws IOException if the source is out of reach for now
   */
  Plan plan(Ledger read, Follower<?> reader, Pace pace, long now, boolean last) throws IOException;

  /** The feed of a folder, a glob, a list of them, or the address of a {@link MessageLog}. */
  static Feed of(String input, Set<String> excludedFolders) {
    return provider(input)
        .<Feed>map(logs -> new MessageFeed(input, logs.open(input)))
        .orElseGet(() -> new FolderFeed(input, excludedFolders));
  }

  /** Whether an input is the address of a {@link MessageLog}. */
  static boolean isLog(String input) {
    return provider(input).isPresent();
  }

  private static Optional<MessageLog.Provider> provider(String input) {
    return input.indexOf(':') < 0
        ? Optional.empty()
        : ServiceLoader.load(MessageLog.Provider.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(provider -> input.startsWith(provider.scheme() + ":"))
            .findAny();
  }
}
