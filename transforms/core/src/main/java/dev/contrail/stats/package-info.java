/** Mergeable accumulators, and the Beam transforms that run them. */
@NullMarked
package dev.contrail.stats;

import org.jspecify.annotations.NullMarked;
