package dev.contrail.stream;

import dev.contrail.stream.feed.Feed;
import dev.contrail.stream.feed.Ledger;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a stream.
 *
 * @param time on the wall clock, in milliseconds since 1970
 * @param changes to each input's ledger that need no reading
 * @param watermarks of each input, before which this trigger's records are late
 * @see Checkpoint
 */
record Trigger(
    long number,
    long time,
    boolean last,
    Feed.Backlog backlog,
    @Nullable String trouble,
    List<Ledger> changes,
    List<Long> watermarks)
    implements Serializable {}
