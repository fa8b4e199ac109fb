package dev.contrail.stream.feed;

import dev.contrail.io.files.Source;
import java.io.Serializable;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The content of one table of a file, as far as it has been read.
 *
 * @param id stays the same when the table grows, is renamed or is compressed. A copy has the id of
 *     its original.
 * @param entry the suffix that the table's name adds to the path: empty, or {@code !NAME} for a zip
 *     entry or a sheet
 * @param copy whether it equals another table or is a prefix of it, and is therefore not read
 */
public record TableContent(long id, String entry, ContentDigest digest, boolean copy)
    implements Serializable {
  /** Creates a table with a new id. */
  public static TableContent create(String entry, ContentDigest digest) {
    return new TableContent(ThreadLocalRandom.current().nextLong(), entry, digest, false);
  }

  static String getEntry(Source source) {
    return source.name().substring(source.file().path().length());
  }

  boolean isUnread() {
    return digest.equals(ContentDigest.EMPTY);
  }

  TableContent withDigest(ContentDigest newDigest) {
    return new TableContent(id, entry, newDigest, copy);
  }
}
