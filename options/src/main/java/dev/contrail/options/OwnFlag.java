package dev.contrail.options;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.Validation;
import org.jspecify.annotations.Nullable;

/** One of a command's own flags, as its getter declares it. */
record OwnFlag(String name, Method getter, Flag flag) {

  /** The flags of an options interface, in the order of its help. */
  static List<OwnFlag> of(Class<?> options) {
    List<OwnFlag> flags = new ArrayList<>();
    for (Method getter : options.getMethods()) {
      Flag flag = getter.getAnnotation(Flag.class);
      if (flag != null) {
        flags.add(new OwnFlag(flag.name().isEmpty() ? nameOf(getter) : flag.name(), getter, flag));
      }
    }
    flags.sort(Comparator.comparingInt(own -> own.flag().rank()));
    return flags;
  }

  /** The flag of a getter, or an empty text for any other method. */
  static String nameOf(Method method) {
    String name = method.getName();
    int prefix = name.startsWith("get") ? 3 : name.startsWith("is") ? 2 : name.length();
    return prefix == name.length()
        ? ""
        : Character.toLowerCase(name.charAt(prefix)) + name.substring(prefix + 1);
  }

  boolean isSwitch() {
    return getter.getReturnType() == boolean.class;
  }

  boolean isRequired() {
    return getter.isAnnotationPresent(Validation.Required.class);
  }

  String usage() {
    return "--" + name + (isSwitch() ? "" : "=" + flag.value());
  }

  String description() {
    String text = getter.getAnnotation(Description.class).value();
    if (byDefault() != null) {
      return text + " Default: " + byDefault() + ".";
    }
    return isRequired() ? text + " Required." : text;
  }

  boolean needsStreaming() {
    return flag.role() == Flag.Role.STREAM_RESULT || flag.role() == Flag.Role.STREAM_PACE;
  }

  /** The flag as it would be typed, if it bears on the result and is not at its default. */
  Optional<String> decisive(PipelineOptions options) {
    if (flag.role() != Flag.Role.RESULT && flag.role() != Flag.Role.STREAM_RESULT) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(getter.invoke(options))
          .map(value -> value instanceof Double number ? plain(number) : value.toString())
          .filter(value -> !value.equals(isSwitch() ? "false" : byDefault()))
          .map(value -> "--" + name + "=" + value);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot call " + getter, e);
    }
  }

  private @Nullable String byDefault() {
    Default.String word = getter.getAnnotation(Default.String.class);
    Default.Integer number = getter.getAnnotation(Default.Integer.class);
    Default.Double amount = getter.getAnnotation(Default.Double.class);
    return word != null
        ? word.value()
        : number != null
            ? String.valueOf(number.value())
            : amount != null ? plain(amount.value()) : null;
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** The one value that the words given for this flag make. */
  String value(List<String> words) {
    if (words.isEmpty() && isSwitch()) {
      return "true";
    }
    boolean takesCharacter = flag.value().startsWith("CHAR");
    if (words.isEmpty()
        || words.stream().anyMatch(takesCharacter ? String::isEmpty : String::isBlank)) {
      throw new UsageException("--" + name + " needs a value, as in " + usage());
    }
    if (words.size() > 1 && !flag.list()) {
      throw new UsageException("--" + name + " takes one value, but was given " + words);
    }
    String value = String.join(",", words);
    Class<?> type = getter.getReturnType();
    if (isSwitch() && !value.matches("true|false")) {
      throw new UsageException("--" + name + " takes no value, or true or false, but not " + value);
    }
    if ((type == int.class && !value.matches("\\d{1,9}"))
        || (type == Long.class && !value.matches("\\d{1,18}"))) {
      throw new UsageException("--" + name + " takes a whole number from 0 up, but not " + value);
    }
    if (type == double.class && !value.matches("\\d{1,15}(\\.\\d+)?|\\.\\d+")) {
      throw new UsageException(
          "--" + name + " takes a number from 0 up, such as 12.5, but not " + value);
    }
    return value;
  }
}
