/** Writing tables to a folder, whole or not at all. */
@NullMarked
package dev.contrail.io.output;

import org.jspecify.annotations.NullMarked;
