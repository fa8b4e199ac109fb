/** Pipelines that embed contrail's transforms. */
@NullMarked
package dev.contrail.examples;

import org.jspecify.annotations.NullMarked;
