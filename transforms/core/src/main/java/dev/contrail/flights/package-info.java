/** Flights: their record, their layouts and their statistics. */
@NullMarked
package dev.contrail.flights;

import org.jspecify.annotations.NullMarked;
