package dev.contrail.tables.read;

import static java.util.Objects.requireNonNullElse;

import dev.contrail.io.Heading;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import dev.contrail.io.values.Moment;
import dev.contrail.io.values.Texts;
import java.io.Reader;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of text, and how its values are to be read.
 *
 * @param mark null unless they are numbers with this decimal mark
 * @param order null unless they are dates in this order
 * @param doubt why they stay text, though they look like numbers or dates
 */
record Inferred(
    Traits traits, @Nullable DecimalMark mark, @Nullable DateOrder order, @Nullable String doubt)
    implements FileColumn {
  private static final int MOST_DATES = 1 << 14;

  /** The decimal mark and the date order that some columns prove; null unless they agree. */
  record Consensus(@Nullable DecimalMark mark, @Nullable DateOrder order) {
    static Consensus of(Collection<Traits> columns) {
      return new Consensus(
          findSole(columns.stream().map(Inferred::provenMark)),
          findSole(columns.stream().map(Inferred::provenOrder)));
    }

    private static <V> @Nullable V findSole(Stream<@Nullable V> values) {
      List<V> distinct = values.filter(Objects::nonNull).distinct().toList();
      return distinct.size() == 1 ? distinct.getFirst() : null;
    }
  }

  /**
   * What a caller says, else what a file's columns agree on, else what those of the input do.
   *
   * @param commasMayList whether {@code 1,5} may be two numbers, as commas part the file's fields
   *     too
   */
  record Habits(
      @Nullable DecimalMark mark,
      boolean commasMayList,
      @Nullable DateOrder order,
      boolean orderGiven) {
    static Habits of(
        Consensus ofFile,
        Consensus ofInput,
        Heading file,
        @Nullable DecimalMark mark,
        @Nullable DateOrder order) {
      DecimalMark shownMark = ofFile.mark != null ? ofFile.mark : ofInput.mark;
      if (file.favoursPoint()) {
        shownMark = ofFile.mark == DecimalMark.COMMA ? null : DecimalMark.POINT;
      }
      DateOrder shownOrder = ofFile.order != null ? ofFile.order : ofInput.order;
      return new Habits(
          file.format() != Format.CSV ? DecimalMark.POINT : mark != null ? mark : shownMark,
          file.favoursPoint() && mark != DecimalMark.COMMA,
          order != null ? order : shownOrder,
          order != null);
    }
  }

  static Inferred of(Traits traits, Habits habits) {
    if (traits.point.all || traits.comma.all) {
      DecimalMark proven = provenMark(traits);
      boolean indifferent =
          traits.point.all && traits.comma.all && !traits.has(Traits.Sign.EITHER_MARK);
      DecimalMark mark = proven != null ? proven : indifferent ? DecimalMark.POINT : habits.mark;
      if (mark == null || (mark == DecimalMark.COMMA && habits.commasMayList)) {
        return new Inferred(
            traits,
            null,
            null,
            "the input does not settle which mark is the decimal one; give --decimalMark");
      }
      return new Inferred(traits, traits.numbers(mark).all ? mark : null, null, null);
    }
    DateOrder proven = provenOrder(traits);
    if (proven == null && !traits.readings.contains(Traits.Reading.MONTH_FIRST)) {
      String stray =
          traits.stray > 0
              ? "it has values such as '" + traits.example + "'"
              : "its values are not all written in one way";
      return new Inferred(
          traits,
          null,
          null,
          traits.typed > traits.stray && traits.readings.isEmpty() ? stray : null);
    }
    if (traits.has(Traits.Sign.SHORT_YEAR) && !habits.orderGiven) {
      return new Inferred(
          traits,
          null,
          null,
          "some of its years have two digits; give --dateOrder to read them as 1987 to 2086");
    }
    DateOrder order = habits.orderGiven || proven == null ? habits.order : proven;
    return order == null && traits.has(Traits.Sign.EITHER_ORDER)
        ? new Inferred(
            traits, null, null, "no date shows the order of day and month; give --dateOrder")
        : new Inferred(traits, null, requireNonNullElse(order, DateOrder.MONTH_FIRST), null);
  }

  /** Groups of three digits alone prove nothing: an IP address may have them. */
  private static @Nullable DecimalMark provenMark(Traits traits) {
    DecimalMark only = traits.point.all ? DecimalMark.POINT : DecimalMark.COMMA;
    return traits.point.all != traits.comma.all && traits.numbers(only).broken ? only : null;
  }

  private static @Nullable DateOrder provenOrder(Traits traits) {
    boolean dayFirst = traits.readings.contains(Traits.Reading.DAY_FIRST);
    return dayFirst == traits.readings.contains(Traits.Reading.MONTH_FIRST)
        ? null
        : dayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
  }

  @Override
  public ColumnType type() {
    if (!traits.has(Traits.Sign.VALUE)) {
      return ColumnType.UNKNOWN;
    }
    if (mark != null) {
      return traits.numbers(mark).type();
    }
    int precision = traits.has(Traits.Sign.NANOS) ? ColumnType.NANOS : ColumnType.MICROS;
    return Stream.of(
            ColumnType.BOOLEAN,
            ColumnType.of(Kind.JSON),
            ColumnType.DATE,
            ColumnType.time(Kind.TIMESTAMP, precision),
            ColumnType.time(Kind.INSTANT, precision))
        .filter(this::fits)
        .findFirst()
        .orElse(ColumnType.TEXT);
  }

  @Override
  public boolean fits(ColumnType type) {
    boolean timeFits =
        order != null && (type.precision() == ColumnType.NANOS || !traits.has(Traits.Sign.NANOS));
    return !traits.has(Traits.Sign.VALUE)
        || switch (type.kind()) {
          case TEXT -> true;
          case BOOLEAN -> traits.readings.contains(Traits.Reading.BOOLEAN);
          case JSON -> traits.readings.contains(Traits.Reading.JSON);
          case DATE -> order != null && !traits.has(Traits.Sign.TIME_OF_DAY);
          case TIMESTAMP -> timeFits && !traits.has(Traits.Sign.ZONE);
          case INSTANT -> timeFits && !traits.has(Traits.Sign.NO_ZONE);
          default -> mark != null && traits.numbers(mark).fits(type);
        };
  }

  @Override
  public Reader reader(ColumnType as) {
    if (as.kind() == Kind.TEXT) {
      return Inferred::text;
    }
    CellText cell = new CellText();
    NumberText number = mark == DecimalMark.COMMA ? cell.comma : cell.point;
    Map<String, Object> known = new HashMap<>();
    return (row, column) -> {
      if (!cell.load(row, column)) {
        return null;
      }
      if (mark != null && cell.isNumber(number)) {
        return number(number, as);
      }
      String word = cell.word();
      Object value = known.get(word);
      if (value == null) {
        value = word(cell, word, as);
        if (value != null && as.kind() == Kind.DATE && known.size() < MOST_DATES) {
          known.put(word, value);
        }
      }
      return value;
    };
  }

  private static String text(RawRow row, int column) {
    String text = row.text(column);
    // An escape in JSON can give half of a character, which UTF-8 has no bytes for.
    if (row.form(column) == RawRow.Form.STRING) {
      for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
        c = text.codePointAt(i);
        if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
          throw new IllegalArgumentException("a text has half of a surrogate pair");
        }
      }
    }
    return text;
  }

  private static Object number(NumberText number, ColumnType as) {
    return switch (as.kind()) {
      case BIGINT -> (Object) number.toLong();
      case DOUBLE -> (Object) number.toDouble();
      case DECIMAL -> number.toDecimal().setScale(as.scale(), RoundingMode.UNNECESSARY);
      default -> (Object) (int) number.toLong();
    };
  }

  private @Nullable Object word(CellText cell, String word, ColumnType as) {
    Double infinite = cell.infinite(word);
    if (infinite != null || Texts.meansUnknown(word)) {
      return infinite;
    }
    if (as.kind() == Kind.BOOLEAN || as.kind() == Kind.JSON) {
      return as.kind() == Kind.JSON ? word : Boolean.valueOf(word);
    }
    Moment moment =
        order == null ? null : Moment.parse(word, new Conventions(order, DecimalMark.POINT));
    if (moment == null) {
      throw new IllegalArgumentException("it changed during the run");
    }
    return as.kind() == Kind.DATE
        ? moment.date()
        : as.kind() == Kind.INSTANT ? moment.instant() : moment.local();
  }
}
