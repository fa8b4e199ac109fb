/** Readers that turn files, or lines from elsewhere, into records, and account for every row. */
@NullMarked
package dev.contrail.io;

import org.jspecify.annotations.NullMarked;
