/** The text of one cell as a typed value, with whatever was wrong with it. */
@NullMarked
package dev.contrail.io.values;

import org.jspecify.annotations.NullMarked;
