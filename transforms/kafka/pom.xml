<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.contrail</groupId>
    <artifactId>contrail-transforms</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>contrail-kafka</artifactId>
  <description>Kafka topics as a source.</description>

  <dependencies>
    <dependency>
      <groupId>dev.contrail</groupId>
      <artifactId>contrail-core</artifactId>
    </dependency>
    <!-- With 4.x, KafkaIO reads nothing and says nothing. -->
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <!-- A pipeline that uses KafkaIO has it already. -->
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-sdks-java-io-kafka</artifactId>
      <version>${beam.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
