/** Delimited text: finding its header, and splitting it into rows without losing one. */
@NullMarked
package dev.contrail.io.csv;

import org.jspecify.annotations.NullMarked;
