/** The commands on Flink. */
@NullMarked
package dev.contrail.runners.flink;

import org.jspecify.annotations.NullMarked;
