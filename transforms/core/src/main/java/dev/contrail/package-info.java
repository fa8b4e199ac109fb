/** What every part of the library shares. */
@NullMarked
package dev.contrail;

import org.jspecify.annotations.NullMarked;
