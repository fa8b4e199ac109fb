package dev.contrail.io;

import dev.contrail.io.values.Conventions;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How far a table has been read, and what came of that.
 *
 * @param offset the bytes of its text, as UTF-8, that were passed
 * @param midLine whether the last of those is not a line's end
 * @param conventions those that its rows were read by
 */
public record Bookmark(
    long offset, boolean midLine, Conventions conventions, FileReport report, Traits traits)
    implements Serializable {
  /**
   * What the rules for a whole input need from the table's header.
   *
   * @param favoursPoint as in {@link Heading}
   * @param variant from {@link dev.contrail.io.layout.Layout#getVariant}
   */
  public record Traits(boolean favoursPoint, @Nullable String variant) implements Serializable {}

  /** A bookmark whose traits are not known yet. */
  public Bookmark(long offset, boolean midLine, Conventions conventions, FileReport report) {
    this(offset, midLine, conventions, report, new Traits(true, null));
  }

  /** The same position in a table that now has the name {@code file}. */
  public Bookmark withFile(String file) {
    return withReport(report.renamed(file));
  }

  /** The same rows, positioned in a copy of the table that ends at {@code maxOffset}. */
  public Bookmark withMaxOffset(long maxOffset) {
    return new Bookmark(Math.min(offset, maxOffset), midLine, conventions, report, traits);
  }

  Bookmark withReport(FileReport newReport) {
    return new Bookmark(offset, midLine, conventions, newReport, traits);
  }

  Bookmark withConventions(Conventions newConventions) {
    return new Bookmark(offset, midLine, newConventions, report, traits);
  }

  Bookmark withTraits(Traits newTraits) {
    return new Bookmark(offset, midLine, conventions, report, newTraits);
  }
}
