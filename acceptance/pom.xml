<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.contrail</groupId>
    <artifactId>contrail</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>contrail-acceptance</artifactId>
  <description>Tests of the commands through their entry point, with DuckDB as the oracle.</description>

  <dependencies>
    <dependency>
      <groupId>dev.contrail</groupId>
      <artifactId>contrail-pipelines</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.contrail</groupId>
      <artifactId>contrail-benchmarks</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
