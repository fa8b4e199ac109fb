package dev.contrail.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The wall time and the peak resident memory of one whole process. */
record Measurement(double seconds, double megabytes) {

  /** Runs a command under GNU time, with its output in {@code log}. */
  static Measurement of(List<String> command, Path log) throws IOException, InterruptedException {
    Path memory = log.resolveSibling("memory");
    List<String> timed = new ArrayList<>(List.of("time", "--format=%M", "--output=" + memory));
    timed.addAll(command);
    long start = System.nanoTime();
    int exit =
        new ProcessBuilder(timed)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (exit != 0) {
      throw new IOException(command + " ended with " + exit + ":\n" + Files.readString(log));
    }
    return new Measurement(seconds, Long.parseLong(Files.readString(memory).strip()) * 1024 / 1e6);
  }

  /** The median of each figure. */
  static Measurement median(List<Measurement> runs) {
    return new Measurement(
        median(runs, Measurement::seconds), median(runs, Measurement::megabytes));
  }

  private static double median(List<Measurement> runs, ToDoubleFunction<Measurement> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
