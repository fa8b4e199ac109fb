package dev.contrail.stream;

import dev.contrail.stream.feed.Ledger;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an input has come to; or what a worker's share of one trigger adds to that.
 *
 * @param accumulator packed; null until a piece has been read
 */
@SuppressWarnings("ArrayRecordComponent") // It is only carried, never compared.
public record InputState(
    String name,
    Ledger ledger,
    byte @Nullable [] accumulator,
    Watermark watermark,
    List<Journal> journals)
    implements Serializable {}
