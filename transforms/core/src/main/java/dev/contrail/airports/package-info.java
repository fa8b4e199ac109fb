/** Airports and the routes between them: their records, their layouts and the join to them. */
@NullMarked
package dev.contrail.airports;

import org.jspecify.annotations.NullMarked;
