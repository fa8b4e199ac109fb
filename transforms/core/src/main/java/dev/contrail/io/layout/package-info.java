/** How the columns of a file, whatever they are called, become the fields of a record. */
@NullMarked
package dev.contrail.io.layout;

import org.jspecify.annotations.NullMarked;
