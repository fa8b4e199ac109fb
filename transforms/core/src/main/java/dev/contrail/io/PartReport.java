package dev.contrail.io;

import dev.contrail.io.text.Rows;
import java.io.Serializable;
import java.util.List;

/**
 * What became of the rows of one {@link Part}. Its lines count from the part's first.
 *
 * @param firstRejected memory is bounded, so there may be more rejected rows than these
 */
record PartReport(Part part, FileReport rows, Rows.End end, List<Rejected> firstRejected)
    implements Serializable {}
