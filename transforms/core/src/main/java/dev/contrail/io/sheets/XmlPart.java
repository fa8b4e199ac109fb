package dev.contrail.io.sheets;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * A forward cursor over one XML part of a workbook. Names match without their namespace, which is
 * all that differs between Transitional and Strict Open XML in the elements that are read.
 */
final class XmlPart implements Closeable {
  private static final XMLInputFactory FACTORY = createFactory();

  private final InputStream input;
  private final XMLStreamReader reader;

  /** Takes ownership of {@code input}. */
  XmlPart(InputStream input) throws IOException {
    this.input = input;
    try {
      this.reader = FACTORY.createXMLStreamReader(input);
    } catch (XMLStreamException e) {
      input.close();
      throw translateFailure(e);
    }
  }

  private static XMLInputFactory createFactory() {
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // A lazy parser reports malformed text from getText(), as an unchecked exception.
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    return factory;
  }

  static IOException createFormatError(String detail) {
    return new IOException("the workbook is damaged: " + detail);
  }

  /**
   * Advances to the next start tag at any depth and returns its name; returns null at the end tag
   * of {@code parent} or at the end of the document.
   */
  @Nullable String nextElement(String parent) throws IOException {
    for (int event; (event = nextEvent()) != XMLStreamConstants.END_DOCUMENT; ) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        return reader.getLocalName();
      }
      if (event == XMLStreamConstants.END_ELEMENT && reader.getLocalName().equals(parent)) {
        break;
      }
    }
    return null;
  }

  /** Advances to the next element called {@code name} inside {@code parent}, if there is one. */
  boolean findElement(String name, String parent) throws IOException {
    for (String element; (element = nextElement(parent)) != null; ) {
      if (element.equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** Returns an attribute of the current start tag, or the empty string if it is absent. */
  String getAttribute(String name) {
    for (int index = 0; index < reader.getAttributeCount(); index++) {
      if (reader.getAttributeLocalName(index).equals(name)) {
        return reader.getAttributeValue(index);
      }
    }
    return "";
  }

  boolean getBooleanAttribute(String name) {
    return getAttribute(name).equals("1") || getAttribute(name).equalsIgnoreCase("true");
  }

  /** Consumes the current element, which has no children, and returns its text. */
  String readText() throws IOException {
    try {
      return reader.getElementText();
    } catch (XMLStreamException e) {
      throw translateFailure(e);
    }
  }

  /** Consumes the rich text element {@code name}, and joins its runs without phonetic hints. */
  String readRichText(String name) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String element; (element = nextElement(name)) != null; ) {
      if (element.equals("t")) {
        text.append(readText());
      } else if (element.equals("rPh")) {
        findElement("", element);
      }
    }
    return text.toString();
  }

  private int nextEvent() throws IOException {
    try {
      return reader.hasNext() ? reader.next() : XMLStreamConstants.END_DOCUMENT;
    } catch (XMLStreamException e) {
      throw translateFailure(e);
    }
  }

  private static IOException translateFailure(XMLStreamException failure) {
    return failure.getCause() instanceof IOException readFailure
        ? readFailure
        : createFormatError(
            "malformed XML: " + String.valueOf(failure.getMessage()).replaceAll("\\s+", " "));
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
