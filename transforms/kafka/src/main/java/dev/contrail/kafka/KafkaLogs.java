package dev.contrail.kafka;

import dev.contrail.RefusedException;
import dev.contrail.stream.feed.MessageLog;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens {@code kafka://HOST:PORT/TOPIC}, which may list several brokers. */
public final class KafkaLogs implements MessageLog.Provider {
  private static final Pattern ADDRESS =
      Pattern.compile("kafka://([^/,\\s]+:\\d{1,5}(?:,[^/,\\s]+:\\d{1,5})*)/([-\\w.]+)");

  @Override
  public String scheme() {
    return "kafka";
  }

  @Override
  public MessageLog open(String address) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw new RefusedException("expected kafka://HOST:PORT/TOPIC, but found " + address);
    }
    return new KafkaLog(parts.group(1), parts.group(2));
  }
}
