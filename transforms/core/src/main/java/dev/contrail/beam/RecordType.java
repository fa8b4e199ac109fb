package dev.contrail.beam;

import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.annotations.SchemaIgnore;
import org.jspecify.annotations.Nullable;

/**
 * The components of a Java record, as named columns. One with {@link SchemaIgnore} is no column,
 * and the record needs a constructor without it.
 */
public final class RecordType {
  private static final ClassValue<RecordType> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordType computeValue(Class<?> type) {
          return new RecordType(type);
        }
      };

  private final Method[] accessors;
  private final Class<?>[] boxedTypes;
  private final Constructor<?> constructor;

  private RecordType(Class<?> type) {
    if (!type.isRecord()) {
      throw new IllegalArgumentException(type + " is not a record");
    }
    RecordComponent[] components =
        Arrays.stream(type.getRecordComponents())
            .filter(component -> !component.getAccessor().isAnnotationPresent(SchemaIgnore.class))
            .toArray(RecordComponent[]::new);
    accessors = new Method[components.length];
    Class<?>[] types = new Class<?>[components.length];
    Arrays.setAll(accessors, i -> components[i].getAccessor());
    Arrays.setAll(types, i -> components[i].getType());
    boxedTypes = MethodType.methodType(type, types).wrap().parameterArray();
    try {
      constructor = type.getDeclaredConstructor(types);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(type + " has no constructor for its columns", e);
    }
    // This also spares each call a look at its caller, which costs more than the call.
    AccessibleObject.setAccessible(accessors, true);
    constructor.setAccessible(true);
  }

  public static RecordType of(Class<?> type) {
    return KNOWN.get(type);
  }

  public int size() {
    return accessors.length;
  }

  /** A component's name in snake case: {@code depDelay} is {@code dep_delay}. */
  public String name(int component) {
    StringBuilder name = new StringBuilder();
    accessors[component]
        .getName()
        .chars()
        .forEach(c ->
            name.append(Character.isUpperCase(c) ? "_" : "")
                .append((char) Character.toLowerCase(c)));
    return name.toString();
  }

  public List<String> names() {
    return IntStream.range(0, size()).mapToObj(this::name).toList();
  }

  /** The values of a record's components. */
  public static List<@Nullable Object> values(Object record) {
    RecordType type = of(record.getClass());
    List<@Nullable Object> values = new ArrayList<>(type.size());
    for (int i = 0; i < type.size(); i++) {
      values.add(type.get(record, i));
    }
    return values;
  }

  public Class<?> boxedType(int component) {
    return boxedTypes[component];
  }

  /** What a component that is a list holds; null for any other component. */
  public @Nullable Class<?> elementType(int component) {
    return accessors[component].getGenericReturnType() instanceof ParameterizedType list
        ? (Class<?>) list.getActualTypeArguments()[0]
        : null;
  }

  public boolean isNullable(int component) {
    return !accessors[component].getReturnType().isPrimitive();
  }

  public @Nullable Object get(Object record, int component) {
    try {
      return accessors[component].invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot call " + accessors[component], e);
    }
  }

  public Object create(@Nullable Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot call " + constructor, e);
    }
  }
}
