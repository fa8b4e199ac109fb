/** Parquet, through parquet-java. */
@NullMarked
package dev.contrail.formats.parquet;

import org.jspecify.annotations.NullMarked;
