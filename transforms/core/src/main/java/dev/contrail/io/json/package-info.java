/** JSON Lines to rows. */
@NullMarked
package dev.contrail.io.json;

import org.jspecify.annotations.NullMarked;
