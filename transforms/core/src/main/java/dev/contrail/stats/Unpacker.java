package dev.contrail.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.contrail.beam.RecordType;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Packer} wrote. */
public final class Unpacker {
  private final ByteBuffer bytes;

  public Unpacker(InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(in);
    bytes = ByteBuffer.allocate(data.readInt());
    data.readFully(bytes.array());
  }

  public Unpacker(byte[] packed) {
    bytes = ByteBuffer.wrap(packed);
  }

  public boolean hasMore() {
    return bytes.hasRemaining();
  }

  public boolean getFlag() {
    return bytes.get() != 0;
  }

  public long getLong() {
    return bytes.getLong();
  }

  public double getDouble() {
    return bytes.getDouble();
  }

  /** Fills an array of the length that was written. */
  public void getDoubles(double[] values) {
    bytes.asDoubleBuffer().get(values);
    bytes.position(bytes.position() + values.length * Double.BYTES);
  }

  public byte[] getBytes() {
    byte[] value = new byte[bytes.getInt()];
    bytes.get(value);
    return value;
  }

  public <V> @Nullable V get(Class<V> type) {
    return getFlag() ? type.cast(known(type)) : null;
  }

  /** Reads values that were written together, and of which none was null. */
  public <V> void getAll(Class<V> type, Consumer<V> action) {
    for (long count = getLong(); count > 0; count--) {
      action.accept(requireNonNull(get(type)));
    }
  }

  private <V> @Nullable List<V> getList(Class<V> element) {
    if (!getFlag()) {
      return null;
    }
    List<V> list = new ArrayList<>();
    getAll(element, list::add);
    return List.copyOf(list);
  }

  private Object known(Class<?> type) {
    if (type == String.class) {
      return new String(getBytes(), UTF_8);
    } else if (type == Double.class) {
      return getDouble();
    } else if (type == Long.class) {
      return getLong();
    } else if (type == Integer.class) {
      return (int) getLong();
    } else if (type == Boolean.class) {
      return getFlag();
    } else if (type == LocalDate.class) {
      return LocalDate.ofEpochDay(getLong());
    } else if (type == byte[].class) {
      return getBytes();
    } else if (type.isEnum()) {
      String name = get(String.class);
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(name))
          .findAny()
          .orElseThrow();
    }
    RecordType record = RecordType.of(type);
    @Nullable Object[] values = new Object[record.size()];
    for (int i = 0; i < values.length; i++) {
      Class<?> element = record.elementType(i);
      values[i] = element == null ? get(record.boxedType(i)) : getList(element);
    }
    return record.create(values);
  }
}
