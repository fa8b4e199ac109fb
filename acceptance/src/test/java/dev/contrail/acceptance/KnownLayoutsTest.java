package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;

import dev.contrail.io.layout.FileLayout;
import dev.contrail.layouts.KnownLayouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each entry of the table of known layouts, by its line in {@code layouts.txt}. */
class KnownLayoutsTest {
  @TempDir Path scratch;

  static List<List<String>> readExamples() throws IOException {
    return Files.readAllLines(Run.ROOT.resolve("acceptance/src/test/resources/layouts.txt"))
        .stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> List.of(line.split(" \\| ")))
        .toList();
  }

  @Test
  void everyLayoutHasAnExample() throws IOException {
    assertThat(
        readExamples().stream().map(List::getFirst).distinct().toList(),
        is(KnownLayouts.ALL.stream().map(FileLayout::name).toList()));
  }

  @ParameterizedTest
  @MethodSource("readExamples")
  void anExampleIsReadOrRefusedByName(List<String> example) throws IOException {
    String name = example.getFirst();
    String input =
        KnownLayouts.ALL.stream()
            .filter(layout -> layout.name().equals(name))
            .findFirst()
            .orElseThrow()
            .rowType()
            .input();
    Path file = Files.write(scratch.resolve("example.csv"), example.subList(1, 3));
    if (example.size() == 3) {
      runAnalysis(input, file).refused("example.csv", "layout " + name + ",", "sql --table");
      return;
    }
    Path records = scratch.resolve("records.parquet");
    Run.convert(file, records, "--as=" + input).succeeded();
    Run query = Run.sql("select " + example.get(3) + " from t", "--table=t=" + records);
    assertThat(query.lines().getLast(), is(example.get(4)));
    assertThat(
        runAnalysis(input, file).rows("inputs", "layout"), hasItem(endsWith(" (" + name + ")")));
  }

  private Run runAnalysis(String input, Path file) throws IOException {
    return switch (input) {
      case "readings" -> Run.sensors(scratch, file);
      case "flights" -> Run.flights(scratch, file);
      default -> Run.flights(scratch, Cases.getPath("flights.csv"), "--" + input + "=" + file);
    };
  }
}
