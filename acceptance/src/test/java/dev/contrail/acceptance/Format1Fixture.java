package dev.contrail.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * The input, output and checkpoint directories of real runs that wrote checkpoint format 1. Never
 * generate them again: add a migration.
 *
 * <p>A checkpoint holds absolute paths and broker addresses. They are replaced by strings of equal
 * length, which leaves the encoding as it was.
 */
final class Format1Fixture {
  private static final Path DIRECTORY = Run.ROOT.resolve("acceptance/src/test/resources/format-1");
  private static final String STORED_ROOT = "/tmp/" + "x".repeat(195);
  private static final Pattern STORED_BROKER = Pattern.compile("127\\.0\\.0\\.1:\\d{5}");

  /** The modification time that every input file had. */
  private static final FileTime MODIFIED = FileTime.fromMillis(1_700_000_000_000L);

  private Format1Fixture() {}

  static StreamDirectory extract(String name, Path scratch) throws IOException {
    return extract(name, scratch, "$0");
  }

  static StreamDirectory extract(String name, Path scratch, String brokerAddress)
      throws IOException {
    Path root = scratch.resolve("x".repeat(STORED_ROOT.length() - scratch.toString().length() - 1));
    try (ZipInputStream zip =
        new ZipInputStream(Files.newInputStream(DIRECTORY.resolve(name + ".zip")))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        String content =
            new String(zip.readAllBytes(), ISO_8859_1).replace(STORED_ROOT, root.toString());
        byte[] bytes =
            STORED_BROKER.matcher(content).replaceAll(brokerAddress).getBytes(ISO_8859_1);
        if (entry.getName().contains("/checkpoint-")) {
          updateChecksum(bytes);
        }
        Path file = root.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.setLastModifiedTime(Files.write(file, bytes), MODIFIED);
      }
    }
    return new StreamDirectory(root);
  }

  private static void updateChecksum(byte[] checkpoint) {
    int length = checkpoint.length - Long.BYTES;
    CRC32 checksum = new CRC32();
    checksum.update(checkpoint, 0, length);
    ByteBuffer.wrap(checkpoint).putLong(length, checksum.getValue());
  }
}
