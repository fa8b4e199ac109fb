package dev.contrail.formats.parquet;

import static java.util.Objects.requireNonNull;

import dev.contrail.RefusedException;
import dev.contrail.io.format.ColumnValues;
import dev.contrail.io.format.ColumnarReader;
import java.io.IOException;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads a chunk of a column that is not nested, page by page. Its dictionary is decoded once, and
 * rows are handed on as ids, so that nothing is made for each row.
 */
final class FlatColumn implements ParquetInput.Chunk {
  private final ColumnDescriptor column;
  private final Leaf leaf;
  private final PageReader pages;
  private final boolean hasNulls;

  /** The chunk's dictionary, with null as its last entry. */
  private final @Nullable Object[] dictionary;

  private final int[] ids = new int[ColumnarReader.BATCH_ROWS];
  private final @Nullable Object[] values = new Object[ColumnarReader.BATCH_ROWS];
  private final int[] defined = new int[ColumnarReader.BATCH_ROWS];
  private int leftInPage;
  private @Nullable Runs levels;
  private @Nullable Runs pageIds;
  private @Nullable ValuesReader pageValues;

  FlatColumn(ColumnDescriptor column, PageReader pages) throws IOException {
    this.column = column;
    this.leaf = Leaf.of(column.getPrimitiveType());
    this.pages = pages;
    this.hasNulls = column.getMaxDefinitionLevel() > 0;
    DictionaryPage page = pages.readDictionaryPage();
    dictionary = new Object[page == null ? 1 : page.getDictionarySize() + 1];
    if (page != null) {
      Dictionary stored = page.getEncoding().initDictionary(column, page);
      for (int id = 0; id < dictionary.length - 1; id++) {
        dictionary[id] = leaf.meaning().apply(entry(stored, id));
      }
    }
  }

  @Override
  public int available() throws IOException {
    while (leftInPage == 0) {
      start(requireNonNull(pages.readPage()));
    }
    return leftInPage;
  }

  @Override
  public ColumnValues next(int rows) throws IOException {
    leftInPage -= rows;
    int known = rows;
    if (levels != null) {
      levels.read(defined, rows);
      known = 0;
      for (int row = 0; row < rows; row++) {
        known += defined[row];
      }
    }
    if (pageIds != null) {
      readIds(pageIds, rows, known);
      return new ColumnValues(dictionary, ids);
    }
    for (int row = 0; row < rows; row++) {
      values[row] =
          known < rows && defined[row] == 0
              ? null
              : leaf.meaning().apply(read(requireNonNull(pageValues)));
    }
    return new ColumnValues(values, null);
  }

  private void readIds(Runs from, int rows, int known) {
    from.read(ids, known);
    int entries = dictionary.length - 1;
    int outside = 0;
    for (int i = 0; i < known; i++) {
      outside |= ids[i] | (entries - 1 - ids[i]);
    }
    if (outside < 0) {
      throw new IndexOutOfBoundsException("an id is not in the dictionary");
    }
    // Only the known values have ids, so they move apart, from the back.
    for (int row = rows - 1, last = known - 1; row > last; row--) {
      ids[row] = defined[row] == 0 ? entries : ids[last--];
    }
  }

  private void start(DataPage page) throws IOException {
    leftInPage = page.getValueCount();
    if (page instanceof DataPageV2 second) {
      BytesInput own = second.getDefinitionLevels();
      startLevels(own.toInputStream(), (int) own.size());
      startValues(second.getDataEncoding(), second.getData().toInputStream());
      return;
    }
    DataPageV1 first = (DataPageV1) page;
    ByteBufferInputStream in = first.getBytes().toInputStream();
    if (hasNulls && first.getDlEncoding() != Encoding.RLE) {
      throw new RefusedException(
          "its nulls are in the "
              + first.getDlEncoding()
              + " encoding, which Parquet has given up");
    }
    startLevels(in, hasNulls ? BytesUtils.readIntLittleEndian(in) : 0);
    startValues(first.getValueEncoding(), in);
  }

  /** A page with no null needs no levels. */
  private void startLevels(ByteBufferInputStream in, int length) throws IOException {
    Runs runs = hasNulls && leftInPage > 0 ? new Runs(1, in, length) : null;
    levels = runs == null || runs.repeatsNonZero(leftInPage) ? null : runs;
  }

  private void startValues(Encoding encoding, ByteBufferInputStream in) throws IOException {
    if (encoding.usesDictionary()) {
      pageIds = new Runs(in.available() > 0 ? in.read() : 0, in, in.available());
    } else {
      pageIds = null;
      pageValues = encoding.getValuesReader(column, ValuesType.VALUES);
      if (in.available() > 0) {
        pageValues.initFromPage(leftInPage, in);
      }
    }
  }

  private Object entry(Dictionary stored, int id) {
    return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> stored.decodeToBoolean(id);
      case INT32 -> stored.decodeToInt(id);
      case INT64 -> stored.decodeToLong(id);
      case FLOAT -> stored.decodeToFloat(id);
      case DOUBLE -> stored.decodeToDouble(id);
      case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> stored.decodeToBinary(id);
    };
  }

  private Object read(ValuesReader stored) {
    return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> stored.readBoolean();
      case INT32 -> stored.readInteger();
      case INT64 -> stored.readLong();
      case FLOAT -> stored.readFloat();
      case DOUBLE -> stored.readDouble();
      case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> stored.readBytes();
    };
  }
}
