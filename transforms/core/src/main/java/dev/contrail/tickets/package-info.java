/** Tickets: their record, their layouts and their statistics. */
@NullMarked
package dev.contrail.tickets;

import org.jspecify.annotations.NullMarked;
