/** The sources of a stream, and how far each has been read. */
@NullMarked
package dev.contrail.stream.feed;

import org.jspecify.annotations.NullMarked;
