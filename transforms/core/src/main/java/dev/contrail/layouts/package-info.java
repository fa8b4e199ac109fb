/** The table of the file layouts that contrail reads or refuses by name. */
@NullMarked
package dev.contrail.layouts;

import org.jspecify.annotations.NullMarked;
