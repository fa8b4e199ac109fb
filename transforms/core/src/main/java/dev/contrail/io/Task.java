package dev.contrail.io;

import dev.contrail.io.values.Conventions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;

/**
 * What one worker reads in one go: a part of a large file, or several small files.
 *
 * @param id its place in the input
 * @param group shared by the tasks of one file, whose results stand or fall together
 * @param duplicates which of its usable rows, counted from 0, repeat an earlier row
 */
record Task(int id, int group, List<Part> parts, BitSet duplicates) implements Serializable {
  static final Coder<Task> CODER = SerializableCoder.of(Task.class);

  /** Divides files into tasks of about this many bytes, in their order. */
  static List<Task> plan(List<InputFile> files, long splitSize) {
    List<Task> tasks = new ArrayList<>();
    List<Part> batch = new ArrayList<>();
    long batchSize = 0;
    for (InputFile file : files) {
      List<Part> parts = file.split(splitSize);
      // A file joins the batch if most of it fits, so that batches are of even size.
      if (parts.size() > 1 || batchSize + file.dataSize() / 2 > splitSize) {
        add(tasks, tasks.size(), batch);
        batch.clear();
        batchSize = 0;
      }
      if (parts.size() > 1) {
        int group = tasks.size();
        parts.forEach(part -> add(tasks, group, List.of(part)));
      } else {
        batch.addAll(parts);
        batchSize += file.dataSize();
      }
    }
    add(tasks, tasks.size(), batch);
    return tasks;
  }

  private static void add(List<Task> tasks, int group, List<Part> parts) {
    if (!parts.isEmpty()) {
      tasks.add(new Task(tasks.size(), group, List.copyOf(parts), new BitSet()));
    }
  }

  Task with(List<Part> corrected) {
    return new Task(id, group, corrected, duplicates);
  }

  /** The same task, with other conventions for the files of these indexes. */
  Task withConventions(Map<Integer, Conventions> byFileIndex) {
    return with(
        parts.stream()
            .map(part ->
                new Part(
                    part.file(),
                    part.from(),
                    part.to(),
                    byFileIndex.getOrDefault(part.file().index(), part.conventions())))
            .toList());
  }

  Task with(BitSet repeatedRows) {
    return new Task(id, group, parts, repeatedRows);
  }
}
