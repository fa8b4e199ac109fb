/** The types that a column of any table can have, whatever its format. */
@NullMarked
package dev.contrail.io.types;

import org.jspecify.annotations.NullMarked;
