package dev.contrail.formats.parquet;

import dev.contrail.io.types.Column;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * The types in which columns are written: the standard ones, which Spark, DuckDB and pandas read.
 */
final class ParquetSchema {
  /** The most digits of a decimal that is stored as a long. */
  static final int LONG_DIGITS = 18;

  static final int DECIMAL_BYTES = 16;

  private ParquetSchema() {}

  static MessageType of(List<Column> columns) {
    return new MessageType("schema", fields(columns));
  }

  private static List<Type> fields(List<Column> columns) {
    return columns.stream().map(column -> field(column, Type.Repetition.OPTIONAL)).toList();
  }

  private static Type field(Column column, Type.Repetition repetition) {
    ColumnType type = column.type();
    if (!type.isNested()) {
      return Types.primitive(storage(type), repetition)
          .length(storage(type) == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? DECIMAL_BYTES : 0)
          .as(meaning(type))
          .named(column.name());
    }
    Types.GroupBuilder<org.apache.parquet.schema.GroupType> group = Types.buildGroup(repetition);
    List<Type> children = fields(type.children());
    switch (type.kind()) {
      case LIST ->
          group
              .as(LogicalTypeAnnotation.listType())
              .addField(Types.repeatedGroup().addField(children.get(0)).named("list"));
      case MAP ->
          group
              .as(LogicalTypeAnnotation.mapType())
              .addField(
                  Types.repeatedGroup()
                      .addFields(
                          field(type.children().get(0), Type.Repetition.REQUIRED), children.get(1))
                      .named("key_value"));
      default -> group.addFields(children.toArray(Type[]::new));
    }
    return group.named(column.name());
  }

  private static PrimitiveTypeName storage(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
      case TINYINT, SMALLINT, INTEGER, DATE -> PrimitiveTypeName.INT32;
      case BIGINT, TIME, TIMESTAMP, INSTANT -> PrimitiveTypeName.INT64;
      case FLOAT -> PrimitiveTypeName.FLOAT;
      case DOUBLE -> PrimitiveTypeName.DOUBLE;
      case DECIMAL ->
          type.precision() <= LONG_DIGITS
              ? PrimitiveTypeName.INT64
              : PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
      default -> PrimitiveTypeName.BINARY;
    };
  }

  private static @Nullable LogicalTypeAnnotation meaning(ColumnType type) {
    LogicalTypeAnnotation.TimeUnit unit =
        type.precision() == ColumnType.MICROS
            ? LogicalTypeAnnotation.TimeUnit.MICROS
            : LogicalTypeAnnotation.TimeUnit.NANOS;
    return switch (type.kind()) {
      case TINYINT -> LogicalTypeAnnotation.intType(Byte.SIZE, true);
      case SMALLINT -> LogicalTypeAnnotation.intType(Short.SIZE, true);
      case DECIMAL -> LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
      case TEXT -> LogicalTypeAnnotation.stringType();
      case JSON -> LogicalTypeAnnotation.jsonType();
      case DATE -> LogicalTypeAnnotation.dateType();
      case TIME -> LogicalTypeAnnotation.timeType(false, unit);
      case TIMESTAMP, INSTANT ->
          LogicalTypeAnnotation.timestampType(type.kind() == Kind.INSTANT, unit);
      default -> null;
    };
  }
}
