package dev.contrail.stream.feed;

import static java.util.stream.Collectors.toSet;

import dev.contrail.RefusedException;
import dev.contrail.io.FileReport;
import dev.contrail.io.Follower;
import dev.contrail.rows.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows a {@link MessageLog} from its earliest offsets. */
record MessageFeed(String address, MessageLog log) implements Feed {
  /** A guess, which only sets how many messages a trigger takes. */
  private static final int MESSAGE_BYTES = 256;

  /** Fewer than this are not worth a second worker's connection. */
  private static final int LEAST_SPLIT = 10_000;

  @Override
  public void check(Ledger read) throws IOException {
    List<MessageLog.Range> ranges = log.ranges();
    if (ranges.isEmpty()) {
      throw new RefusedException("there is no topic " + address);
    }
    findUnreadRanges(read, ranges, log.fetchId());
  }

  @Override
  public List<CountedTable> findMissingTables(List<CountedTable> tables, Follower<?> reader) {
    return tables;
  }

  @Override
  public Plan plan(Ledger read, Follower<?> reader, Pace pace, long now, boolean last)
      throws IOException {
    List<MessageLog.Range> ranges = log.ranges();
    if (ranges.isEmpty()) {
      throw new IOException("there is no topic " + address);
    }
    String logId = log.fetchId();
    List<MessageLog.Range> unread = findUnreadRanges(read, ranges, logId);
    long waiting = unread.stream().mapToLong(range -> range.to() - range.from()).sum();
    if (last) {
      return new Plan(List.of(), Ledger.EMPTY, waiting > 0 ? Backlog.WAITING : Backlog.NONE);
    }
    long most = pace.workers() * Pace.BYTES_PER_WORKER / MESSAGE_BYTES;
    // Each partition gives the same share of its backlog, so that their event times keep in step.
    double share = Math.min(1, (double) most / (double) waiting);
    long step = Math.max(LEAST_SPLIT, Math.min(most, waiting) / pace.workers() / 4);
    List<Piece> pieces = new ArrayList<>();
    for (MessageLog.Range range : unread) {
      long end = range.from() + (long) Math.ceil(share * (double) (range.to() - range.from()));
      for (long from = range.from(); from < end; from += step) {
        pieces.add(
            new Messages(
                log, new MessageLog.Range(range.partition(), from, Math.min(end, from + step))));
      }
    }
    // Empty partitions get a mark too, so that a later loss of their messages is detected.
    Set<String> identified =
        read.partitions().stream()
            .filter(mark -> mark.logId() != null)
            .map(PartitionMark::name)
            .collect(toSet());
    List<PartitionMark> starts =
        unread.stream()
            .filter(range -> !identified.contains(range.partition()))
            .map(range -> PartitionMark.start(range.partition(), range.from(), logId))
            .toList();
    return new Plan(
        pieces, new Ledger(List.of(), starts), waiting > most ? Backlog.READY : Backlog.NONE);
  }

  private List<MessageLog.Range> findUnreadRanges(
      Ledger read, List<MessageLog.Range> ranges, String logId) {
    Map<String, Long> nextOffsets = new HashMap<>();
    String storedId = null;
    for (PartitionMark mark : read.partitions()) {
      nextOffsets.put(mark.name(), mark.next());
      storedId = mark.logId() == null ? storedId : mark.logId();
    }
    if (storedId != null && !storedId.equals(logId)) {
      throw createLossError(
          "%s was deleted and created again: its topic id was %s and is now %s"
              .formatted(address, storedId, logId));
    }
    List<MessageLog.Range> unread = new ArrayList<>();
    for (MessageLog.Range range : ranges) {
      // A ledger with an id lists every partition that existed, so any other began at offset 0.
      long from = nextOffsets.getOrDefault(range.partition(), storedId == null ? range.from() : 0);
      if (from < range.from() || from > range.to()) {
        throw createLossError(
            "the run needs %s from offset %s, but %s now has only its offsets from %s up to %s"
                .formatted(range.partition(), from, address, range.from(), range.to()));
      }
      unread.add(new MessageLog.Range(range.partition(), from, range.to()));
    }
    return unread;
  }

  private static RefusedException createLossError(String cause) {
    return new RefusedException(
        cause
            + "; the tables are left as they are. To start from the current messages, give"
            + " --mode=overwrite and no old --checkpointDir");
  }

  @Override
  public void close() throws IOException {
    log.close();
  }

  private record Messages(MessageLog log, MessageLog.Range range) implements Piece {
    @Override
    public long size() {
      return (range.to() - range.from()) * MESSAGE_BYTES;
    }

    @Override
    public <T> Ledger read(Follower<T> reader, Intake<T> intake) throws IOException {
      FileReport report =
          reader.readMessages(
              range.partition(), parser -> log.read(range, parser), intake.attempt());
      intake.accept();
      return new Ledger(
          List.of(), List.of(new PartitionMark(range.from(), range.to(), null, report)));
    }

    @Override
    public void release() throws IOException {
      log.close();
    }
  }
}
