/** Kafka topics as the source of a stream, and the parsers after a plain {@code KafkaIO.read()}. */
@NullMarked
package dev.contrail.kafka;

import org.jspecify.annotations.NullMarked;
