package dev.contrail.acceptance;

import java.nio.file.Path;

/** Small synthetic inputs, each of which shows one way to misread a file. */
final class Cases {
  private static final Path DIRECTORY = Run.ROOT.resolve("acceptance/src/test/resources/cases");

  private Cases() {}

  static Path getPath(String name) {
    return DIRECTORY.resolve(name);
  }
}
