/**
 * Reads tables whose columns are not known beforehand. A first pass finds the type that all the
 * values of each column fit, and a second makes the rows.
 */
@NullMarked
package dev.contrail.tables.read;

import org.jspecify.annotations.NullMarked;
