package dev.contrail.io.files;

import static java.util.stream.Collectors.toSet;

import dev.contrail.RefusedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A folder whose files are replaced as a set.
 *
 * <p>A run writes to a hidden staging folder, and commits by putting a manifest there. Every step
 * after that can be repeated, so the next run finishes a swap that was cut short; anything staged
 * without a manifest is thrown away. The manifest leaves the folder first and returns last, so
 * whenever {@code _manifest} is there, the files that it lists are whole and of one run. Files that
 * no manifest lists are never touched.
 */
public final class OutputFolder implements Closeable {
  private static final String MANIFEST = "_manifest";
  private static final String WORK = ".contrail";
  private static final String COMMITTED = "/" + WORK + "/new/" + MANIFEST;

  private final String folder;
  private final String fresh;
  private final String old;
  private final Closeable lock;

  private OutputFolder(String folder, Closeable lock) {
    this.folder = folder;
    this.fresh = folder + "/" + WORK + "/new";
    this.old = folder + "/" + WORK + "/old";
    this.lock = lock;
  }

  /**
   * Takes the folder for one run, and clears up after any run that was killed in it.
   *
   * @throws RefusedException if it cannot be written, or another run has it
   */
  public static OutputFolder open(String path) {
    try {
      String folder = Storage.absolute(path);
      OutputFolder output = new OutputFolder(folder, FolderLock.acquire(folder));
      try {
        output.tidy();
      } catch (IOException | RuntimeException e) {
        output.lock.close();
        throw e;
      }
      return output;
    } catch (IOException e) {
      throw new RefusedException(path + " cannot be written: " + Storage.reason(e), e);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(path + " cannot be written: " + e.getMessage(), e);
    }
  }

  /**
   * Completes the swap of a run that was killed in a folder, or above a partition, so that nobody
   * reads half of two sets.
   */
  public static void finishSwap(String folder) throws IOException {
    if (Storage.isFile(folder + COMMITTED)) {
      open(folder).close();
    } else if (!Partitions.of(folder + "/").isEmpty()) {
      finishSwap(folder.substring(0, folder.lastIndexOf('/')));
    }
  }

  /** The same for every such folder that these files lie in. Says whether there was one. */
  static boolean finishSwaps(List<Storage.Listed> files) throws IOException {
    List<String> marks =
        files.stream().map(Storage.Listed::path).filter(path -> path.endsWith(COMMITTED)).toList();
    for (String mark : marks) {
      finishSwap(mark.substring(0, mark.length() - COMMITTED.length()));
    }
    return !marks.isEmpty();
  }

  /** The absolute paths of the files that the last run wrote in a folder. */
  public static Set<String> filesOf(String folder) throws IOException {
    return listed(folder).stream().map(name -> folder + "/" + name).collect(toSet());
  }

  /** Whether it holds no file but hidden ones, and any in this folder. */
  public boolean isEmpty(String except) throws IOException {
    return Storage.below(folder).stream()
        .filter(file -> !file.path().startsWith(except + "/"))
        .allMatch(file -> file.path().substring(folder.length()).contains("/."));
  }

