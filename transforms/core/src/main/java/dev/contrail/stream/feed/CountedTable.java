package dev.contrail.stream.feed;

/**
 * A table whose rows are in a snapshot, with the size and modification time of its file.
 *
 * @param entry as in {@link TableContent}
 */
public record CountedTable(
    String path, String entry, long size, long modified, ContentDigest digest) {}
