/**
 * The file formats: their names and codecs, how each is written, and what a columnar one's library
 * must provide.
 */
@NullMarked
package dev.contrail.io.format;

import org.jspecify.annotations.NullMarked;
