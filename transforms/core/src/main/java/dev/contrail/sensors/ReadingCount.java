package dev.contrail.sensors;

import org.jspecify.annotations.Nullable;

/** How many readings a group has, and from how many known devices and models. */
public record ReadingCount(long events, @Nullable Long devices, @Nullable Long models) {}
