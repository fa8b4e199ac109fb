/** Finding and opening files on any Beam file system. */
@NullMarked
package dev.contrail.io.files;

import org.jspecify.annotations.NullMarked;
