/** What the formats that have a row on each line share. */
@NullMarked
package dev.contrail.io.text;

import org.jspecify.annotations.NullMarked;
