package dev.contrail.rows;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.contrail.beam.Step;
import dev.contrail.io.types.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The result of an exchange. Only blocks are shuffled, and a worker holds one partition at a time.
 */
public record Shuffled(List<Plan> inputs, Exchange exchange, int partitions) implements Plan {
  /** So few are dropped again before the collector has to move them. */
  private static final int ROWS_OF_A_PARTITION = 40_000;

  private static final int MOST_PARTITIONS = 1024;

  /** Enough for a wide row as objects, in each of several workers. */
  private static final int HEAP_FOR_A_ROW = 2048;

  /** An exchange in as many partitions as about this many rows need. */
  public static Shuffled of(double rows, Exchange exchange, Plan... inputs) {
    return new Shuffled(
        List.of(inputs), exchange, (int) Math.min(MOST_PARTITIONS, rows / ROWS_OF_A_PARTITION + 1));
  }

  @Override
  public List<Column> columns() {
    return exchange.columns();
  }

  @Override
  public boolean isOnePiece() {
    return partitions == 1;
  }

  @Override
  public <R> PCollection<R> into(Outlet<R> outlet, Stages stages) {
    Exchange work = exchange;
    String temp = stages.temp();
    int count = partitions;
    if (count == 1 && inputs.size() == 1 && inputs.getFirst().isOnePiece()) {
      return inputs
          .getFirst()
          .into(
              new Outlet<>(
                  outlet.coder(),
                  outlet.views(),
                  (place, sides, results) ->
                      inPlace(work, temp, outlet.opener().open(place, sides, results))),
              stages);
    }
    if (inputs.stream().anyMatch(Plan::hasShuffle)) {
      getPaneMode().requireSinglePane("a second shuffle, such as ORDER BY after GROUP BY,");
    }
    List<PCollection<Block>> sent = new ArrayList<>();
    for (Plan input : inputs) {
      int side = sent.size();
      sent.add(
          input.into(
              Outlet.of(
                  Block.CODER,
                  (place, sides, results) ->
                      work.send(side, new Outbox(side, count, place, temp, results))),
              stages));
    }
    int bundles = stages.mostBundles();
    int first = stages.takePlaces(count);
    Step<KV<Integer, Iterable<Block>>, R> receive =
        Step.of(
            outlet.coder(),
            (bundle, out) ->
                outlet.run(
                    first + bundle.getKey(),
                    out,
                    next ->
                        byPartition(Block.inOrder(bundle.getValue()))
                            .forEach(own -> receive(work, count, temp, own, next))));
    PCollection<Block> blocks = Appended.flatten(sent, stages);
    return blocks
        .apply(
            stages.name("Partition"),
            Step.<Block, KV<Integer, Block>>of(
                KvCoder.of(VarIntCoder.of(), Block.CODER),
                (block, out) -> out.emit(KV.of(block.partition() % bundles, block))))
        .apply(stages.name("Shuffle"), GroupByKey.create())
        .apply(
            stages.name(work.getClass().getSimpleName()), receive.withSideInputs(outlet.views()));
  }

  private static Collection<List<Block>> byPartition(List<Block> blocks) {
    return blocks.stream().collect(groupingBy(Block::partition, TreeMap::new, toList())).values();
  }

  /**
   * Receives one of this many partitions. Their number came of a guess, so one with more rows than
   * memory may hold is first divided again.
   */
  private static void receive(
      Exchange exchange,
      int partitions,
      @Nullable String temp,
      List<Block> blocks,
      Consumer<@Nullable Object[]> next) {
    long held =
        blocks.stream()
            .filter(block -> exchange.holdsByKey(block.side()))
            .mapToLong(Block::size)
            .sum();
    if (held <= Runtime.getRuntime().maxMemory() / HEAP_FOR_A_ROW) {
      exchange.receive(blocks, next);
      return;
    }
    // A multiple, as each partition is a range of hashes.
    int finer = partitions * (int) Math.min(MOST_PARTITIONS, held / ROWS_OF_A_PARTITION + 1);
    List<Block> divided = new ArrayList<>();
    blocks.stream()
        .collect(groupingBy(Block::side, TreeMap::new, toList()))
        .forEach((side, own) -> {
          Sink sender = exchange.resend(side, new Outbox(side, finer, 0, temp, divided::add));
          own.forEach(block -> block.forEach(sender));
          sender.finish();
        });
    byPartition(divided).forEach(own -> exchange.receive(own, next));
  }

  @Override
  public boolean hasShuffle() {
    return true;
  }

  /** Both ends of an exchange, in a piece of work that has all its rows. */
  private static Sink inPlace(Exchange exchange, @Nullable String temp, Sink next) {
    List<Block> blocks = new ArrayList<>();
    Sink sender = exchange.send(0, new Outbox(0, 1, 0, temp, blocks::add));
    return new Sink() {
      @Override
      public void accept(@Nullable Object[] row) {
        sender.accept(row);
      }

      @Override
      public void finish() {
        sender.finish();
        receive(exchange, 1, temp, blocks, next);
        next.finish();
      }
    };
  }

  @Override
  public void runHere(Consumer<@Nullable Object[]> action) {
    List<Block> blocks = new ArrayList<>();
    for (int side = 0; side < inputs.size(); side++) {
      Sink sender = exchange.send(side, new Outbox(side, 1, side, null, blocks::add));
      inputs.get(side).runHere(sender);
      sender.finish();
    }
    exchange.receive(blocks, action);
  }
}
