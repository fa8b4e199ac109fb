/** The commands on the Direct runner. */
@NullMarked
package dev.contrail.runners.direct;

import org.jspecify.annotations.NullMarked;
