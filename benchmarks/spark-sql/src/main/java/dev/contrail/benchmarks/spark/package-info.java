/** Native Spark SQL as a peer in the benchmark. */
@NullMarked
package dev.contrail.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
