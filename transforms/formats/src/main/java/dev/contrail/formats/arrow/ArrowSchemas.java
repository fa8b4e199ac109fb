package dev.contrail.formats.arrow;

import dev.contrail.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Deserializes schemas. Arrow Java has no vectors for decimal32 and decimal64, so those become
 * integer fields, which have the same buffers, with the precision and scale as metadata.
 */
final class ArrowSchemas {
  private static final String PRECISION_KEY = "contrail.decimal.precision";
  private static final String SCALE_KEY = "contrail.decimal.scale";

  private ArrowSchemas() {}

  static Schema convertSchema(org.apache.arrow.flatbuf.Schema stored) {
    if (stored.endianness() != Endianness.Little) {
      throw new RefusedException("it is big-endian Arrow; only little-endian Arrow can be read");
    }
    return new Schema(
        IntStream.range(0, stored.fieldsLength())
            .mapToObj(index -> convertField(stored.fields(index)))
            .toList());
  }

  /** Returns the decimal type of an integer field that holds unscaled values, or null. */
  static ArrowType.@Nullable Decimal getNarrowDecimalType(Field field) {
    String precision = field.getMetadata().get(PRECISION_KEY);
    String scale = field.getMetadata().get(SCALE_KEY);
    return precision == null || scale == null
        ? null
        : new ArrowType.Decimal(Integer.parseInt(precision), Integer.parseInt(scale), 128);
  }

  /** Drops the stored metadata, so an extension type is read as its storage type. */
  private static Field convertField(org.apache.arrow.flatbuf.Field stored) {
    if (Byte.toUnsignedInt(stored.typeType()) >= Type.names.length) {
      throw new RefusedException(
          "column %s has Arrow type id %d, which is newer than this reader"
              .formatted(stored.name(), Byte.toUnsignedInt(stored.typeType())));
    }
    List<Field> children =
        IntStream.range(0, stored.childrenLength())
            .mapToObj(index -> convertField(stored.children(index)))
            .toList();
    ArrowType type;
    Map<String, String> metadata = Map.of();
    if (stored.typeType() == Type.Decimal
        && stored.type(new Decimal()) instanceof Decimal decimal
        && decimal.bitWidth() <= Long.SIZE) {
      type = new ArrowType.Int(decimal.bitWidth(), true);
      metadata =
          Map.of(
              PRECISION_KEY, Integer.toString(decimal.precision()),
              SCALE_KEY, Integer.toString(decimal.scale()));
    } else {
      type = ArrowType.getTypeForField(stored);
    }
    return new Field(
        stored.name(),
        new FieldType(stored.nullable(), type, convertEncoding(stored.dictionary()), metadata),
        children);
  }

  private static @Nullable DictionaryEncoding convertEncoding(
      org.apache.arrow.flatbuf.@Nullable DictionaryEncoding stored) {
    if (stored == null) {
      return null;
    }
    ArrowType.Int indexType =
        stored.indexType() == null
            ? null
            : new ArrowType.Int(stored.indexType().bitWidth(), stored.indexType().isSigned());
    return new DictionaryEncoding(stored.id(), stored.isOrdered(), indexType);
  }
}
