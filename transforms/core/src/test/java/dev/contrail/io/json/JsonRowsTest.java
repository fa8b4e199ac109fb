package dev.contrail.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.FileContext;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.Mapping;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Ending;
import dev.contrail.io.values.Conventions;
import dev.contrail.sensors.Reading;
import dev.contrail.sensors.ReadingIO;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Damaged JSON Lines, against a tree parser that is given one line at a time. */
class JsonRowsTest {
  private static final ObjectMapper ORACLE =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);
  private static final String NOISE = "{}[]\",:\\\n\r 0.-e\u00E9";
  private static final List<String> LINES =
      List.of(
          "{\"event_time\":1424696633908,\"user\":\"a\",\"x\":-0.25}\n",
          "{\"x\":1.500,\"list\":[1,{}],\"event_time\":1424696633909}\r\n",
          " {\"user\":\"\\u00e9\\\"\", \"event_time\":1424696633910, \"x\":3e-2}\r");

  @Test
  void everyLineIsReadOrRejectedByItself() throws IOException {
    Layout<Reading> layout = ReadingIO.read().follow().layout();
    for (int seed = 0; seed < 1_500; seed++) {
      Random random = new Random(seed);
      StringBuilder text = new StringBuilder();
      random.ints(12, 0, LINES.size()).forEach(line -> text.append(LINES.get(line)));
      for (int damage = random.nextInt(6); damage > 0; damage--) {
        int at = random.nextInt(text.length());
        int noise = random.nextInt(NOISE.length());
        text.replace(at, at + random.nextInt(3), NOISE.substring(noise, noise + 1));
      }
      List<String> lines = text.toString().lines().toList();
      List<Long> seen = new ArrayList<>();
      RowSink sink =
          new RowSink() {
            @Override
            public void accept(long line, CleanRow row) {
              seen.add(line);
              JsonNode object = requireNonNull(parse(lines.get((int) line - 1)), text.toString());
              Reading reading = layout.build(row);
              if (!object.path("user").asText().trim().isEmpty()) {
                assertThat(reading.user(), is(object.get("user").asText().trim()));
              }
              if (object.path("x").isNumber() && Math.abs(object.get("x").asDouble()) < 1e100) {
                assertThat(reading.x(), is(object.get("x").asDouble() + 0.0));
              }
            }

            @Override
            public void reject(long line, String reason, String rejected) {
              seen.add(line);
              assertThat(rejected, is(lines.get((int) line - 1)));
              JsonNode object = parse(rejected);
              assertThat(
                  rejected,
                  object == null || !object.path("event_time").asText().matches("1\\d{12}"));
            }
          };
      // The window starts small, and so slides.
      new JsonRows(layout, Mapping.NONE, FileContext.HEADER_ONLY, Conventions.US, sink)
          .read(new ByteArrayInputStream(text.toString().getBytes(UTF_8)), 0, Ending.FINAL);
      assertThat(
          seen,
          is(
              LongStream.rangeClosed(1, lines.size())
                  .filter(line -> !lines.get((int) line - 1).isBlank())
                  .boxed()
                  .toList()));
    }
  }

  private static JsonNode parse(String line) {
    try {
      JsonNode value = ORACLE.readTree(line);
      return value.isObject() ? value : null;
    } catch (IOException _) {
      return null;
    }
  }
}
