package dev.contrail.formats.arrow;

import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.types.Ticks;
import dev.contrail.io.types.Values;
import java.math.BigDecimal;
import java.security.Timestamp;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * What a vector means, and how to take a value from whichever batch it holds.
 *
 * @param getter gives a value that is not null
 */
record ArrowColumn(FieldVector vector, ColumnType type, IntFunction<@Nullable Object> getter) {
  private static final long MILLIS_PER_DAY = 86_400_000;

  @Nullable Object value(int row) {
    return vector.isNull(row) ? null : getter.apply(row);
  }

  static ArrowColumn of(FieldVector vector, DictionaryProvider dictionaries) {
    return of(vector, ArrowSchemas.getNarrowDecimalType(vector.getField()), dictionaries);
  }

  /** {@code narrowDecimal} is passed on, as a dictionary's vector lacks its field's metadata. */
  private static ArrowColumn of(
      FieldVector vector,
      ArrowType.@Nullable Decimal narrowDecimal,
      DictionaryProvider dictionaries) {
    DictionaryEncoding encoding = vector.getField().getDictionary();
    if (encoding != null) {
      ArrowColumn entries =
          of(dictionaries.lookup(encoding.getId()).getVector(), narrowDecimal, dictionaries);
      return new ArrowColumn(
          vector,
          entries.type,
          row ->
              entries.value(
                  (int)
                      Objects.checkIndex(
                          ((BaseIntVector) vector).getValueAsLong(row),
                          entries.vector.getValueCount())));
    }
    ArrowType type = vector.getField().getType();
    return switch (type.getTypeID()) {
      case Null -> new ArrowColumn(vector, ColumnType.UNKNOWN, row -> null);
      case Bool -> new ArrowColumn(vector, ColumnType.BOOLEAN, vector::getObject);
      case Int ->
          narrowDecimal == null
              ? whole(vector, (ArrowType.Int) type)
              : decimal(
                  vector,
                  narrowDecimal,
                  row ->
                      BigDecimal.valueOf(
                          ((BaseIntVector) vector).getValueAsLong(row), narrowDecimal.getScale()));
      case FloatingPoint ->
          vector instanceof Float2Vector halves
              ? new ArrowColumn(vector, ColumnType.of(Kind.FLOAT), halves::getValueAsFloat)
              : new ArrowColumn(
                  vector,
                  ColumnType.of(vector instanceof Float4Vector ? Kind.FLOAT : Kind.DOUBLE),
                  vector::getObject);
      case Decimal ->
          decimal(vector, (ArrowType.Decimal) type, row -> (BigDecimal) vector.getObject(row));
      case Utf8, LargeUtf8, Utf8View ->
          new ArrowColumn(vector, ColumnType.TEXT, row -> text((Text) vector.getObject(row)));
      case Binary, LargeBinary, BinaryView, FixedSizeBinary ->
          new ArrowColumn(vector, ColumnType.BYTES, vector::getObject);
      case Date -> date(vector, ((ArrowType.Date) type).getUnit());
      case Time ->
          time(
              vector,
              Kind.TIME,
              ((ArrowType.Time) type).getUnit(),
              ((ArrowType.Time) type).getBitWidth());
      case Timestamp -> {
        String zone = ((ArrowType.Timestamp) type).getTimezone();
        yield time(
            vector,
            zone == null || zone.isEmpty() ? Kind.TIMESTAMP : Kind.INSTANT,
            ((ArrowType.Timestamp) type).getUnit(),
            Long.SIZE);
      }
      case List, LargeList, FixedSizeList, Map, Struct ->
          nested(
              vector,
              vector.getChildrenFromFields().stream()
                  .map(child -> of(child, dictionaries))
                  .toList());
      // Durations and intervals print in ISO 8601.
      default ->
          new ArrowColumn(
              vector, ColumnType.TEXT, row -> Objects.toString(vector.getObject(row), null));
    };
  }

  private static ArrowColumn decimal(
      FieldVector vector, ArrowType.Decimal stored, IntFunction<BigDecimal> values) {
    ColumnType type = ColumnType.decimal(stored.getPrecision(), stored.getScale());
    return new ArrowColumn(
        vector,
        type,
        type.kind() == Kind.TEXT ? row -> values.apply(row).toPlainString() : values::apply);
  }

  private static Object text(Text stored) {
    return Values.decode(stored.getBytes(), 0, (int) stored.getLength());
  }

  private static ArrowColumn date(FieldVector vector, DateUnit unit) {
    return new ArrowColumn(
        vector,
        ColumnType.DATE,
        row ->
            LocalDate.ofEpochDay(
                unit == DateUnit.DAY
                    ? ticks(vector, Integer.SIZE, row)
                    : Math.floorDiv(ticks(vector, Long.SIZE, row), MILLIS_PER_DAY)));
  }

  private static ArrowColumn whole(FieldVector vector, ArrowType.Int stored) {
    ColumnType type = ColumnType.whole(stored.getBitWidth(), stored.getIsSigned());
    BaseIntVector numbers = (BaseIntVector) vector;
    return new ArrowColumn(
        vector,
        type,
        switch (type.kind()) {
          case DECIMAL -> row -> new BigDecimal(Long.toUnsignedString(numbers.getValueAsLong(row)));
          case BIGINT -> numbers::getValueAsLong;
          default -> row -> (int) numbers.getValueAsLong(row);
        });
  }

  private static ArrowColumn time(FieldVector vector, Kind kind, TimeUnit unit, int bits) {
    long perSecond =
        switch (unit) {
          case SECOND -> Ticks.SECONDS;
          case MILLISECOND -> Ticks.MILLIS;
          case MICROSECOND -> Ticks.MICROS;
          case NANOSECOND -> Ticks.NANOS;
        };
    // pandas has long given every time nanoseconds, which Spark cannot read from Parquet.
    return new ArrowColumn(
        vector,
        ColumnType.time(kind, perSecond == Ticks.NANOS ? ColumnType.UNDECLARED : ColumnType.MICROS),
        row -> Ticks.time(kind, ticks(vector, bits, row), perSecond));
  }

  private static long ticks(FieldVector vector, int bits, int row) {
    return bits == Long.SIZE
        ? vector.getDataBuffer().getLong((long) row * Long.BYTES)
        : vector.getDataBuffer().getInt((long) row * Integer.BYTES);
  }

  private static ArrowColumn nested(FieldVector vector, List<ArrowColumn> children) {
    ArrowType.ArrowTypeID id = vector.getField().getType().getTypeID();
    if (id == ArrowType.ArrowTypeID.Struct) {
      return new ArrowColumn(
          vector,
          ColumnType.struct(
              children.stream()
                  .map(child -> new Column(child.vector.getName(), child.type))
                  .toList()),
          row -> children.stream().map(child -> child.value(row)).toList());
    }
    ArrowColumn items = children.getFirst();
    return new ArrowColumn(
        vector,
        id == ArrowType.ArrowTypeID.Map
            ? ColumnType.map(items.type.child(0), items.type.child(1))
            : ColumnType.list(items.type),
        row ->
            (vector instanceof LargeListVector large
                    ? IntStream.range(
                        (int) large.getElementStartIndex(row), (int) large.getElementEndIndex(row))
                    : IntStream.range(
                        ((BaseListVector) vector).getElementStartIndex(row),
                        ((BaseListVector) vector).getElementEndIndex(row)))
                .mapToObj(items::value)
                .toList());
  }
}
