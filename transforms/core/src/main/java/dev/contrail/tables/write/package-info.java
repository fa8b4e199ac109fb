/** Saves one table as a file or a folder of parts, whole or not at all. */
@NullMarked
package dev.contrail.tables.write;

import org.jspecify.annotations.NullMarked;
