package dev.contrail.stream;

import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Format;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;
import java.io.ByteArrayInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the workers and the client of one run meet: its checkpoints, the parts of its journals, and
 * which run has the folder. A checkpoint appears whole or not at all, and the last two are kept.
 *
 * @param format that of the parts of its journals; null to keep them packed
 */
public record CheckpointFolder(String path, String run, @Nullable Format format)
    implements Serializable {
  private static final int VERSION = 2;
  private static final Pattern NAME = Pattern.compile(".*/checkpoint-(\\d{1,18})");

  /** Takes a folder for a new run. A job that an earlier client left running then ends. */
  public static CheckpointFolder claim(String path, @Nullable Format format) throws IOException {
    CheckpointFolder folder =
        new CheckpointFolder(Storage.absolute(path), UUID.randomUUID().toString(), format);
    Storage.deleteFolder(folder.path + "/run");
    Storage.writeLines(folder.signal("active"), List.of());
    return folder;
  }

  /** The latest state that a run may go on from, if there is one. */
  public Optional<Checkpoint> resume(long now) throws IOException {
    List<Long> numbers = numbers();
    for (int i = numbers.size() - 1; i >= 0; i--) {
      Checkpoint found = read(numbers.get(i));
      if (!found.last()) {
        return Optional.of(found.resumedAt(now));
      }
    }
    return Optional.empty();
  }

  /** Makes this the state that the run starts from, and drops the parts that it does not list. */
  public void start(Checkpoint first) throws IOException {
    for (long number : numbers()) {
      if (number > first.number()) {
        Storage.delete(file(number));
      }
    }
    write(first);
    Set<String> listed = new HashSet<>();
    first
        .inputs()
        .forEach(
            input -> input.journals().forEach(j -> j.paths().forEach(p -> listed.add(part(p)))));
    for (Storage.Listed file : Storage.below(path + "/parts")) {
      if (!listed.remove(file.path())) {
        Storage.delete(file.path());
      }
    }
    if (!listed.isEmpty()) {
      throw new RefusedException(
          "the checkpoint is damaged: " + listed.iterator().next() + " is gone");
    }
  }

  /** Asks the job for its last trigger. */
  public void requestStop() throws IOException {
    Storage.writeLines(signal("stop"), List.of());
  }

  /** Gives the folder up. The job ends, if it has not. */
  public void release() throws IOException {
    Storage.delete(signal("active"));
  }

  /** Where a journal's part is kept. */
  public String part(String name) {
    return path + "/parts/" + name;
  }

  /** The latest checkpoint, if its number is above this. */
  public Optional<Checkpoint> after(long number) throws IOException {
    while (true) {
      long latest = latest();
      try {
        return latest > number ? Optional.of(read(latest)) : Optional.empty();
      } catch (IOException e) {
        if (latest() == latest) {
          throw e;
        }
      }
    }
  }

  boolean isStopRequested() throws IOException {
    return Storage.isFile(signal("stop"));
  }

  /** Whether the folder is still this run's. */
  boolean isOurs() throws IOException {
    return Storage.isFile(signal("active"));
  }

  long latest() throws IOException {
    return numbers().stream().reduce(-1L, Math::max);
  }

  void write(Checkpoint checkpoint) throws IOException {
    String draft = signal(UUID.randomUUID().toString());
    try (CheckedOutputStream out = new CheckedOutputStream(Storage.create(draft), new CRC32())) {
      DataOutputStream data = new DataOutputStream(out);
      data.writeInt(VERSION);
      Packer packer = new Packer();
      packer.put(checkpoint);
      packer.writeTo(out);
      data.writeLong(out.getChecksum().getValue());
    }
    DurableCommit.publishFile(draft, file(checkpoint.number()));
    for (long number : numbers()) {
      if (number < checkpoint.number() - 1) {
        Storage.delete(file(number));
      }
    }
  }

  Checkpoint read(long number) throws IOException {
    byte[] bytes;
    try (InputStream in = Channels.newInputStream(Storage.open(file(number)))) {
      bytes = in.readAllBytes();
    }
    int length = bytes.length - Long.BYTES;
    CRC32 checksum = new CRC32();
    checksum.update(bytes, 0, Math.max(0, length));
    if (length < Integer.BYTES || ByteBuffer.wrap(bytes).getLong(length) != checksum.getValue()) {
      throw new RefusedException(
          file(number) + " is damaged; delete it to go on from the checkpoint before, if any");
    }
    int version = ByteBuffer.wrap(bytes).getInt();
    if (version > VERSION) {
      throw new RefusedException(file(number) + " was written by a later version of contrail");
    }
    Unpacker unpacker = new Unpacker(new ByteArrayInputStream(bytes, Integer.BYTES, length));
    return version == CheckpointFormat1.VERSION
        ? CheckpointFormat1.readCheckpoint(unpacker)
        : requireNonNull(unpacker.get(Checkpoint.class));
  }

  private List<Long> numbers() throws IOException {
    return Storage.in(path).stream()
        .map(NAME::matcher)
        .filter(Matcher::matches)
        .map(name -> Long.valueOf(name.group(1)))
        .sorted()
        .toList();
  }

  private String file(long number) {
    return path + "/checkpoint-" + number;
  }

  private String signal(String name) {
    return path + "/run/" + run + "." + name;
  }
}
