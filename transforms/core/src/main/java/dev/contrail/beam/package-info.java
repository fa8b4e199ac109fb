/** What Beam lacks for Java records and plain functions. */
@NullMarked
package dev.contrail.beam;

import org.jspecify.annotations.NullMarked;
