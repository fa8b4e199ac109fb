package dev.contrail.io;

import org.jspecify.annotations.Nullable;

/**
 * A row that came by itself.
 *
 * @param source where from, such as a topic and partition
 * @param offset its place there
 * @param bytes its text in UTF-8
 */
@SuppressWarnings("ArrayRecordComponent") // It is only carried, never compared.
public record Message(@Nullable String source, @Nullable Long offset, byte[] bytes) {}
