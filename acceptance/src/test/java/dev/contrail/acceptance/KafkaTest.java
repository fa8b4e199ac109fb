package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;

import dev.contrail.benchmarks.KafkaBroker;
import dev.contrail.benchmarks.SensorGenerator;
import dev.contrail.io.Parsed;
import dev.contrail.kafka.KafkaMessages;
import dev.contrail.sensors.Reading;
import dev.contrail.sensors.ReadingIO;
import dev.contrail.sensors.ReadingStats;
import dev.contrail.sensors.ReadingSummary;
import dev.contrail.sensors.ReadingWindows;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams from a real broker. */
class KafkaTest {
  private static final List<String> LINES = SensorGenerator.lines(3, 30_000);

  /** Schema id 123, whose last byte is an opening brace. */
  private static final String SCHEMA_PREFIX = "\0\0\0\0{";

  @TempDir static Path home;
  private static KafkaBroker broker;

  @TempDir Path scratch;

  @BeforeAll
  static void start() throws Exception {
    broker = new KafkaBroker(home);
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @ParameterizedTest
  @FieldSource("dev.contrail.acceptance.Runners#ALL")
  void goesOnPastBadMessagesAndAnIdlePartition(String runner) throws Exception {
    String topic = broker.create(runner, 3);
    send(runner, 0, LINES.subList(5_000, 30_000));
    try (Live live = new Live(scratch, "sensors", "--readings=" + topic, "--runner=" + runner)) {
      live.awaitRows(25_000);
      send(runner, 1, Arrays.asList("{\"x\":", null, "{\"x\":1}"));
      send(
          runner,
          1,
          LINES.subList(0, 5_000).stream().map(line -> line.replace(",", ",\n")).toList());
      live.awaitRows(30_003);
      Run run = live.interrupt();
      SensorOracle.assertGives(SensorOracle.tables(scratch, LINES), run);
      assertThat(
          run.rows("rejected", "file", "line"),
          contains(runner + "-1|0", runner + "-1|1", runner + "-1|2"));
    }
  }

  @Test
  void anIdlePartitionDoesNotHoldTheWatermark() throws Exception {
    String topic = broker.create("idle", 2);
    send("idle", 0, List.of(SensorOracle.reading("d", "a", 0), SensorOracle.reading("d", "a", 40)));
    Run run =
        Run.sensors(scratch, topic, "--streaming", "--stopAfterIdle=0", "--watermarkDelay=30m");
    assertThat(run.rows("closed/tumbling", "window_start"), contains("2015-02-23T00:00:00.000Z"));
    assertThat(run.rows("tumbling", "window_start"), contains("2015-02-23T00:40:00.000Z"));
  }

  @Test
  void flinkOutlivesItsOwnDeathAndTheBrokers() throws Exception {
    Object[] call = {
      "sensors",
      "--readings=" + broker.create("faults", 1),
      "--runner=FlinkRunner",
      "--checkpointDir=state"
    };
    send("faults", 0, LINES.subList(0, 10_000));
    try (Live killed = new Live(scratch, call)) {
      killed.awaitRows(10_000);
      send("faults", 0, LINES.subList(10_000, 20_000));
    }
    forget("faults", 10_000);
    try (Live live = new Live(scratch, call)) {
      live.awaitRows(20_000);
      broker.close();
      try {
        live.awaitTold("trying again");
      } finally {
        broker.restart();
      }
      send("faults", 0, LINES.subList(20_000, 30_000));
      live.awaitRows(30_000);
      SensorOracle.assertGives(SensorOracle.tables(scratch, LINES), live.interrupt());
    }
  }

  @Test
  void aRestartThatNeedsLostOffsetsIsRefusedAndTheTablesStay() throws Exception {
    Path out = scratch.resolve("out");
    List<String> call =
        List.of(
            "sensors",
            "--streaming",
            "--stopAfterIdle=0",
            "--readings=" + broker.create("lost", 1),
            "--output=" + out);
    send("lost", 0, LINES.subList(0, 10));
    forget("lost", 2);
    Run first = Run.of(call, out).succeeded();
    assertThat(Run.of(call, out).rows("total", "events"), contains("8"));
    forget("lost", 3);
    Run.of(call, out).refused("needs lost-0 from offset 2", "from 3 up to 10");
    assertThat(first.rows("total", "events"), contains("8"));
    assertThat(
        Run.of(Stream.concat(call.stream(), Stream.of("--mode=overwrite")).toList(), out)
            .rows("total", "events"),
        contains("7"));
  }

  @Test
  void aTopicThatWasDeletedAndCreatedAgainIsRefused() throws Exception {
    StreamDirectory directory = new StreamDirectory(scratch);
    List<String> command = List.of("sensors", "--readings=" + broker.create("recreated", 1));
    send("recreated", 0, LINES.subList(0, 5));
    directory.runCommand(command, directory.getCheckpointFlag()).succeeded();
    recreateTopic("recreated");
    send("recreated", 0, LINES.subList(5, 20));
    directory
        .runCommand(command, directory.getCheckpointFlag())
        .refused("deleted and created again");
    directory.runCommand(command).refused("deleted and created again", "--mode=overwrite");
    assertThat(directory.getSnapshot().rows("total", "events"), contains("5"));
    assertThat(
        directory.runCommand(command, "--mode=overwrite").rows("total", "events"), contains("15"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void lostMessagesOfANewOrEmptyPartitionAreRefused(int initialPartitions) throws Exception {
    String topic = "growing" + initialPartitions;
    StreamDirectory directory = new StreamDirectory(scratch);
    List<String> command =
        List.of(
            "sensors",
            "--readings=" + broker.create(topic, initialPartitions),
            directory.getCheckpointFlag());
    send(topic, 0, LINES.subList(0, 5));
    directory.runCommand(command).succeeded();
    try (Admin admin = broker.admin()) {
      admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(3))).all().get();
      send(topic, 1, LINES.subList(5, 10));
      admin
          .deleteRecords(Map.of(new TopicPartition(topic, 1), RecordsToDelete.beforeOffset(2)))
          .all()
          .get();
    }
    directory.runCommand(command).refused("needs " + topic + "-1 from offset 0");
  }

  @Test
  void aCheckpointWithoutATopicIdIsResumedAndGainsOne() throws Exception {
    String address = broker.create("upgrade", 2);
    StreamDirectory directory = Format1Fixture.extract("kafka", scratch, broker.address());
    // The fixture has read 10 messages of partition 0.
    send("upgrade", 0, StreamDirectory.formatReadings(0, 15).lines().toList());
    forget("upgrade", 10);
    send("upgrade", 1, StreamDirectory.formatReadings(15, 20).lines().toList());
    List<String> command =
        List.of("sensors", "--readings=" + address, directory.getCheckpointFlag());
    directory.assertTables(directory.runCommand(command), StreamDirectory.formatReadings(0, 20));
    recreateTopic("upgrade");
    directory.runCommand(command).refused("deleted and created again");
  }

  @Test
  void jsonIsReadBehindTheSchemaRegistryPrefixAndOtherBodiesAreNamed() throws Exception {
    StreamDirectory directory = new StreamDirectory(scratch);
    List<String> command = List.of("sensors", "--readings=" + broker.create("registry", 1));
    String readings = StreamDirectory.formatReadings(0, 2);
    send("registry", 0, readings.lines().map(line -> SCHEMA_PREFIX + line).toList());
    String avro = SCHEMA_PREFIX + "\2d\6sit";
    send("registry", 0, List.of(avro, avro));
    Run run = directory.runCommand(command);
    directory.assertTables(run, readings);
    assertThat(run.rows("rejected", "reason"), everyItem(containsString("schema id 123")));

    send("registry", 0, List.of(avro));
    StreamDirectory.assertIncomplete(
        directory.runCommand(command), "over half of the messages", "Avro and Protobuf");
  }

  @Test
  void messagesThatDisproveTheDateOrderAreReported() throws Exception {
    List<String> command = List.of("flights", "--flights=" + broker.create("dates", 1));
    String flight = "{\"FL_DATE\":\"%s/04/2019\",\"OP_CARRIER\":\"AA\",\"DEP_DELAY\":20}";
    send("dates", 0, Stream.of("02", "03", "27").map(flight::formatted).toList());
    StreamDirectory.assertIncomplete(
        new StreamDirectory(scratch).runCommand(command), "--dateOrder=DAY_FIRST");
  }

  @Test
  void flightsOfAnAbortedTransactionDoNotCount() throws Exception {
    String topic = broker.create("flights", 1);
    String flight = "{\"FL_DATE\":\"2019-03-04\",\"OP_CARRIER\":\"%s\",\"DEP_DELAY\":20}";
    try (KafkaProducer<String, String> producer =
        broker.producer(Map.of("transactional.id", "test"))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>("flights", flight.formatted("XX"))).get();
      producer.abortTransaction();
    }
    send(
        "flights",
        0,
        List.of(
            flight.formatted("AA"),
            "{\"ITIN_FARE\":1,\"ORIGIN\":\"DEN\"}",
            "{\"OP_CARRIER\":\"AA\"}"));
    try (Live live = new Live(scratch, "flights", "--flights=" + topic)) {
      live.awaitRows(3);
      Run run = live.interrupt();
      assertThat(run.rows("by_carrier", "carrier", "flights", "delayed"), contains("AA|2|1"));
      assertThat(run.rows("rejected", "reason"), contains(containsString("looks like tickets")));
    }
  }

  @Test
  void aWrongAddressIsNamed() throws Exception {
    String topic = broker.create("there", 1);
    Run.sensors(scratch, topic).refused("needs --streaming");
    Run.sensors(scratch, topic + "-not", "--streaming").refused("there is no topic");
    Run.sensors(scratch, "kafka://nowhere", "--streaming").refused("kafka://HOST:PORT/TOPIC");
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Run run =
          Run.sensors(scratch, "kafka://127.0.0.1:" + silent.getLocalPort() + "/t", "--streaming");
      assertThat(run.exit(), is(1));
      assertThat(run.err(), containsString("cannot read t from Kafka at 127.0.0.1:"));
    }
  }

