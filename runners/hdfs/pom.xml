<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.contrail</groupId>
    <artifactId>contrail-runners</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>contrail-hdfs</artifactId>
  <description>Beam's Hadoop file system, which is added to a runner's class path for hdfs:// paths.</description>

  <dependencies>
    <dependency>
      <groupId>dev.contrail</groupId>
      <artifactId>contrail-pipelines</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-sdks-java-io-hadoop-file-system</artifactId>
      <version>${beam.version}</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>engine</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