  /** The absolute paths of the files that the last run wrote. */
  public Set<String> currentFiles() {
    try {
      return filesOf(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Their names, from the folder. */
  public List<String> names() throws IOException {
    return listed(folder);
  }

  /**
   * Makes files that lie in it, by their absolute paths, part of the set that is to be replaced.
   */
  public void adopt(List<String> paths) throws IOException {
    if (!paths.isEmpty()) {
      Storage.writeLines(
          fresh + "/.adopted",
          Stream.concat(
                  names().stream(), paths.stream().map(path -> path.substring(folder.length() + 1)))
              .toList());
      DurableCommit.publishFile(fresh + "/.adopted", folder + "/" + MANIFEST);
    }
  }

  /** The lines of one of those files; none if the last run wrote no such file. */
  public List<String> readLines(String name) throws IOException {
    String path = folder + "/" + name;
    return listed(folder).contains(name) && Storage.isFile(path)
        ? Storage.readLines(path)
        : List.of();
  }

  /** Whether this file is in place, and one of the set. */
  public Predicate<String> published() throws IOException {
    Set<String> there = Storage.below(folder).stream().map(Storage.Listed::path).collect(toSet());
    there.retainAll(currentFiles());
    return name -> there.contains(folder + "/" + name);
  }

  /** Refuses the run if writing these files would replace one that contrail did not write. */
  public void requireRoomFor(Collection<String> names) throws IOException {
    Set<String> ours = new HashSet<>(listed(folder));
    for (String name : names) {
      String path = folder + "/" + name;
      if (!ours.contains(name) && (Storage.isFile(path) || !Storage.below(path).isEmpty())) {
        throw new RefusedException(
            path + " was not written by contrail, which will not replace it; move it away");
      }
    }
  }

  /** Where the run writes its files. */
  public String staging() {
    return fresh;
  }

  /**
   * Moves a closed file into the staging directory, where it gets the relative path {@code name}.
   */
  public void stageFile(String path, String name) throws IOException {
    Storage.rename(path, fresh + "/" + name);
  }

  /** A place for the run's temporary files, which is cleared with the staging folder. */
  public String scratch() {
    return folder + "/" + WORK + "/temp";
  }

  /** Replaces the set of files by this one. A file of both that is not staged stays as it is. */
  public void publish(List<String> names) throws IOException {
    requireRoomFor(names);
    DurableCommit.syncFiles(Storage.below(fresh).stream().map(Storage.Listed::path).toList());
    Storage.writeLines(fresh + "/.manifest", names);
    DurableCommit.publishFile(fresh + "/.manifest", fresh + "/" + MANIFEST);
    swap();
    Storage.deleteFolder(old);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      tidy();
    }
  }

  private void tidy() throws IOException {
    if (Storage.isFile(fresh + "/" + MANIFEST)) {
      swap();
    }
    Storage.deleteFolder(folder + "/" + WORK);
  }

  private void swap() throws IOException {
    Set<String> names = new LinkedHashSet<>(listed(fresh));
    moveManifest(folder, old);
    List<String> changedPaths = new ArrayList<>();
    for (String name : listed(old)) {
      // One that has a successor is renamed over, so that whoever watches it never misses it.
      if (!names.contains(name)) {
        moveIfThere(name, folder, old);
        changedPaths.add(folder + "/" + name);
        int end = name.lastIndexOf('/');
        while (end > 0 && Storage.deleteIfEmpty(folder + "/" + name.substring(0, end))) {
          end = name.lastIndexOf('/', end - 1);
        }
      }
    }
    for (String name : names) {
      moveIfThere(name, fresh, folder);
      // Also if it was not moved: a killed run may have moved it without syncing.
      changedPaths.add(folder + "/" + name);
    }
    DurableCommit.syncParentDirectories(changedPaths);
    moveManifest(fresh, folder);
  }

  private static void moveManifest(String from, String to) throws IOException {
    if (Storage.isFile(from + "/" + MANIFEST)) {
      DurableCommit.publishFile(from + "/" + MANIFEST, to + "/" + MANIFEST);
    }
  }

  private static void moveIfThere(String name, String from, String to) throws IOException {
    if (Storage.isFile(from + "/" + name)) {
      Storage.rename(from + "/" + name, to + "/" + name);
    }
  }

  /** The names in a folder's manifest, but for any that an edit has pointed outside the folder. */
  private static List<String> listed(String in) throws IOException {
    String manifest = in + "/" + MANIFEST;
    return Storage.isFile(manifest)
        ? Storage.readLines(manifest).stream()
            .filter(n -> !n.isBlank() && !("/" + n + "/").contains("/../"))
            .toList()
        : List.of();
  }
}
