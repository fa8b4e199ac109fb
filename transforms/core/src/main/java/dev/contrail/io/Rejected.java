package dev.contrail.io;

import dev.contrail.beam.RecordSchema;
import java.io.Serializable;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * A row that could not be used at all.
 *
 * @param line the physical line on which the row starts, from 1; unknown for a line from elsewhere
 * @param text that line as it was written
 */
@DefaultSchema(RecordSchema.class)
public record Rejected(@Nullable String file, @Nullable Long line, String reason, String text)
    implements Serializable {}
