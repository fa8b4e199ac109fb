package dev.contrail.flights;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * How many distinct carriers, aircraft and origins some flights have, and which dates they span.
 */
public record FlightCoverage(
    @Nullable Long carriers,
    @Nullable Long aircraft,
    @Nullable Long origins,
    @Nullable LocalDate firstDate,
    @Nullable LocalDate lastDate) {}
