/** Following folders and message logs: triggers, checkpoints and the watermark. */
@NullMarked
package dev.contrail.stream;

import org.jspecify.annotations.NullMarked;
