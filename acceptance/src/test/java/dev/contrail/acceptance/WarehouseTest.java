package dev.contrail.acceptance;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables and views that last from one run to the next. */
class WarehouseTest {
  private static final String FLIGHTS =
      "--flights=" + Run.ROOT.resolve("testdata/flights/challenge.csv");

  @TempDir Path scratch;

  private Run sql(String script, String... flags) {
    return Run.sql(
        script,
        Stream.concat(Stream.of("--warehouse=" + scratch.resolve("house")), Stream.of(flags))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void aSavedTableHasItsRowsAndTypesInTheNextRun(String format) {
    sql(
            "create database Study; use study; create table Copy stored as "
                + format
                + " as select * from flights; create view late as select * from copy where is_delayed(dep_delay)",
            FLIGHTS)
        .succeeded();
    assertThat(
        sql("select * from study.copy; describe STUDY.COPY").out(),
        is(Run.sql("select * from flights; describe flights", FLIGHTS).succeeded().out()));
    assertThat(
        sql("select count(*) from study.late").lines(),
        is(Run.sql("select count(*) from flights where dep_delay > 15", FLIGHTS).lines()));
    assertThat(
        sql("show databases; show tables; use study; show tables").lines(),
        contains("name", "default", "study", "name,kind", "name,kind", "copy,table", "late,view"));
    assertThat(
        List.of(scratch.resolve("house/study/copy").toFile().list()),
        hasItem(endsWith("." + format)));
  }

  @Test
  void insertAppendsOrReplacesAndMayReadItsOwnTable() {
    sql("create table t (k varchar, n bigint); insert into t values ('a', 1); insert into t (n) select n + 1 from t")
        .succeeded();
    assertThat(sql("select * from t order by n").lines(), contains("k,n", "a,1", ",2"));
    assertThat(
        sql("insert overwrite table t select k, n * 10 from t where n > 1; select * from t")
            .lines(),
        contains("k,n", ",20"));
    assertThat(
        sql("insert overwrite t select * from t where false; insert into t select * from t; select * from t")
            .lines(),
        contains("k,n"));
    sql("insert into t select 1").refused("takes [k, n]");
  }

  @Test
  void aNameIsTakenOnlyAsTheStatementSays() {
    sql("create table t as select 1 as n; create view v as select n from t").succeeded();
    sql("create table T as select 2 as n").refused("already exists");
    sql("create or replace view t as select 2 as n").refused("already exists");
    sql("create table flights as select * from flights", FLIGHTS).refused("would hide");
    sql("create table \"../t\" as select 1").refused("letters, digits and underscores");
    sql("drop table v").refused("needs DROP VIEW");
    assertThat(
        sql("create table if not exists t as select 3 as n; select * from v").lines(),
        contains("n", "1"));
    assertThat(
        sql("create or replace table t as select n + 3 as n from t; select * from v").lines(),
        contains("n", "4"));
    sql("drop table t; drop table if exists t; select * from v")
        .refused("in the view v", "there is no table t");
  }

  @Test
  void droppingLeavesOnlyWhatIsNotTheWarehouses() throws IOException {
    sql("create database d; create table d.t as select 1 as n; create view d.v as select * from t")
        .succeeded();
    Path notes = Files.writeString(scratch.resolve("house/d/t/notes.csv"), "n\n5\n");
    sql("select * from d.t").refused("damaged", "notes.csv");
    sql("drop database d").refused("[t, v]", "CASCADE");
    assertThat(sql("drop database d cascade; show databases").lines(), contains("name", "default"));
    try (Stream<Path> files = Files.walk(scratch)) {
      assertThat(
          files.filter(Files::isRegularFile).toList(),
          containsInAnyOrder(notes, scratch.resolve("house/_warehouse")));
    }
  }

  @Test
  void aStatementThatFailsOrIsKilledLeavesWhatWasThere() throws Exception {
    sql("create table t as select 1 as n", FLIGHTS).succeeded();
    sql("insert overwrite t select cast(carrier as int) from flights", FLIGHTS).refused("TRY_CAST");
    String endless =
        "select cast(a.dep_delay as int) as n from flights a, flights b, flights c, flights d";
    for (String table : List.of("t", "fresh")) {
      Process run =
          Shell.start(
              scratch.resolve("log"),
              Checkout.launcher(),
              "sql",
              "--warehouse=house",
              FLIGHTS,
              "--query=create or replace table " + table + " as " + endless);
      try {
        await()
            .atMost(Duration.ofMinutes(3))
            .failFast(() -> assertThat(Files.readString(scratch.resolve("log")), run.isAlive()))
            .ignoreExceptions()
            .until(() -> hasPart(table));
      } finally {
        Shell.kill(run);
      }
    }
    assertThat(
        sql("show tables; select * from t; create table fresh as select 2 as n; select * from fresh")
            .lines(),
        contains("name,kind", "t,table", "n", "1", "n", "2"));
  }

  private boolean hasPart(String table) throws IOException {
    try (Stream<Path> files = Files.walk(scratch.resolve("house/default/" + table))) {
      return files.anyMatch(file -> file.toString().endsWith(".tmp"));
    }
  }

  @Test
  void anotherVersionOrAnotherFolderIsRefused() throws IOException {
    Files.writeString(Files.createDirectory(scratch.resolve("house")).resolve("thesis.txt"), "");
    sql("show tables").refused("not a warehouse");
    Files.writeString(scratch.resolve("house/_warehouse"), "contrail warehouse 3\n");
    sql("show tables").refused("contrail warehouse 3", "newer");
  }

  /**
   * Users' warehouses must open in every later version. Never make this one anew: add a migration.
   */
  @Test
  void aWarehouseOfVersion1OpensWhole() {
    assertThat(
        Run.sql(
                "select * from both_formats order by n",
                "--warehouse=" + Run.ROOT.resolve("acceptance/src/test/resources/warehouse-1"))
            .lines(),
        contains(
            "n,name,day,at,price",
            "1,é,2019-03-04,2019-03-04T10:00:00.123456Z,1.50",
            "2,,,,",
            "3,c,2020-02-29,1970-01-01T00:00:00Z,-0.25"));
  }
}
