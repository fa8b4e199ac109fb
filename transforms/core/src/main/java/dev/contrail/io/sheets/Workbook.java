package dev.contrail.io.sheets;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * The metadata of an Open XML workbook. A part name is the name of a zip entry.
 *
 * @param date1904 whether date serial numbers count from 1904 instead of 1900
 * @param calculated false if the writer left the evaluation of formulas to Excel
 */
public record Workbook(
    List<Tab> tabs,
    @Nullable String sharedStringsPart,
    @Nullable String stylesPart,
    boolean date1904,
    boolean calculated)
    implements Serializable {
  public static final String MAIN_PART = "xl/workbook.xml";
  private static final String CONTENT_TYPE =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  /** A sheet, and the name of the part that has its cells. */
  public record Tab(String name, boolean hidden, String part) implements Serializable {}

  /** Reads the metadata. {@code parts} opens a part by name. */
  public static Workbook read(IOFunction<String, InputStream> parts) throws IOException {
    Map<String, String> partsByType =
        readPartNames(parts.apply("[Content_Types].xml"), "Override", "ContentType", "PartName");
    Map<String, String> partsById =
        readPartNames(parts.apply("xl/_rels/workbook.xml.rels"), "Relationship", "Id", "Target");
    List<Tab> tabs = new ArrayList<>();
    boolean date1904 = false;
    boolean calculated = true;
    try (XmlPart xml = new XmlPart(parts.apply(MAIN_PART))) {
      for (String element; (element = xml.nextElement("workbook")) != null; ) {
        switch (element) {
          case "workbookPr" -> date1904 |= xml.getBooleanAttribute("date1904");
          case "calcPr" -> calculated = !xml.getBooleanAttribute("fullCalcOnLoad");
          case "sheet" ->
              tabs.add(
                  new Tab(
                      xml.getAttribute("name"),
                      List.of("hidden", "veryHidden").contains(xml.getAttribute("state")),
                      partsById.getOrDefault(xml.getAttribute("id"), xml.getAttribute("name"))));
          default -> {}
        }
      }
    }
    return new Workbook(
        List.copyOf(tabs),
        partsByType.get(CONTENT_TYPE + "sharedStrings+xml"),
        partsByType.get(CONTENT_TYPE + "styles+xml"),
        date1904,
        calculated);
  }

  /** Maps {@code keyAttribute} of each {@code element} to the part that it refers to. */
  private static Map<String, String> readPartNames(
      InputStream part, String element, String keyAttribute, String targetAttribute)
      throws IOException {
    Map<String, String> names = new HashMap<>();
    try (XmlPart xml = new XmlPart(part)) {
      while (xml.findElement(element, "")) {
        String target = xml.getAttribute(targetAttribute);
        String path = target.startsWith("/") ? target : "/xl/" + target;
        names.put(
            xml.getAttribute(keyAttribute),
            new URI(null, null, path, null).normalize().getPath().replaceFirst("^/", ""));
      }
    } catch (URISyntaxException e) {
      throw XmlPart.createFormatError("invalid part name " + e.getInput());
    }
    return names;
  }

  /** Opens a sheet as CSV in UTF-8, in which line N is row N. */
  public InputStream openSheet(Tab tab, IOFunction<String, InputStream> parts) throws IOException {
    List<NumberFormat> styles =
        stylesPart == null ? List.of() : readStyles(parts.apply(stylesPart));
    SharedStrings strings = new SharedStrings(sharedStringsPart, parts);
    return new SheetText(
        new RowReader(
            new XmlPart(parts.apply(tab.part())),
            strings,
            styles,
            new Cells(date1904, calculated)));
  }

  /** Returns the number format of each cell style, by style index. */
  private static List<NumberFormat> readStyles(InputStream part) throws IOException {
    Map<String, String> codesById = new HashMap<>();
    List<NumberFormat> styles = new ArrayList<>();
    try (XmlPart xml = new XmlPart(part)) {
      for (String element; (element = xml.nextElement("styleSheet")) != null; ) {
        if (element.equals("numFmt")) {
          codesById.put(xml.getAttribute("numFmtId"), xml.getAttribute("formatCode"));
        }
        while (element.equals("cellXfs") && xml.findElement("xf", element)) {
          String id = xml.getAttribute("numFmtId");
          styles.add(NumberFormat.of(RowReader.parseIndex(id, 0), codesById.get(id)));
        }
      }
    }
    return styles;
  }
}
