package dev.contrail.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  @Test
  void theBoardHasARowForEachHourAndCarrier() {
    assertEquals(
        List.of(
            "2019-03-04T09:00:00.000Z AA: 2 flights, mean delay 18.0",
            "2019-03-04T09:00:00.000Z DL: 1 flights, mean delay unknown",
            "2019-03-04T10:00:00.000Z AA: 1 flights, mean delay -3.0"),
        printedBy(() -> HourlyBoard.main(new String[0])));
  }

  @Test
  void theOwnMeasureIsComputedBesideContrails(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("a.csv"), "origin,dep_delay,arr_delay\nDEN,30,20\nDEN,5,\nPHX\n");
    Files.writeString(folder.resolve("b.csv"), "ArrDelay,DepDelay,Origin\n1,0,SEA\n");
    assertEquals(
        List.of("3 flights, 1 rejected", "minutes made up: 4.5"),
        printedBy(() -> OnePass.main(new String[] {folder.toString()})));
  }

  private static List<String> printedBy(Runnable program) {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      program.run();
    } finally {
      System.setOut(original);
    }
    return printed.toString(UTF_8).lines().sorted().toList();
  }
}
