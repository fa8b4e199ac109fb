/** The part of the class path that reads and writes {@code hdfs://} paths. */
@NullMarked
package dev.contrail.runners.hdfs;

import org.jspecify.annotations.NullMarked;
