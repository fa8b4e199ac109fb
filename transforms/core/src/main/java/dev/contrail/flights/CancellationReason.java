package dev.contrail.flights;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why a flight was cancelled, as the BTS codes it. */
enum CancellationReason {
  CARRIER,
  NAS,
  SECURITY,
  UNKNOWN,
  WEATHER;

  static CancellationReason of(@Nullable String code) {
    return switch (requireNonNullElse(code, "")) {
      case "A" -> CARRIER;
      case "B" -> WEATHER;
      case "C" -> NAS;
      case "D" -> SECURITY;
      default -> UNKNOWN;
    };
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
