package dev.contrail.io.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.JsonValues;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes JSON Lines. Every row has every key, so that a column of nulls is not lost. */
final class JsonLibrary extends TextLibrary {
  @Override
  RowWriter rows(OutputStream out, List<Column> columns, boolean first) throws IOException {
    JsonGenerator json = JsonValues.JSON.createGenerator(out).setRootValueSeparator(null);
    SerializedString[] keys =
        columns.stream().map(c -> new SerializedString(c.name())).toArray(SerializedString[]::new);
    return new RowWriter() {
      @Override
      public void write(@Nullable Object[] row) throws IOException {
        json.writeStartObject();
        for (int c = 0; c < keys.length; c++) {
          json.writeFieldName(keys[c]);
          JsonValues.write(json, row[c], columns.get(c).type());
        }
        json.writeEndObject();
        json.writeRaw('\n');
      }

      @Override
      public void close() throws IOException {
        json.close();
      }
    };
  }
}
