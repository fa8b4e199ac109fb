package dev.contrail.io;

import dev.contrail.beam.RecordType;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.PackedRows;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Unpacker;
import java.io.Serializable;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A last row without a line terminator, parsed but not yet counted. It is counted from here if its
 * file is removed before the row is complete.
 *
 * @param end the bookmark after the row
 * @param columns the components that the record had when it was stored
 * @param packedRecord as {@link PackedRows} in Base64, so that rows compare by value; null if the
 *     row is filtered or rejected
 */
public record PendingRow(
    Bookmark end, List<Column> columns, @Nullable String packedRecord, @Nullable Rejected rejected)
    implements Serializable {
  /** Holds the outcome of reading one row. */
  static final class Collector<T> implements Destination<T> {
    private @Nullable T keptRecord;
    private @Nullable Rejected rejectedRow;

    @Override
    public boolean keep(T record) {
      keptRecord = record;
      return true;
    }

    @Override
    public void reject(Rejected row) {
      rejectedRow = row;
    }

    PendingRow createPendingRow(Bookmark end) {
      if (keptRecord == null) {
        return new PendingRow(end, List.of(), null, rejectedRow);
      }
      List<Column> columns = Column.of(keptRecord.getClass());
      Packer packer = new Packer();
      PackedRows.pack(packer, columns, RecordType.values(keptRecord).toArray());
      return new PendingRow(
          end, columns, Base64.getEncoder().encodeToString(packer.toBytes()), null);
    }
  }

  /** Passes the row to {@code destination}, and returns the bookmark after it. */
  public <T> Bookmark emit(Layout<T> layout, Destination<T> destination) {
    if (rejected != null) {
      destination.reject(rejected);
    }
    if (packedRecord == null || destination.keep(unpackRecord(packedRecord, layout.type()))) {
      return end;
    }
    FileReport report = end.report();
    // The trial counted the row as kept, but it is late.
    FileReport correction =
        new FileReport(
            report.file(), report.layout(), -1, 0, 1, 0, FileReport.start("", "", 0).seen());
    return end.withReport(report.plus(correction));
  }

  /** Matches components by name, as a later release may have more of them. */
  private <T> T unpackRecord(String packed, Class<T> recordClass) {
    @Nullable Object[] stored =
        PackedRows.unpack(new Unpacker(Base64.getDecoder().decode(packed)), columns);
    RecordType type = RecordType.of(recordClass);
    @Nullable Object[] values = new Object[type.size()];
    for (int i = 0; i < values.length; i++) {
      int index = Column.names(columns).indexOf(type.name(i));
      values[i] = index < 0 ? null : stored[index];
    }
    return recordClass.cast(type.create(values));
  }
}
