package dev.contrail.pipelines;

import dev.contrail.pipelines.console.Console;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs each command once on the sample files. The launcher has Java record this process, and make
 * of it the cache from which later runs start.
 */
final class Rehearsal {
  private static final String QUERY =
      """
      select name, count(distinct carrier), round(avg(dep_delay), 1), rank() over (order by count(*) desc)
      from flights join airports on origin = iata
      where month(flight_date) in (1, 2) and carrier in (select carrier from flights where distance > 0.5)
      group by name order by 2 limit 9
      """;

  private Rehearsal() {}

  /** Takes the folder of the samples, and an empty one to write in. */
  static void main(String[] args) {
    String samples = args[0];
    String work = args[1];
    String flights = "--flights=" + samples + "/flights";
    String tickets = "--tickets=" + samples + "/tickets";
    String airports = "--airports=" + samples + "/airports";
    String readings = "--readings=" + samples + "/sensors";
    String challenge = "--input=" + samples + "/flights/challenge.csv";
    Main.initializeProcess(List.of(args));
    run(work, "convert", challenge, "--rejected=" + work + "/rejected.csv");
    run(work, "flights", flights + "," + work + "/convert", tickets, airports);
    run(work, "sql", flights, airports, "--query=" + QUERY);
    run(work, "routes", flights, tickets, airports);
    run(work, "ranks", flights);
    run(work, "sensors", readings, "--streaming", "--stopAfterIdle=0", "--settle=0");
    System.exit(0);
  }

  private static void run(String work, String... call) {
    List<String> words = new ArrayList<>(List.of(call));
    words.add("--output=" + work + "/" + call[0]);
    int exit = Main.run(words, Console.system());
    if (exit != 0) {
      System.exit(exit);
    }
  }
}
