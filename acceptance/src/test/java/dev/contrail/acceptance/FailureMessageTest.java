package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.contrail.pipelines.Main;
import dev.contrail.pipelines.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How the entry point reports what went wrong. */
class FailureMessageTest {
  @Test
  void aCallerOfMainGetsAnExceptionAndKeepsItsProcess() {
    RuntimeException failure =
        assertThrows(RuntimeException.class, () -> Main.main(new String[] {"flights"}));
    assertThat(failure.getMessage(), containsString("is required"));
  }

  @Test
  void anIoErrorIsNamed() {
    assertReported(
        new UncheckedIOException(new IOException("No space left on device")),
        "I/O error: No space left on device");
  }

  @Test
  void aBugIsNamed() {
    assertReported(
        new NullPointerException("row"), "a bug in contrail: java.lang.NullPointerException");
  }

  /** Runs a command whose standard output throws {@code failure}. */
  private static void assertReported(RuntimeException failure, String expected) {
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int value) {
            throw failure;
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    assertThat(Main.run(List.of("--help"), console), is(1));
    assertThat(err.toString(UTF_8), containsString(expected));
  }
}
