package dev.contrail.acceptance;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.emptyArray;
import static org.hamcrest.Matchers.not;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A URL with no file system is refused by its scheme, wherever a path is expected. */
class UrlSchemeTest {
  private static final List<String> URLS =
      List.of(
          "jdbc:postgresql://localhost/db?user=me&password=hunter2",
          "jdbc:oracle:thin:me/hunter2@localhost",
          "s3://me:hunter2@localhost/key.csv");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "flights|--flights=URL|--output=DIR/out",
        "flights|--flights=FLIGHTS,URL|--output=DIR/out",
        "flights|--flights=FLIGHTS|--tickets=URL|--output=DIR/out",
        "flights|--flights=FLIGHTS|--output=URL",
        "flights|--flights=FLIGHTS|--output=DIR/out|--tempLocation=URL",
        "routes|--flights=FLIGHTS|--tickets=TICKETS|--airports=URL|--output=DIR/out",
        "ranks|--flights=FLIGHTS|--output=URL",
        "sensors|--readings=URL|--output=DIR/out",
        "sensors|--readings=URL|--output=DIR/out|--streaming|--stopAfterIdle=0",
        "flights|--flights=FLIGHTS|--output=URL|--streaming|--stopAfterIdle=0",
        "flights|--flights=FLIGHTS|--output=DIR/out|--checkpointDir=URL|--streaming|--stopAfterIdle=0",
        "convert|--input=URL",
        "convert|--input=FLIGHTS|--output=URL",
        "convert|--input=FLIGHTS|--output=DIR/out|--rejected=URL",
        "sql|--query=select 1|--output=URL",
        "sql|--query=select 1|--output=URL.html",
        "sql|--query=select 1|--rejected=URL",
        "sql|--query=select 1|--warehouse=URL",
        "sql|--queryFile=URL",
        "sql|--query=select * from t|--table=t=URL",
        "sql|--query=create external table t location 'URL'; select * from t",
        "sql|--query=create external table t (a int) type csv location 'URL'; select * from t",
        "sql|--query=create external table t (a int) type csv location 'URL'; insert into t values (1)",
        "sql|--query=create function f as 'a.B' using jar 'URL'"
      })
  void anUnknownSchemeIsRefusedWithoutItsCredentials(String call) {
    for (String url : URLS) {
      assertRefused(call, url);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sql|--query=select 1|--output=URL",
        "convert|--input=FLIGHTS|--output=URL",
        "flights|--flights=FLIGHTS|--output=URL|--streaming|--stopAfterIdle=0"
      })
  void kafkaIsNoOutput(String call) {
    assertRefused(call, "kafka://localhost:1/topic");
  }

  @Test
  void aColonInAFileNameIsNoScheme() throws IOException {
    Path input = Files.writeString(directory.resolve("jdbc:12:30.csv"), "a\n1\n");
    assertThat(Run.sql("select a from t", "--table=t=" + input).lines(), contains("a", "1"));
  }

  private void assertRefused(String call, String url) {
    Run run =
        Run.of(
            Stream.of(call.split("\\|"))
                .map(word ->
                    word.replace("URL", url)
                        .replace("FLIGHTS", Run.ROOT + "/testdata/flights/challenge.csv")
                        .replace("TICKETS", Run.ROOT + "/testdata/tickets")
                        .replace("DIR", directory.toString()))
                .toArray(String[]::new));
    String scheme = url.substring(0, url.indexOf(':'));
    run.refused("unsupported URL scheme '" + scheme + "'");
    assertThat(run.err(), not(containsString("hunter2")));
    assertThat(directory.toFile().list(), emptyArray());
    assertThat(new File(".").list((parent, name) -> name.startsWith(scheme + ":")), emptyArray());
  }
}
