package dev.contrail.stream.feed;

import dev.contrail.RefusedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** Messages in partitions, each of which can be read again from any offset that it still has. */
public interface MessageLog extends Serializable, Closeable {
  /** The offsets {@code [from, to)} of a partition, which has the name that reports give it. */
  record Range(String partition, long from, long to) implements Serializable {}

  /** A service that opens the logs whose address starts with its scheme and a colon. */
  interface Provider {
    String scheme();

    /**
     * Reads an address, and connects to nothing yet.
     *
     * @throws RefusedException if the address is malformed
     */
    MessageLog open(String address);
  }

  /** What each partition has now. None if there is no such log. */
  List<Range> ranges() throws IOException;

  /** Returns an id, without spaces, that changes if the log is deleted and created again. */
  default String fetchId() throws IOException {
    return "constant";
  }

  /** Hands over all the messages of a range with their offsets, or fails. */
  void read(Range range, ObjLongConsumer<byte[]> action) throws IOException;
}
