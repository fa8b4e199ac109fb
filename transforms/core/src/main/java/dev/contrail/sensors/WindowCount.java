package dev.contrail.sensors;

/** The events of the window {@code [start, end)}, in milliseconds since 1970. */
record WindowCount(long start, long end, long events) {}
