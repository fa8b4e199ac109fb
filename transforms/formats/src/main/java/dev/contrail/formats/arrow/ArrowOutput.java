package dev.contrail.formats.arrow;

import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.types.Ticks;
import dev.contrail.io.types.Values;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.time.LocalDate;
import java.util.List;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeNanoVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Writes Arrow's file format, which is also known as Feather. */
final class ArrowOutput implements RowWriter {
  private static final int BATCH_BYTES = 8 << 20;

  /** The library's writer, which can also pass on a batch as it is. */
  private static final class Writer extends ArrowFileWriter {
    Writer(VectorSchemaRoot root, OutputStream out, Compression codec) {
      super(
          root,
          null,
          Channels.newChannel(out),
          null,
          IpcOption.DEFAULT,
          codec == Compression.ZSTD
              ? CommonsCompressionFactory.INSTANCE
              : NoCompressionCodec.Factory.INSTANCE,
          codec == Compression.ZSTD
              ? CompressionUtil.CodecType.ZSTD
              : CompressionUtil.CodecType.NO_COMPRESSION);
    }

    void pass(ArrowRecordBatch batch) {
      try (batch) {
        writeRecordBatch(batch);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final BufferAllocator memory = Memory.allocator();
  private final ColumnType[] types;
  private final VectorSchemaRoot root;
  private final OutputStream out;
  private final Writer file;
  private int rows;
  private long bytes;

  ArrowOutput(String path, List<Column> columns, Compression codec) throws IOException {
    types = columns.stream().map(Column::type).toArray(ColumnType[]::new);
    root = VectorSchemaRoot.create(new Schema(fields(columns)), memory);
    out = new BufferedOutputStream(Storage.create(path), 1 << 16);
    file = new Writer(root, out, codec);
    file.start();
  }

  private static List<Field> fields(List<Column> columns) {
    return columns.stream().map(column -> field(column, true)).toList();
  }

  private static Field field(Column column, boolean nullable) {
    ColumnType type = column.type();
    List<Field> children = fields(type.children());
    if (type.kind() == Kind.MAP) {
      children =
          List.of(
              new Field(
                  "entries",
                  FieldType.notNullable(ArrowType.Struct.INSTANCE),
                  List.of(field(type.children().get(0), false), children.get(1))));
    }
    return new Field(column.name(), new FieldType(nullable, arrowType(type), null), children);
  }

  private static ArrowType arrowType(ColumnType type) {
    TimeUnit unit =
        type.precision() == ColumnType.MICROS ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND;
    return switch (type.kind()) {
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case TINYINT -> new ArrowType.Int(Byte.SIZE, true);
      case SMALLINT -> new ArrowType.Int(Short.SIZE, true);
      case INTEGER -> new ArrowType.Int(Integer.SIZE, true);
      case BIGINT -> new ArrowType.Int(Long.SIZE, true);
      case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
      case UNKNOWN, TEXT, JSON -> ArrowType.Utf8.INSTANCE;
      case BYTES -> ArrowType.Binary.INSTANCE;
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIME -> new ArrowType.Time(unit, Long.SIZE);
      case TIMESTAMP, INSTANT ->
          new ArrowType.Timestamp(unit, type.kind() == Kind.INSTANT ? "UTC" : null);
      case LIST -> ArrowType.List.INSTANCE;
      case MAP -> new ArrowType.Map(false);
      case STRUCT -> ArrowType.Struct.INSTANCE;
    };
  }

  /** Adds the batches of a file that was written alike. */
  void append(String piece) throws IOException {
    try (ArrowFileReader reader =
        new ArrowFileReader(Storage.open(piece), memory) {
          @Override
          protected void loadRecordBatch(ArrowRecordBatch batch) {
            file.pass(batch);
          }
        }) {
      for (int left = reader.getRecordBlocks().size(); left > 0; left--) {
        reader.loadNextBatch();
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    for (int c = 0; c < types.length; c++) {
      set(root.getVector(c), rows, row[c], types[c]);
    }
    rows++;
    if (bytes > BATCH_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (rows > 0) {
      root.setRowCount(rows);
      file.writeBatch();
      root.getFieldVectors().forEach(FieldVector::reset);
    }
    rows = 0;
    bytes = 0;
  }

  /** A place that is never set is null. */
  private void set(FieldVector vector, int row, @Nullable Object value, ColumnType type) {
    bytes += Long.BYTES;
    if (value == null) {
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> ((BitVector) vector).setSafe(row, (Boolean) value ? 1 : 0);
      case TINYINT, SMALLINT, INTEGER, BIGINT ->
          ((BaseIntVector) vector).setWithPossibleTruncate(row, ((Number) value).longValue());
      case FLOAT -> ((Float4Vector) vector).setSafe(row, (Float) value);
      case DOUBLE -> ((Float8Vector) vector).setSafe(row, (Double) value);
      case DECIMAL -> ((DecimalVector) vector).setSafe(row, (BigDecimal) value);
      case DATE -> ((DateDayVector) vector).setSafe(row, Ticks.days((LocalDate) value));
      case TIME -> {
        if (vector instanceof TimeMicroVector micros) {
          micros.setSafe(row, Ticks.of(value, type));
        } else {
          ((TimeNanoVector) vector).setSafe(row, Ticks.of(value, type));
        }
      }
      case TIMESTAMP, INSTANT -> ((TimeStampVector) vector).setSafe(row, Ticks.of(value, type));
      case LIST, MAP, STRUCT -> setItems(vector, row, (List<?>) value, type);
      default -> {
        byte[] text = Values.bytes(value);
        ((BaseVariableWidthVector) vector).setSafe(row, text);
        bytes += text.length;
      }
    }
  }

  private void setItems(FieldVector vector, int row, List<?> items, ColumnType type) {
    if (vector instanceof ListVector lists) {
      int first = lists.startNewValue(row);
      for (int i = 0; i < items.size(); i++) {
        set(lists.getDataVector(), first + i, items.get(i), Values.itemType(type, i));
      }
      lists.endValue(row, items.size());
    } else {
      ((StructVector) vector).setIndexDefined(row);
      List<FieldVector> fields = vector.getChildrenFromFields();
      for (int i = 0; i < items.size(); i++) {
        set(fields.get(i), row, items.get(i), type.child(i));
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (memory;
        root;
        out) {
      flush();
      file.end();
    }
  }
}
