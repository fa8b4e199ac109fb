package dev.contrail.io.files;

import dev.contrail.io.sheets.Workbook;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * A sheet of an Excel workbook, which opens as text.
 *
 * @param parts the zip entries of the workbook
 */
public record Sheet(Workbook.Tab tab, long size, Workbook workbook, List<Zipped> parts)
    implements Entry {
  private static final long MOST_SHARED_BYTES = 128 << 20;

  /** Real workbooks inflate to about ten times their size. */
  private static final int MOST_INFLATION = 100;

  private static final long ALWAYS_INFLATED = 32 << 20;

  /** About how much longer XML is than the same cells as text. */
  private static final int MARKUP = 5;

  /** Whether these are the entries of a workbook. */
  static boolean areIn(List<Zipped> parts) {
    return parts.stream().anyMatch(part -> part.name().equals(Workbook.MAIN_PART));
  }

  static List<Sheet> in(FileFinder.Found file, List<Zipped> entries) throws IOException {
    List<Zipped> parts = entries.stream().filter(part -> !part.name().contains("/media/")).toList();
    long inflated = parts.stream().mapToLong(Zipped::size).sum();
    requireWithinLimits(parts, inflated);
    for (Zipped part : parts) {
      // The XML parser may stop before the end of a part, where its checksum is verified.
      try (InputStream in = part.open(file)) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
    Workbook workbook = Workbook.read(name -> openPart(file, parts, name));
    long size = inflated / MARKUP / Math.max(1, workbook.tabs().size());
    return workbook.tabs().stream().map(tab -> new Sheet(tab, size, workbook, parts)).toList();
  }

  private static void requireWithinLimits(List<Zipped> parts, long inflated) throws IOException {
    for (Zipped part : parts) {
      if (part.name().matches("(?i).*/sharedStrings\\d*\\.xml")
          && part.size() > MOST_SHARED_BYTES) {
        throw new IOException(
            "its shared texts are longer than the limit of "
                + MOST_SHARED_BYTES
                + " bytes; save it as CSV");
      }
    }
    long stored = parts.stream().mapToLong(Zipped::storedSize).sum();
    if (inflated > Math.max(ALWAYS_INFLATED, MOST_INFLATION * stored)) {
      throw new IOException(
          "it inflates to more than the limit of "
              + MOST_INFLATION
              + " times its size; save it as CSV");
    }
  }

  /** Part names are case-insensitive. */
  private static InputStream openPart(FileFinder.Found file, List<Zipped> parts, String name)
      throws IOException {
    return parts.stream()
        .filter(part -> part.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new IOException("the workbook is damaged: it has no part " + name))
        .open(file);
  }

  @Override
  public String name() {
    return tab.name();
  }

  public boolean hidden() {
    return tab.hidden();
  }

  @Override
  public InputStream open(FileFinder.Found file) throws IOException {
    return workbook.openSheet(tab, name -> openPart(file, parts, name));
  }
}
