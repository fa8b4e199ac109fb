/** The flags of the commands, as Beam {@code PipelineOptions}: one interface a command. */
@NullMarked
package dev.contrail.options;

import org.jspecify.annotations.NullMarked;
