package dev.contrail.io.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.contrail.io.format.FormulaEscaper;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.RawRow;
import org.jspecify.annotations.Nullable;

/** Hands the parser's fields to a {@link CleanRow}, without making a string of any. */
sealed class FieldHandler extends CsvCallbackHandler<FieldHandler>
    permits SheetFields, TerminatedFields {
  private final CleanRow row;
  private final CleanRow.Columns header;
  private final int columns;
  private final boolean spaced;
  private final @Nullable RawRow raw;
  private long line;
  private int count;
  private boolean overflows;

  FieldHandler(CleanRow row, Binding binding, boolean spaced) {
    this.spaced = spaced;
    this.row = row;
    this.header = row.columns(binding);
    this.columns = binding.header().size();
    this.raw = row.raw();
  }

  /** The line on which the current row starts, from the parser's first. */
  long line() {
    return line;
  }

  /** Whether the row has this many fields, and no text in any past the header's. */
  boolean hasWidth(int width) {
    return count == width && !overflows;
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    line = startingLineNumber;
    count = 0;
    overflows = false;
    row.begin(header);
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    int column = count++;
    if (column < columns) {
      if (offset < chars.length
          && chars[offset] == FormulaEscaper.PREFIX
          && isEscapedFormula(chars, offset, length)) {
        offset++;
        length--;
      }
      row.set(column, chars, offset, length);
      if (raw != null) {
        int space = spaced && !quoted && column > 0 && length > 0 && chars[offset] == ' ' ? 1 : 0;
        raw.set(
            column,
            quoted ? RawRow.Form.QUOTED : RawRow.Form.BARE,
            chars,
            offset + space,
            length - space);
      }
    } else if (length > 0) {
      overflows |= !new String(chars, offset, length).isBlank();
    }
  }

  /** A sheet's cells are typed, so its text is never escaped. */
  private boolean isEscapedFormula(char[] chars, int offset, int length) {
    return !(this instanceof SheetFields)
        && FormulaEscaper.isEscaped(new String(chars, offset, length));
  }

  /** Counts a field that has reached the row in another way. */
  final void skipField() {
    count++;
  }

  @Override
  protected int getFieldCount() {
    return count;
  }

  @Override
  protected RecordType getRecordType() {
    return count == 0 ? RecordType.EMPTY : RecordType.DATA;
  }

  @Override
  protected FieldHandler buildRecord() {
    return this;
  }

  @Override
  protected void setComment(char[] chars, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}
