/** Accelerometer readings: their record, their windows and their measures. */
@NullMarked
package dev.contrail.sensors;

import org.jspecify.annotations.NullMarked;
