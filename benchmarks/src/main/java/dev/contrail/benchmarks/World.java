package dev.contrail.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** The airports, routes and aircraft from which a seed draws its flights and tickets. */
final class World {
  static final List<String> CARRIERS =
      List.of(
          "WN", "AA", "DL", "OO", "UA", "YX", "MQ", "B6", "OH", "AS", "9E", "YV", "NK", "EV", "F9",
          "G4", "QX", "ZW", "PT", "HA", "CP", "G7", "AX", "C5", "EM", "KS");
  private static final List<String> STATES =
      List.of(
          "AK", "AL", "AZ", "CA", "CO", "FL", "GA", "HI", "IL", "MA", "MI", "MN", "MO", "MT", "NC",
          "NJ", "NV", "NY", "OH", "OR", "PA", "PR", "TN", "TX", "UT", "VA", "WA", "WI");
  private static final List<String> SYLLABLES =
      List.of(
          "ash", "bel", "cor", "dun", "el", "fair", "glen", "har", "lin", "mor", "ton", "ville",
          "wood");

  /** An airport that has flights. */
  record Place(String code, int id, String city, String state) {}

  record Route(Place origin, Place destination, int miles) {}

  record Aircraft(String carrier, String tailNumber) {}

  /** Every three-letter code in a seeded order. The first are those of {@link #places}. */
  final List<String> codes = new ArrayList<>();

  final List<Place> places = new ArrayList<>();
  final List<Route> routes = new ArrayList<>();
  final List<Aircraft> fleet = new ArrayList<>();

  /** A world large enough for this many flights, up to the size of the US network. */
  World(long seed, long flights) {
    Random random = new Random(seed);
    for (int n = 0; n < 26 * 26 * 26; n++) {
      codes.add("" + letter(n / 676) + letter(n / 26) + letter(n));
    }
    Collections.shuffle(codes, random);
    int placeCount = (int) Math.min(360, 6 + flights / 40);
    for (String code : codes.subList(0, placeCount)) {
      places.add(new Place(code, 10_000 + places.size() * 17, town(random), pick(STATES, random)));
    }
    Set<List<Place>> connected = new HashSet<>();
    while (routes.size() < Math.min(7_000, placeCount * (placeCount / 4 + 1))) {
      Place one = skewed(places, random);
      Place other = skewed(places, random);
      if (!one.equals(other)
          && connected.add(List.of(one, other))
          && connected.add(List.of(other, one))) {
        int miles = 70 + (int) (2_700 * Math.pow(random.nextDouble(), 2));
        routes.add(new Route(one, other, miles));
        routes.add(new Route(other, one, miles));
      }
    }
    for (int n = 0; n < Math.min(6_000, 8 + flights / 10); n++) {
      String tail = "N" + (100 + n % 900) + letter(n / 900) + letter(random.nextInt(26));
      fleet.add(new Aircraft(skewed(CARRIERS, random), tail));
    }
  }

  static String town(Random random) {
    String name =
        pick(SYLLABLES, random)
            + pick(SYLLABLES, random)
            + (random.nextBoolean() ? "" : pick(SYLLABLES, random));
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  /** Picks the early items more often, as traffic favours hubs. */
  static <T> T skewed(List<T> items, Random random) {
    double position = random.nextDouble();
    return items.get((int) (position * position * items.size()));
  }

  private static char letter(int n) {
    return (char) ('A' + n % 26);
  }
}
