package dev.contrail.flights;

import dev.contrail.stats.Grouped;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An aircraft as one carrier flies it. Tail numbers change hands. */
record Aircraft(@Nullable String carrier, @Nullable String tailNumber) {

  boolean isKnown() {
    return carrier != null && tailNumber != null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Aircraft that
        && Objects.equals(tailNumber, that.tailNumber)
        && Objects.equals(carrier, that.carrier);
  }

  @Override
  public int hashCode() {
    return Grouped.hash(carrier, tailNumber);
  }
}
