/** The commands on Spark. */
@NullMarked
package dev.contrail.runners.spark;

import org.jspecify.annotations.NullMarked;