  @Test
  void theParsersFollowAPlainKafkaIo() throws Exception {
    broker.create("embedded", 1);
    send(
        "embedded",
        0,
        List.of(
            SensorOracle.reading("d", "a", 1),
            "oops",
            SCHEMA_PREFIX + SensorOracle.reading("e", "a", 2)));
    Pipeline pipeline = Pipeline.create();
    Parsed<Reading> parsed =
        pipeline
            .apply(
                KafkaIO.readBytes()
                    .withBootstrapServers(broker.address())
                    .withTopic("embedded")
                    .withConsumerConfigUpdates(Map.of("auto.offset.reset", "earliest"))
                    .withMaxNumRecords(3))
            .apply(KafkaMessages.parsedBy(ReadingIO.parseJson()));
    PAssert.that(
            parsed
                .records()
                .apply(ReadingWindows.tumbling(Duration.ofMinutes(10)))
                .apply(ReadingStats.total()))
        .containsInAnyOrder(new ReadingSummary(2, 2L, 1L, 5.0, 0.0, 5.0));
    PAssert.that(
            parsed
                .rejected()
                .apply(
                    MapElements.into(TypeDescriptors.strings())
                        .via(row -> row.file() + "|" + row.line() + "|" + row.text())))
        .containsInAnyOrder("embedded-0|1|oops");
    assertThat(pipeline.run().waitUntilFinish(), is(PipelineResult.State.DONE));
  }

  private static void send(String topic, int partition, List<String> messages) throws Exception {
    try (KafkaProducer<String, String> producer = broker.producer(Map.of())) {
      for (Future<?> sent :
          messages.stream()
              .map(text -> producer.send(new ProducerRecord<>(topic, partition, null, text)))
              .toList()) {
        sent.get();
      }
    }
  }

  private static void recreateTopic(String topic) throws Exception {
    try (Admin admin = broker.admin()) {
      admin.deleteTopics(List.of(topic)).all().get();
    }
    broker.create(topic, 1);
  }

  private static void forget(String topic, long before) throws Exception {
    try (Admin admin = broker.admin()) {
      admin
          .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(before)))
          .all()
          .get();
    }
  }
}
