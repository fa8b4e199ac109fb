package dev.contrail.io.sheets;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** A workbook's shared string table, loaded into memory up to the highest index requested. */
final class SharedStrings implements Closeable {
  private final @Nullable String partName;
  private final IOFunction<String, InputStream> parts;
  private final List<String> strings = new ArrayList<>();
  private @Nullable XmlPart xml;

  SharedStrings(@Nullable String partName, IOFunction<String, InputStream> parts) {
    this.partName = partName;
    this.parts = parts;
  }

  String getString(int index) throws IOException {
    if (xml == null && partName != null) {
      xml = new XmlPart(parts.apply(partName));
    }
    try {
      while (index >= strings.size()) {
        if (xml == null || !xml.findElement("si", "sst")) {
          throw XmlPart.createFormatError("shared string " + index + " does not exist");
        }
        strings.add(xml.readRichText("si"));
      }
    } catch (OutOfMemoryError e) {
      strings.clear();
      throw new IOException(
          "the workbook's shared strings exceed the Java heap; raise -Xmx or save it as CSV", e);
    }
    return strings.get(index);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(xml);
  }
}
