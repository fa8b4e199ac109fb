/** ORC, through orc-core. */
@NullMarked
package dev.contrail.formats.orc;

import org.jspecify.annotations.NullMarked;
