package dev.contrail.io.files;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.contrail.RefusedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A swap that is cut short after any of its renames is finished by the next run. */
class OutputFolderTest {
  private static final String NEW = ".contrail/new/";
  private static final String OLD = ".contrail/old/";

  /** From the commit of the set {a, c} to its replacing the set {a, b}. */
  private static final List<List<String>> RENAMES =
      List.of(
          List.of(NEW + ".manifest", NEW + "_manifest"),
          List.of("_manifest", OLD + "_manifest"),
          List.of("b", OLD + "b"),
          List.of(NEW + "a", "a"),
          List.of(NEW + "c", "c"),
          List.of(NEW + "_manifest", "_manifest"));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
  void afterACrashTheOutputIsTheOldOrTheNew(int renamesDone) throws IOException {
    Map<String, String> old = Map.of("a", "old", "b", "old", "_manifest", "a\nb\n", "mine", "kept");
    Files.createDirectories(folder.resolve(NEW));
    Files.createDirectories(folder.resolve(OLD));
    write("", old);
    write(NEW, Map.of("a", "new", "c", "new", ".manifest", "a\nc\n"));
    for (List<String> rename : RENAMES.subList(0, renamesDone)) {
      Files.move(
          folder.resolve(rename.get(0)),
          folder.resolve(rename.get(1)),
          StandardCopyOption.REPLACE_EXISTING);
    }

    OutputFolder.open(folder.toString()).close();

    Map<String, String> found = new HashMap<>();
    for (File file : folder.toFile().listFiles()) {
      found.put(file.getName(), Files.readString(file.toPath()));
    }
    assertThat(
        found,
        is(
            renamesDone == 0
                ? old
                : Map.of("a", "new", "c", "new", "_manifest", "a\nc\n", "mine", "kept")));
  }

  @Test
  void aSecondRunIsKeptOut() throws IOException {
    try (OutputFolder first = OutputFolder.open(folder.toString())) {
      Storage.writeLines(first.staging() + "/a", List.of("first"));
      assertThrows(RefusedException.class, () -> OutputFolder.open(folder.toString()));
      first.publish(List.of("a"));
    }
    assertThat(Files.readString(folder.resolve("a")), is("first\n"));
  }

  private void write(String prefix, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(folder.resolve(prefix + file.getKey()), file.getValue());
    }
  }
}
