package dev.contrail.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.contrail.stream.feed.MessageLog;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** The committed messages of a topic. It joins no group, and leaves nothing on the broker. */
final class KafkaLog implements MessageLog {
  private static final long serialVersionUID = 1;

  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration POLL = Duration.ofMillis(50);

  private final String brokers;
  private final String topic;
  private transient @Nullable KafkaConsumer<byte[], byte[]> consumer;
  private transient @Nullable Admin admin;

  KafkaLog(String brokers, String topic) {
    this.brokers = brokers;
    this.topic = topic;
  }

  @Override
  public List<Range> ranges() throws IOException {
    try {
      List<TopicPartition> partitions =
          consumer().partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList();
      Map<TopicPartition, Long> ends = consumer().endOffsets(partitions);
      List<Range> ranges = new ArrayList<>();
      consumer()
          .beginningOffsets(partitions)
          .forEach((partition, first) ->
              ranges.add(
                  new Range(
                      partition.toString(),
                      first,
                      Math.max(first, requireNonNull(ends.get(partition))))));
      return ranges;
    } catch (KafkaException e) {
      throw failure(e);
    }
  }

  @Override
  public String fetchId() throws IOException {
    try {
      return requireNonNull(
              getAdmin().describeTopics(List.of(topic)).allTopicNames().get().get(topic))
          .topicId()
          .toString();
    } catch (KafkaException e) {
      throw failure(e);
    } catch (ExecutionException e) {
      throw failure(e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while fetching the id of topic " + topic);
    }
  }

  private Admin getAdmin() {
    if (admin == null) {
      int timeoutMillis = (int) TIMEOUT.toMillis();
      admin =
          Admin.create(
              Map.of(
                  AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, brokers,
                  AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, timeoutMillis,
                  AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, timeoutMillis,
                  AdminClientConfig.ENABLE_METRICS_PUSH_CONFIG, false));
    }
    return admin;
  }

  @Override
  public void read(Range range, ObjLongConsumer<byte[]> action) throws IOException {
    TopicPartition partition =
        new TopicPartition(
            topic, Integer.parseInt(range.partition().substring(topic.length() + 1)));
    try {
      KafkaConsumer<byte[], byte[]> source = consumer();
      source.assign(List.of(partition));
      source.seek(partition, range.from());
      long deadline = System.nanoTime() + TIMEOUT.toNanos();
      // The position, unlike the messages, also passes aborted and compacted offsets.
      for (long position = range.from(); position < range.to(); ) {
        for (ConsumerRecord<byte[], byte[]> message : source.poll(POLL).records(partition)) {
          if (message.offset() < range.to()) {
            action.accept(requireNonNullElse(message.value(), new byte[0]), message.offset());
          }
        }
        if (source.position(partition) > position) {
          position = source.position(partition);
          deadline = System.nanoTime() + TIMEOUT.toNanos();
        } else if (System.nanoTime() - deadline > 0) {
          throw new TimeoutException();
        }
      }
    } catch (KafkaException e) {
      throw failure(e);
    }
  }

  private KafkaConsumer<byte[], byte[]> consumer() {
    if (consumer == null) {
      Map<String, Object> config = new HashMap<>();
      config.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, brokers);
      config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
      config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
      // An offset that is gone must fail, and not be skipped.
      config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
      config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
      config.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
      // A fetch past the end of one range holds up the first of the next.
      config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
      config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5_000);
      config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
      consumer =
          new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }
    return consumer;
  }

  private IOException failure(KafkaException e) {
    close();
    String cause =
        e instanceof TimeoutException
            ? "no answer in " + TIMEOUT.toSeconds() + " seconds"
            : requireNonNullElse(e.getCause(), e).getMessage();
    return new IOException("cannot read " + topic + " from Kafka at " + brokers + ": " + cause);
  }

  /** Drops the connection. The next call makes a new one. */
  @Override
  public void close() {
    if (consumer != null) {
      consumer.close(Duration.ZERO);
      consumer = null;
    }
    if (admin != null) {
      admin.close(Duration.ZERO);
      admin = null;
    }
  }
}
