package dev.contrail.sql;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.contrail.RefusedException;
import dev.contrail.analytic.Over;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link Sql} and {@link Over} on windows that may fire several panes. */
class PanesTest {
  private static final Schema SCHEMA =
      Schema.builder().addStringField("k").addInt32Field("n").build();
  private static final IntervalWindow WINDOW =
      new IntervalWindow(Instant.EPOCH, Duration.standardMinutes(1));
  private static final Window<Row> ON_TIME =
      Window.into(FixedWindows.of(Duration.standardMinutes(1)));
  private static final Window<Row> EARLY =
      ON_TIME
          .triggering(
              AfterWatermark.pastEndOfWindow().withEarlyFirings(AfterPane.elementCountAtLeast(1)))
          .withAllowedLateness(Duration.ZERO);
  private static final Window<Row> LATE = ON_TIME.withAllowedLateness(Duration.standardDays(1));
  private static final Window<Row> GLOBAL =
      Window.<Row>configure().triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(1)));
  private static final String SELF_JOIN =
      "select a.n, b.n from t a join t b on a.k = b.k and a.n < b.n";

  private static TimestampedValue<Row> createRow(String key, int number) {
    return TimestampedValue.of(
        Row.withSchema(SCHEMA).addValues(key, number).build(), Instant.EPOCH);
  }

  /** The rows (a, 1) and (a, 2) in separate bundles, with this watermark between them. */
  private static PCollection<Row> createStream(Window<Row> window, Instant watermark) {
    return Pipeline.create()
        .apply(
            TestStream.create(SCHEMA)
                .addElements(createRow("a", 1))
                .advanceWatermarkTo(watermark)
                .addElements(createRow("a", 2))
                .advanceWatermarkToInfinity())
        .apply(window);
  }

  /** The query may read {@code input} as t, and a bounded table as names. */
  private static PCollection<String> applyQuery(PCollection<Row> input, String query) {
    PCollection<Row> names =
        input
            .getPipeline()
            .apply("Names", Create.of(createRow("a", 9).getValue()).withRowSchema(SCHEMA));
    return PCollectionTuple.of("t", input)
        .and("names", names)
        .apply(Sql.query(query))
        .apply(MapElements.into(TypeDescriptors.strings()).via(row -> row.getValues().toString()));
  }

  private static void assertRows(PCollection<String> result, String... expected) {
    PAssert.that(result).inWindow(WINDOW).containsInAnyOrder(expected);
    result.getPipeline().run().waitUntilFinish();
  }

  private static void assertRefused(Window<Row> window, String query, String operation) {
    PCollection<Row> input = createStream(window, Instant.EPOCH);
    String message =
        assertThrows(RefusedException.class, () -> applyQuery(input, query), query).getMessage();
    assertThat(message, containsString(operation));
    assertThat(message, containsString("panes"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        SELF_JOIN + "|a join",
        "select * from t where n in (select n + 1 from t)|a subquery",
        "select * from t a where not exists (select 1 from t b where b.n > a.n)|a subquery",
        "select * from t where n > (select avg(n) from t)|a subquery",
        "select n from t except select n + 1 from t|EXCEPT",
        "select n from t intersect all select n + 1 from t|INTERSECT",
        "select sum(n) over (partition by k) from t|OVER",
        "select max(c) from (select count(*) as c from t group by k)|a second shuffle"
      })
  void matchesAcrossPanesAreRefusedInBothModes(String query, String operation) {
    for (Window<Row> window : List.of(EARLY, LATE, GLOBAL)) {
      assertRefused(window.discardingFiredPanes(), query, operation);
      assertRefused(window.accumulatingFiredPanes(), query, operation);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select distinct k from t|DISTINCT",
        "select count(distinct k) from t|DISTINCT",
        "select n from t union select n + 1 from t|UNION",
        "select k from t group by k having count(*) > 1|HAVING",
        "select k from t group by k having sum(n) > (select min(n) from names)|after GROUP BY",
        "select * from t order by n limit 1|LIMIT"
      })
  void whatNeedsAllRowsIsRefusedForDiscardingPanes(String query, String operation) {
    assertRefused(EARLY.discardingFiredPanes(), query, operation);
    assertRefused(LATE.discardingFiredPanes(), query, operation);
  }

  @Test
  void overIsRefusedInBothModes() {
    for (Window<Row> window :
        List.of(EARLY.discardingFiredPanes(), LATE.accumulatingFiredPanes())) {
      PCollection<Row> input = createStream(window, Instant.EPOCH);
      Over over = Over.partitionBy("k").sum("n", "total");
      assertThat(
          assertThrows(RefusedException.class, () -> input.apply(over)).getMessage(),
          containsString("panes"));
    }
  }

  @Test
  void aWindowThatFiresOnceJoinsRowsOfDifferentBundles() {
    Window<Row> lateFiringsWithNoLateness =
        ON_TIME
            .triggering(
                AfterWatermark.pastEndOfWindow().withLateFirings(AfterPane.elementCountAtLeast(1)))
            .withAllowedLateness(Duration.ZERO)
            .discardingFiredPanes();
    for (Window<Row> window : List.of(ON_TIME, lateFiringsWithNoLateness)) {
      assertRows(applyQuery(createStream(window, Instant.EPOCH), SELF_JOIN), "[1, 2]");
    }
  }

  @Test
  void aGroupByAggregatesEachPane() {
    String query = "select k, sum(t.n) from t join names using (k) group by k";
    assertRows(
        applyQuery(createStream(LATE.discardingFiredPanes(), WINDOW.end()), query),
        "[a, 1]",
        "[a, 2]");
    assertRows(
        applyQuery(
            createStream(LATE.accumulatingFiredPanes(), WINDOW.end()),
            query + " having count(*) > 1"),
        "[a, 3]");
  }

  @Test
  void aJoinToABoundedTableMatchesEachRowOnce() {
    String query = "select t.n, names.n from t join names using (k)";
    assertRows(
        applyQuery(createStream(EARLY.accumulatingFiredPanes(), Instant.EPOCH), query),
        "[1, 9]",
        "[2, 9]");
  }
}
