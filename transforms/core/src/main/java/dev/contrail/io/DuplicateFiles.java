package dev.contrail.io;

import static java.util.Comparator.comparing;

import dev.contrail.io.files.Partitions;
import dev.contrail.io.files.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables of an input that have the decompressed content and the partition values of
 * another. Only tables that begin alike are read through.
 */
final class DuplicateFiles {
  private record Key(long headChecksum, Map<String, @Nullable String> partitions) {}

  private DuplicateFiles() {}

  /**
   * By the index of each copy, the table that is read instead: the one that is quickest to read.
   *
   * @param onlyExtracted whether only an archive beside its own extracted copy counts
   */
  static Map<Integer, InputFile> find(List<InputFile> files, boolean onlyExtracted) {
    Map<Key, List<InputFile>> candidates = new LinkedHashMap<>();
    for (InputFile file : files) {
      if (file.dataSize() > 0) {
        candidates
            .computeIfAbsent(
                new Key(file.headChecksum(), Partitions.of(file.name())), key -> new ArrayList<>())
            .add(file);
      }
    }
    Map<Integer, InputFile> originals = new HashMap<>();
    for (List<InputFile> group : candidates.values()) {
      if (group.size() > 1) {
        group.sort(comparing(file -> file.source().isArchived()));
        findInGroup(dropUniqueSizes(group), onlyExtracted, originals);
      }
    }
    return originals;
  }

  /** Among uncompressed files, one of a size of its own is no copy. */
  private static List<InputFile> dropUniqueSizes(List<InputFile> group) {
    if (group.stream().anyMatch(file -> !file.source().isSplittable())) {
      return group;
    }
    Map<Long, Long> counts =
        group.stream()
            .collect(
                Collectors.groupingBy(file -> file.source().textSize(), Collectors.counting()));
    return group.stream()
        .filter(file -> counts.getOrDefault(file.source().textSize(), 0L) > 1)
        .toList();
  }

  private static void findInGroup(
      List<InputFile> group, boolean onlyExtracted, Map<Integer, InputFile> originals) {
    if (onlyExtracted && group.stream().noneMatch(file -> file.source().isArchived())) {
      return;
    }
    Map<String, List<InputFile>> byDigest = new HashMap<>();
    for (InputFile file : group) {
      List<InputFile> equal = byDigest.computeIfAbsent(computeDigest(file), d -> new ArrayList<>());
      equal.stream()
          .filter(other -> !onlyExtracted || isExtracted(other.source(), file.source()))
          .findFirst()
          .ifPresentOrElse(
              original -> originals.put(file.index(), original), () -> equal.add(file));
    }
  }

  /** Whether {@code copy} has the name and the place that unpacking {@code archive} gives. */
  private static boolean isExtracted(Source copy, Source archive) {
    if (!archive.isArchived() || copy.isArchived()) {
      return false;
    }
    String path = archive.file().path();
    String directory = path.substring(0, path.lastIndexOf('/') + 1);
    String unpacked =
        archive.entry() != null ? archive.entry().name() : path.replaceFirst("\\.[^./]+$", "");
    return copy.name().startsWith(directory)
        && copy.name().endsWith("/" + unpacked.substring(unpacked.lastIndexOf('/') + 1));
  }

  private static String computeDigest(InputFile file) {
    Source source = file.source();
    try (InputStream in =
        file.heading().format().isColumnar()
            ? Channels.newInputStream(source.openSeekable())
            : source.open(bytes -> {})) {
      MessageDigest digest = Fingerprints.createSha256();
      new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
