package dev.contrail.airports;

import dev.contrail.stats.Grouped;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A route and the state in which it starts: the finest key of place, for flights and tickets. */
public record Leg(@Nullable String origin, @Nullable String state, @Nullable String destination) {

  public Route route() {
    return new Route(origin, destination);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Leg that
        && Objects.equals(origin, that.origin)
        && Objects.equals(destination, that.destination)
        && Objects.equals(state, that.state);
  }

  @Override
  public int hashCode() {
    return Grouped.hash(origin, destination);
  }
}
