package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An input past a limit is refused with the cause, and never fills the memory. */
class LimitsTest {
  private static final String HEADER = "origin,dep_delay\nDEN,1\n";
  private static final String OBJECT = "{\"origin\":\"DEN\",\"dep_delay\":1}\n";

  private record Excess(String cause, IOSupplier<byte[]> bytes) {
    static Excess of(String cause, Supplier<String> text) {
      return new Excess(cause, () -> text.get().getBytes(UTF_8));
    }

    @Override
    public String toString() {
      return cause;
    }
  }

  @TempDir Path scratch;

  static Stream<Excess> excesses() {
    return Stream.of(
        Excess.of("line 3: the row is longer than the limit", () -> HEADER + "x".repeat(2 << 20)),
        Excess.of("line 2: the row is longer than the limit", () -> OBJECT + "7".repeat(2 << 20)),
        Excess.of("a first line longer than the limit", () -> "a,".repeat(1 << 20) + HEADER),
        Excess.of(
            "limit of 10000 columns", () -> ("a,".repeat(10_000) + "origin,dep_delay\n").repeat(2)),
        Excess.of(
            "line 2: it has more than the limit of 10000 columns",
            () -> OBJECT + keys(10_001).collect(joining(",", "{", "}"))),
        Excess.of("line 1: its JSON is nested deeper than the limit", () -> nested(1000) + OBJECT),
        Excess.of(
            "line 5001: its JSON is nested deeper than the limit",
            () -> OBJECT.repeat(5000) + nested(100_000)),
        new Excess("10001 entries, more than the limit", () -> zip(10_001)),
        new Excess("70000 entries, more than the limit", () -> zip(70_000)),
        new Excess("100 times its size", () -> declaring("xl/worksheets/sheet0.xml", 40 << 20)),
        new Excess(
            "shared texts are longer than the limit",
            () -> declaring("xl/sharedStrings.xml", 200 << 20)));
  }

  @ParameterizedTest
  @MethodSource("excesses")
  void isRefusedByCleaningAndByCopying(Excess excess) throws IOException {
    Path file = Files.write(scratch.resolve("large.csv"), excess.bytes.get());
    Run.flights(scratch, file).refused("large.csv", excess.cause);
    Run.convert(file, scratch.resolve("copy.csv")).refused("large.csv", excess.cause);
  }

  @Test
  void whatIsJustWithinTheLimitsIsRead() throws IOException {
    String text =
        OBJECT + nested(999) + keys(9_998).collect(joining(",", "{", "," + OBJECT.substring(1)));
    assertThat(Run.onText(scratch, text).counts(), contains("3|3|0|0|0"));
  }

  @Test
  void keysThatNeverRepeatAreNoColumns() throws IOException {
    Path file =
        Files.write(
            scratch.resolve("keys.jsonl"), keys(10_001).map(key -> "{" + key + "}").toList());
    Run.convert(file, scratch.resolve("copy.csv")).refused("keys.jsonl", "limit of 10000 columns");
  }

  /** The planner takes a file to have a few carriers. */
  @Test
  void moreKeysThanMemoryHoldsSpillOrAreRefusedWithTheCause() throws Exception {
    Path file =
        Files.write(
            scratch.resolve("ids.csv"),
            IntStream.rangeClosed(0, 1_200_000)
                .mapToObj(i -> i == 0 ? "carrier,dep_delay" : "C" + i + "X,1")
                .toList());
    assertThat(
        inLittleMemory(
                file,
                "select count(*) n, sum(d) d, max(r) r from (select d, rank() over (partition by carrier order by d) r"
                    + " from (select carrier, sum(dep_delay) d from flights group by carrier))")
            .lines(),
        contains("n,d,r", "1200000,1200000,1"));
    inLittleMemory(
            file, "select max(r) from (select rank() over (order by carrier) r from flights)")
        .refused("no PARTITION BY do not fit", "-Xmx");
  }

  private Run inLittleMemory(Path flights, String query) throws Exception {
    return Shell.run(
        scratch,
        "env",
        "CONTRAIL_JAVA_OPTS=-Xms144m -Xmx144m -Xmn24m -XX:ActiveProcessorCount=2 "
            + Shell.QUICK_START,
        Checkout.launcher(),
        "sql",
        "--flights=" + flights,
        "--query=" + query);
  }

  private static Stream<String> keys(int count) {
    return IntStream.range(0, count).mapToObj(key -> "\"k" + key + "\":1");
  }

  private static String nested(int lists) {
    return OBJECT.replace("}", ",\"deep\":" + "[".repeat(lists) + "]".repeat(lists) + "}");
  }

  private static byte[] zip(int entries) throws IOException {
    return Archives.zip(
        0,
        IntStream.range(0, 2 * entries)
            .mapToObj(i -> i % 2 == 0 ? i + ".csv" : "")
            .toArray(String[]::new));
  }

  /** A small workbook whose directory gives a part another size. */
  private static byte[] declaring(String part, int size) throws IOException {
    byte[] book = new Workbook().sheet("a", HEADER).bytes();
    int name = new String(book, ISO_8859_1).lastIndexOf(part);
    return ByteBuffer.wrap(book).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, size).array();
  }
}
