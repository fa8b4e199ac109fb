package dev.contrail.acceptance;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code sql} prints, reads and refuses. */
class SqlCommandTest {
  private static final String FLIGHTS =
      "--flights=" + Run.ROOT.resolve("testdata/flights/challenge.csv");

  @TempDir Path scratch;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(scratch.resolve(name), text);
  }

  @Test
  void aPipeGetsExactCsvUnderTheNamesOfTheQuery() {
    assertThat(
        Run.sql(
                "select count(*), 1 / 3 as third, '=1+1' as \"a,b\", '' as e, null as e from flights; select 2 + 2",
                FLIGHTS)
            .lines(),
        contains(
            "count(*),third,\"a,b\",e,e_1", "400,0.3333333333333333,'=1+1,\"\",", "2 + 2", "4"));
  }

  @Test
  void theThresholdOfIsDelayedIsAFlag() {
    assertThat(
        Run.sql(
                "select is_delayed(30) a, is_delayed(31) b, is_delayed(null) c",
                "--delayThreshold=30")
            .lines(),
        contains("a,b,c", "false,true,"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "select carier from flights|line 1, column 8: there is no column carier; did you mean carrier?",
        "select f.orign from flights f|there is no column orign; did you mean origin?",
        "select * from fligths|column 15: there is no table fligths; did you mean flights?",
        "select * from tickets|give --tickets=INPUT",
        "select uper(carrier) from flights|did you mean upper?",
        "selec 1|column 1: selec is not expected here; did you mean select?",
        "select * form flights|did you mean from?",
        "select carrier, from flights|column 17: from is not expected here",
        "select (1|ends too early",
        "select 'a|this quote is not closed",
        "select upper(dep_delay) from flights|upper takes (text), but was given (double)",
        "select carrier, count(*) from flights|is not being grouped",
        "select cast(carrier as integer) from flights|is not a value of the type integer; TRY_CAST",
        "select 9223372036854775807 + 1|too large for a BIGINT",
        "select sum(9223372036854775807) from flights|too large for a BIGINT",
        "select (select carrier from flights)|has 400 rows",
        "select * from flights join flights g using (gate)|the join column gate does not exist on the left side",
        "select 1 from flights cross join flights g join flights h using (origin)|origin is ambiguous on the left side",
        "select * from flights natural join (select 1 as n)|no column name in common",
        "select * from flights anti join flights g on true|ANTI JOIN is not supported",
        "with recursive r(n) as (select 1) select * from r|WITH RECURSIVE is not supported",
        "select * from unnest(array[1])|UNNEST is not supported",
        "select string_agg(carrier, ',') from flights|string_agg is not supported",
        "select median(dep_delay) over (order by flight_date) from flights|median is not supported over a frame",
        "select session_end(flight_date, interval '1' day) from flights|grouped by that window",
        "select count(*) from flights group by hop(flight_date, interval '1' second, interval '9' day)|at most 100000",
        "select count(*) from flights group by tumble(flight_date, interval '0' day)|above 0",
        "select lead(carrier) from flights|lead needs OVER",
        "select date '2019-13-01'|column 8: '2019-13-01' is not a value of the type date",
        "select interval '10 minutes'|INTERVAL '10' MINUTE",
        "select 1; delete from flights|column 11: DELETE is not supported",
        "create table t as select 1|needs --warehouse",
        "insert into flights select * from flights|flights is an input",
        "create temp view v as select 1 a; create or replace temp view v as select a from v|made of itself"
      })
  void aMistakeIsNamed(String query, String message) {
    Run.sql(query, FLIGHTS).refused(message);
  }

  @Test
  void aMistakeInAFileShowsItsLine() throws IOException {
    Path script =
        file(
            "q.sql",
            "\uFEFF-- a comment\r\ncreate temp view v as select * from flights;\r\nselect carrier,\r\n\tdep_dely from v;\r\n");
    Run.of("sql", "--queryFile=" + script, FLIGHTS)
        .refused("line 4, column 2", "did you mean dep_delay?", "   dep_dely from v;\n   ^");
  }

  @Test
  void aQueryThatIsNestedTooDeeplyIsRefused() {
    Run.sql("select " + "(".repeat(50_000) + "1" + ")".repeat(50_000)).refused("nested too deeply");
  }

  @Test
  void theRowsDoNotDependOnTheColumnsThatAreRead() throws IOException {
    String flights =
        "--flights="
            + file(
                "f.csv",
                "date,origin,carrier,dep_delay\n2019-03-04,DEN,AA,1\n,,UA,\n2019-03-05,DEN,AA,2\n2019-03-06,DEN,AA,\n,,Total,3\n");
    Run run =
        Run.sql(
            "select count(*) as n from flights; select sum(dep_delay) as n from flights", flights);
    assertThat(run.lines(), contains("n", "4", "n", "3"));
    assertThat(run.err(), containsString("5 read: 4 kept, 1 rejected"));
  }

  @Test
  void aColumnThatIsNotReadStillShowsTheDecimalMark() throws IOException {
    String flights =
        "--flights=" + file("f.csv", "date;origin;distance;dep_delay\n2019-03-04;DEN;1.448;2,5\n");
    assertThat(
        Run.sql("select distance from flights", flights).lines(), contains("distance", "1448"));
  }

  @Test
  void aValueOfARangeThatBeganInsideAQuoteRefusesNothing() throws IOException {
    String row = "2019-03-04,DEN,12,5,\"a\n2019-03-04,DEN,x,5,b\n2019-03-04,DEN,x,5,c\"\n";
    String flights =
        "--flights=" + file("f.csv", "date,origin,flight,dep_delay,note\n" + row.repeat(50));
    assertThat(
        Run.sql(
                "select sum(cast(flight_number as int)) as n from flights",
                flights,
                "--splitSize=150")
            .lines(),
        contains("n", "600"));
  }

  @Test
  void anyTablePromisesEveryRow() throws IOException {
    String table = "--table=t=" + file("t.csv", "name,seats\na,1\nb\nc,3\n");
    Run.sql("select sum(seats) from t", table)
        .refused("t.csv, line 3: too few fields", "--rejected");
    Path rejected = scratch.resolve("rejected.csv");
    assertThat(
        Run.sql(
                "select sum(seats) n from t; select count(*) n from t",
                table,
                "--rejected=" + rejected)
            .lines(),
        contains("n", "4", "n", "2"));
    assertThat(
        Files.readAllLines(rejected),
        contains(is("file,line,reason,text"), containsString(",3,too few")));
  }

  @Test
  void columnsThatDifferOnlyInTheirCaseStayApart() throws IOException {
    assertThat(
        Run.sql("select *, a_1 + 1 as b from t", "--table=t=" + file("t.csv", "a,A\n1,2\n"))
            .lines(),
        contains("a,A_1,b", "1,2,3"));
  }

  @Test
  void aLongListIsNoDeepQuery() {
    assertThat(
        Run.sql(
                "select count(*) as n from flights where distance in "
                    + IntStream.range(0, 10_000)
                        .mapToObj(String::valueOf)
                        .collect(joining(",", "(", ")")),
                FLIGHTS)
            .lines(),
        is(Run.sql("select count(distance) as n from flights", FLIGHTS).lines()));
  }

  @Test
  void whatIsNestedIsCopiedAndItsPartsCanBeNamed() throws Exception {
    Path nested = scratch.resolve("n.parquet");
    Oracle.rows(
        "copy (select i as id, [i, 7] as l, if(i = 1, null, {'a': i, 'b': 'x'}) as s, map {'k': i} as m from range(3) t(i)) to '"
            + nested
            + "'");
    Path copy = scratch.resolve("copy.parquet");
    Run.sql(
            "select *, l[2] as second, l[-2] as second_last, n.s.a as a from n order by id",
            "--table=n=" + nested,
            "--output=" + copy)
        .succeeded();
    Oracle.assertSameRows(
        "select *, l[2], l[-2], s.a from '" + nested + "'", "from '" + copy + "'");
  }

  @Test
  void outputFollowsItsModeAndIsNeverAnInput() throws IOException {
    String output = "--output=" + scratch.resolve("out.csv");
    Run.sql("select 1 as n", output).succeeded();
    Run.sql("select 2 as n", output).refused("already exists");
    Run.sql("select 3 as n", output, "--mode=ignore").succeeded();
    Run.sql("select 4 as n", output, "--mode=append").succeeded();
    Run.sql(
            "select 1 / 0 + cast(carrier as int) as n, cast(carrier as int) from flights",
            FLIGHTS,
            output,
            "--mode=overwrite")
        .refused("TRY_CAST");
    Run.sql("select * from t", "--table=t=" + scratch, output, "--mode=overwrite")
        .refused("part of an input");
    assertThat(Files.readString(scratch.resolve("out.csv")), is("n\n1\n4\n"));
    assertThat(List.of(scratch.toFile().list()), contains("out.csv"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "N1,007,2019-03-04,1.5\nN2,,2020-01-01,NA\n",
        "Built;TAIL;rate;SEATS\n2019-03-04;N1;1,5;7\n2020-01-01;N2;;\n",
        "reg,capacity,since,share\nN1,7.0,2019-03-04,1.50\nN2,NA,2020-01-01,\n"
      })
  void anExternalTableIsReadByNameOrByPosition(String text) throws IOException {
    String declare =
        "create external table p (tail varchar, seats integer, built date, rate double) type text location '"
            + file("p.csv", text)
            + "';";
    assertThat(
        Run.sql(declare + "select * from p").lines(),
        contains("tail,seats,built,rate", "N1,7,2019-03-04,1.5", "N2,,2020-01-01,"));
  }

  @Test
  void anExternalTableNamesTheLineOfAValueThatDoesNotFit() throws IOException {
    String declare =
        "create external table p (tail varchar, seats integer) location '"
            + file("p.csv", "N1,1\nN2,2.5\nN3,3\n")
            + "' tblproperties '{\"format\": \"csv\"}';";
    Run.sql(declare + "select * from p")
        .refused("p.csv, line 2: in seats, '2.5' is not a value of the type integer");
    Run.sql(declare.replace("integer", "integer, more date") + "select * from p").refused("has 2");
  }

  @Test
  void notNullHoldsForReadingAndWriting() throws IOException {
    String declare =
        "create external table p (tail varchar, seats int not null) location '"
            + file("p.csv", "N1,1\nN2,\n")
            + "';";
    Run.sql(declare + "select seats from p").refused("seats is NOT NULL");
    Run.sql(declare + "insert into p (tail) values ('N3')").refused("seats is NOT NULL");
  }

  @Test
  void aColumnThatNoFileHasIsMentioned() {
    assertThat(
        Run.sql("select max(taxi_in) from flights", FLIGHTS).succeeded().err(),
        containsString("the flights have no taxi_in"));
    assertThat(
        Run.sql(
                "select max(event_time) from readings",
                "--readings=" + Run.ROOT.resolve("testdata/sensors/watches.csv"))
            .succeeded()
            .err(),
        not(containsString("have no")));
  }

  /** As written, the first two would make 10^10 pairs. */
  @Test
  void tablesThatNoConditionJoinsAreNotMultiplied() throws IOException {
    String table =
        "--table=t="
            + file(
                "t.csv",
                IntStream.range(0, 100_000)
                    .mapToObj(n -> n + "\n")
                    .collect(joining("", "n\n", "")));
    assertThat(
        Run.sql(
                "select count(*) as n from t a, t b, t c, t d where a.n = d.n and b.n = d.n and c.n = d.n",
                table)
            .lines(),
        contains("n", "100000"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void outputThatCannotBeWrittenFailsTheRunUnlessItsReaderHasEnough() throws Exception {
    String call =
        "'"
            + Checkout.launcher()
            + "' sql '"
            + FLIGHTS
            + "' --query='select * from flights a, flights b limit 9000'";
    Run full = Shell.run(scratch, "sh", "-c", call + " >/dev/full");
    assertThat(full.err(), full.exit(), is(1));
    assertThat(full.err(), containsString("No space left"));
    assertThat(
        Shell.run(scratch, "bash", "-o", "pipefail", "-c", call + " | head -n 1").lines(),
        contains(startsWith("flight_date,")));
  }

  @Test
  void insertWritesToAnExternalTable() throws IOException {
    Path old = file("old.csv", "a,1\n");
    Path fresh = scratch.resolve("new.jsonl");
    String declare =
        "create external table o (k varchar, n int) location '"
            + old
            + "'; create external table j (k varchar, n bigint) location '"
            + fresh
            + "';";
    Run.sql(
            declare
                + "insert into o values ('b', 2); insert into o (n) select 3; insert into j select * from o where n > 1")
        .succeeded();
    assertThat(Files.readString(old), is("a,1\nb,2\n,3\n"));
    assertThat(
        Run.sql(declare + "insert overwrite o select k, n * 2 from j; select * from o").lines(),
        contains("k,n", "b,4", ",6"));
    Run.sql(declare + "insert into o values ('c', 1.5)")
        .refused("'1.5' is not a value of the type integer");
  }

  /** The tables are large enough for several partitions, sorted runs and files of blocks. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select a.id % 10, count(*), count(b.id), sum(b.n) from big a full join big b on a.n = b.id and b.id % 3 > 0 group by 1",
        "select count(distinct s), count(*), sum(n) from big",
        "select sum(place * id % 1000), count(*) from (select id, row_number() over (order by n desc, id) as place from (select * from big order by s, id limit 500000 offset 7))",
        "select sum(c), max(m) from (select count(*) over w as c, sum(n) over w as m from big window w as (partition by id % 1000 order by id rows 100 preceding))",
        "select count(*) from (select n from big except all select id from big)"
      })
  void aLargeTableGoesThroughFiles(String query, @TempDir Path temp) throws Exception {
    Path big = scratch.resolve("big.parquet");
    Path result = scratch.resolve("result.parquet");
    Oracle.rows(
        "copy (select i as id, nullif(hash(i) % 700000, 5)::bigint as n, 'k' || hash(i, 1) % 400000 as s from range(600000) t(i)) to '"
            + big
            + "'");
    Run.sql(
            query,
            "--table=big=" + big,
            "--output=" + result,
            "--tempLocation=" + temp,
            "--splitSize=3000000")
        .succeeded();
    Oracle.assertSameRows(query, "from '" + result + "'", "create view big as from '" + big + "'");
    assertThat(temp.toFile().list().length, is(0));
  }

  @Test
  void functionsComeFromAJar() throws Exception {
    String jar = " using jar '" + UserJar.make(scratch) + "';";
    String create =
        "create function km as 'my.Functions$Kilometres'"
            + jar
            + "create aggregate function spread as 'my.Functions$Spread'"
            + jar
            + "create function SHOUT"
            + jar;
    String rows =
        " from (values (1, 10, 'a'), (1, null, null), (1, 4, 'b'), (2, null, 'c')) as v(k, n, s)";
    assertThat(
        Run.sql(
                create
                    + "select km(n) a, shout(s) b"
                    + rows
                    + "; select k, spread(n) c"
                    + rows
                    + " group by k")
            .lines(),
        contains("a,b", "16,a!", ",null!", "6.4,b!", ",c!", "k,c", "1,6", "2,"));
    Run.sql(create + "select km(-1)").refused("km fails for [-1.0]: no such distance");
    Run.sql(create + "select km(date '2019-03-04')").refused("km cannot take (date)");
    Run.sql("create function f as 'my.Other'" + jar).refused("there is no such class");
    Run.sql("create function upper as 'my.Functions$Kilometres'" + jar).refused("built in");
  }
}
