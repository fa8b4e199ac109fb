/** Seeded data, the DuckDB peer, and the benchmark. It shares no code with what it measures. */
@NullMarked
package dev.contrail.benchmarks;

import org.jspecify.annotations.NullMarked;
