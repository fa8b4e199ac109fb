package dev.contrail.formats.orc;

import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Compression;
import dev.contrail.io.format.RowWriter;
import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.types.Ticks;
import dev.contrail.io.types.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** Writes an ORC file. */
final class OrcOutput implements RowWriter {
  /** A worker holds one stripe, and a reader can split a file at each. */
  private static final int STRIPE_BYTES = 32 << 20;

  private static final int BATCH_BYTES = 4 << 20;

  private final ColumnType[] types;
  private final Writer file;
  private final VectorizedRowBatch batch;
  private long textBytes;

  OrcOutput(String path, List<Column> columns, Compression codec) throws IOException {
    types = columns.stream().map(Column::type).toArray(ColumnType[]::new);
    file = start(path, columns, codec);
    batch = file.getSchema().createRowBatch();
  }

  private static Writer start(String path, List<Column> columns, Compression codec)
      throws IOException {
    CompressionKind kind =
        switch (codec) {
          case NONE -> CompressionKind.NONE;
          case SNAPPY -> CompressionKind.SNAPPY;
          case GZIP -> CompressionKind.ZLIB;
          case ZSTD -> CompressionKind.ZSTD;
          case LZ4 -> CompressionKind.LZ4;
        };
    return OrcFiles.writer(
        path,
        options ->
            options
                .setSchema(schema(ColumnType.struct(columns)))
                .compress(kind)
                .stripeSize(STRIPE_BYTES)
                .blockPadding(false)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true));
  }

  static void concatenate(List<String> pieces, String path, List<Column> columns, Compression codec)
      throws IOException {
    try (Writer whole = start(path, columns, codec)) {
      for (String piece : pieces) {
        try (SeekableByteChannel channel = Storage.open(piece);
            Reader reader = OrcFiles.reader(channel)) {
          List<StripeStatistics> statistics = reader.getStripeStatistics();
          for (int i = 0; i < statistics.size(); i++) {
            StripeInformation stripe = reader.getStripes().get(i);
            ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(stripe.getLength()));
            IOUtils.readFully(channel.position(stripe.getOffset()), bytes);
            whole.appendStripe(
                bytes.array(),
                0,
                bytes.capacity(),
                stripe,
                new StripeStatistics[] {statistics.get(i)});
          }
        }
        Storage.delete(piece);
      }
    }
  }

  private static TypeDescription schema(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> TypeDescription.createBoolean();
      case TINYINT -> TypeDescription.createByte();
      case SMALLINT -> TypeDescription.createShort();
      case INTEGER -> TypeDescription.createInt();
      case BIGINT -> TypeDescription.createLong();
      case FLOAT -> TypeDescription.createFloat();
      case DOUBLE -> TypeDescription.createDouble();
      case DECIMAL ->
          TypeDescription.createDecimal().withScale(type.scale()).withPrecision(type.precision());
      case UNKNOWN, TEXT, JSON, TIME -> TypeDescription.createString();
      case BYTES -> TypeDescription.createBinary();
      case DATE -> TypeDescription.createDate();
      case TIMESTAMP -> TypeDescription.createTimestamp();
      case INSTANT ->
          TypeDescription.createTimestampInstant().setAttribute(OrcColumn.SPARK_TYPE, "timestamp");
      case LIST -> TypeDescription.createList(schema(type.child(0)));
      case MAP -> TypeDescription.createMap(schema(type.child(0)), schema(type.child(1)));
      case STRUCT -> {
        TypeDescription struct = TypeDescription.createStruct();
        type.children().forEach(field -> struct.addField(field.name(), schema(field.type())));
        yield struct;
      }
    };
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    for (int c = 0; c < types.length; c++) {
      set(batch.cols[c], batch.size, row[c], types[c]);
    }
    if (++batch.size == batch.getMaxSize() || textBytes > BATCH_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    file.addRowBatch(batch);
    batch.reset();
    textBytes = 0;
  }

  private void set(ColumnVector vector, int row, @Nullable Object value, ColumnType type) {
    vector.isNull[row] = value == null;
    if (value == null) {
      vector.noNulls = false;
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[row] = (Boolean) value ? 1 : 0;
      case TINYINT, SMALLINT, INTEGER, BIGINT ->
          ((LongColumnVector) vector).vector[row] = ((Number) value).longValue();
      case DATE ->
          ((DateColumnVector) vector).setUsingProlepticCalendar(true).vector[row] =
              Ticks.days((LocalDate) value);
      case FLOAT, DOUBLE ->
          ((DoubleColumnVector) vector).vector[row] = ((Number) value).doubleValue();
      case DECIMAL ->
          ((DecimalColumnVector) vector).set(row, HiveDecimal.create((BigDecimal) value));
      case TIMESTAMP, INSTANT -> setTime((TimestampColumnVector) vector, row, value);
      case LIST, MAP -> setItems((MultiValuedColumnVector) vector, row, (List<?>) value, type);
      case STRUCT -> {
        ColumnVector[] fields = ((StructColumnVector) vector).fields;
        for (int i = 0; i < fields.length; i++) {
          set(fields[i], row, ((List<?>) value).get(i), type.child(i));
        }
      }
      default -> {
        byte[] bytes = Values.bytes(value);
        ((BytesColumnVector) vector).setRef(row, bytes, 0, bytes.length);
        textBytes += bytes.length;
      }
    }
  }

  private static void setTime(TimestampColumnVector times, int row, Object value) {
    Instant time = Ticks.instant(value);
    if (time.getEpochSecond() == -1 && time.getNano() >= 1_000_000) {
      throw new IllegalArgumentException(
          "ORC has no way to tell " + value + " from the time a second later");
    }
    times.setUsingProlepticCalendar(true).time[row] = time.toEpochMilli();
    times.nanos[row] = time.getNano();
  }

  private void setItems(MultiValuedColumnVector vector, int row, List<?> items, ColumnType type) {
    List<ColumnVector> children =
        vector instanceof MapColumnVector map
            ? List.of(map.keys, map.values)
            : List.of(((ListColumnVector) vector).child);
    int first = vector.childCount;
    vector.offsets[row] = first;
    vector.lengths[row] = items.size();
    vector.childCount += items.size();
    for (int c = 0; c < children.size(); c++) {
      if (children.get(c).isNull.length < vector.childCount) {
        children.get(c).ensureSize(2 * vector.childCount, true);
      }
      for (int i = 0; i < items.size(); i++) {
        set(
            children.get(c),
            first + i,
            type.kind() == Kind.MAP ? ((List<?>) items.get(i)).get(c) : items.get(i),
            type.child(c));
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      flush();
    }
  }
}
