package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.emptyString;
import static org.hamcrest.Matchers.is;

import dev.contrail.pipelines.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Stored SQL keeps the meaning that it had when it was stored. The fixture was written by a release
 * with SQL version 1, which also printed the expected rows. Never generate it again.
 */
class SqlVersionTest {
  private static final String STORED_VIEWS_QUERY =
      "select * from line_comment, block_comment, literals, using_star";
  private static final List<String> STORED_VIEWS_ROWS =
      List.of("n,n0,_000,escaped,alias,unicode,k,i,j", "501,2,1,\\d,2,A,2,1,3");
  private static final String STREAM_QUERY = "select sum(dep_delay // 100\n) as total from flights";
  private static final List<String> STREAM_FLAGS =
      List.of("--streaming", "--stopAfterIdle=0", "--settle=0");

  @TempDir Path directory;

  @BeforeEach
  void copyFixture() throws IOException {
    PathUtils.copyDirectory(
        Run.ROOT.resolve("acceptance/src/test/resources/sql-version-1"), directory);
  }

  private Run runScript(String script) {
    return Run.sql(script, "--warehouse=" + directory.resolve("warehouse")).succeeded();
  }

  private List<String> readFormatFile() throws IOException {
    return Files.readAllLines(directory.resolve("warehouse/_warehouse"));
  }

  private void writeFlight(String fileName) throws IOException {
    Files.writeString(
        Files.createDirectories(directory.resolve("in")).resolve(fileName),
        "flight_date,carrier,origin,destination,dep_delay\n2019-01-02,AA,JFK,LAX,300\n");
  }

  @Test
  void viewsOfVersion1KeepTheirMeaning() throws IOException {
    Run run = runScript(STORED_VIEWS_QUERY);
    assertThat(run.lines(), is(STORED_VIEWS_ROWS));
    assertThat(run.err(), containsString("default.line_comment keeps the rules of SQL version 1"));
    assertThat(runScript("create view other as select * from plain").err(), is(emptyString()));
    assertThat(readFormatFile(), contains("contrail warehouse 1"));
  }

  @Test
  void aViewOfVersion2UpgradesTheWarehouseAndLeavesOtherViewsUnchanged() throws IOException {
    runScript("create view quotient as select 500 // 100 as n, 'a\r\nb' = E'a\\r\\nb' as b, 1_000");
    assertThat(readFormatFile(), contains("contrail warehouse 2"));
    assertThat(runScript("select * from quotient").lines(), contains("n,b,1000", "5,true,1000"));
    assertThat(runScript(STORED_VIEWS_QUERY).lines(), is(STORED_VIEWS_ROWS));
  }

  @Test
  void aReplacedViewHasTheCurrentRules() throws IOException {
    String query = Files.readString(directory.resolve("warehouse/default/using_star.sql"));
    runScript("create or replace view using_star as " + query);
    assertThat(runScript("select * from using_star").lines(), contains("i,k,j", "1,2,3"));
  }

  /** The checkpoint has summed 500 and 200, from an input below the working directory. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aCheckpointOfVersion1ResumesWithItsMeaning() throws Exception {
    writeFlight("2.csv");
    Run run =
        resumeStream(STREAM_QUERY, "--flights=/proc/self/cwd/in", "--checkpointDir=checkpoint");
    assertThat(run.lines(), contains("total", "1000"));
    assertThat(run.err(), containsString("keeps the rules of SQL version 1"));
  }

  /** The checkpoint has two tickets, as groups of all their columns. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aCheckpointOfEveryColumnOfTicketsResumes() throws Exception {
    Files.copy(
        Cases.getPath("db1c-market.csv"),
        Files.createDirectory(directory.resolve("tickets")).resolve("2.csv"));
    Run run =
        resumeStream(
            "select distinct * from tickets",
            "--tickets=/proc/self/cwd/tickets",
            "--checkpointDir=tickets-checkpoint");
    assertThat(
        run.lines().stream().skip(1).toList(),
        containsInAnyOrder(
            "1,2022,3,OO,DEN,,,,BOI,false,1,100",
            "2,2022,3,QX,DEN,,,,BOI,false,1,900",
            ",2025,3,UA,DEN,,,,BOI,false,1,180.5"));
  }

  private Run resumeStream(String query, String... flags) throws Exception {
    return Shell.run(
        directory,
        List.of(Shell.JAVA, Shell.QUICK_START, "-cp", System.getProperty("java.class.path")),
        List.of("-Dcontrail.ownProcess=true", Main.class.getName(), "sql"),
        STREAM_FLAGS,
        List.of(flags),
        "--query=" + query);
  }

  @Test
  void aCheckpointOfVersion2ResumesWithItsMeaning() throws IOException {
    List<String> flags = new ArrayList<>(STREAM_FLAGS);
    flags.add("--flights=" + directory.resolve("in"));
    flags.add("--checkpointDir=" + directory.resolve("new"));
    writeFlight("1.csv");
    assertThat(Run.sql(STREAM_QUERY, flags.toArray(String[]::new)).lines(), contains("total", "3"));
    Files.writeString(
        directory.resolve("in/1.csv"), "2019-01-03,AA,JFK,LAX,400\n", StandardOpenOption.APPEND);
    assertThat(Run.sql(STREAM_QUERY, flags.toArray(String[]::new)).lines(), contains("total", "7"));
  }
}
