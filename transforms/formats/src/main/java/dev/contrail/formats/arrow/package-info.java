/** Arrow IPC, as a file or as a stream, through Arrow's Java library. */
@NullMarked
package dev.contrail.formats.arrow;

import org.jspecify.annotations.NullMarked;
