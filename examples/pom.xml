<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <!-- The parent gives plugin versions, the checks and JUnit. A project of your own needs none. -->
  <parent>
    <groupId>dev.contrail</groupId>
    <artifactId>contrail</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>contrail-examples</artifactId>
  <description>Pipelines that embed contrail, using nothing but its core artifact and a runner.</description>

  <dependencies>
    <dependency>
      <groupId>dev.contrail</groupId>
      <artifactId>contrail-core</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-runners-direct-java</artifactId>
      <version>2.77.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
