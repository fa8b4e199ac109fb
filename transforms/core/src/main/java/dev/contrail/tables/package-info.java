/** Any table, in any format, as Beam rows. */
@NullMarked
package dev.contrail.tables;

import org.jspecify.annotations.NullMarked;
