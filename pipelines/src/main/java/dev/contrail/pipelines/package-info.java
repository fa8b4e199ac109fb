/** The entry point, and one short class for each command. */
@NullMarked
package dev.contrail.pipelines;

import org.jspecify.annotations.NullMarked;
