package dev.contrail.sql.function;

import dev.contrail.RefusedException;
import dev.contrail.io.types.ColumnType;
import dev.contrail.io.types.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operators. Whole numbers are computed in 64 bits and never wrap, {@code /} gives a fraction,
 * and division by zero is null.
 */
final class Arithmetic {
  private enum Sign {
    PLUS("+"),
    MINUS("-"),
    TIMES("*"),
    REST("%");

    private final String symbol;

    Sign(String symbol) {
      this.symbol = symbol;
    }

    @Nullable Object ofDoubles(double a, double b) {
      return switch (this) {
        case PLUS -> a + b;
        case MINUS -> a - b;
        case TIMES -> a * b;
        case REST -> b == 0 ? null : (Object) (a % b);
      };
    }

    @Nullable Object ofLongs(long a, long b) {
      try {
        return switch (this) {
          case PLUS -> Math.addExact(a, b);
          case MINUS -> Math.subtractExact(a, b);
          case TIMES -> Math.multiplyExact(a, b);
          case REST -> b == 0 ? null : (Object) (a % b);
        };
      } catch (ArithmeticException e) {
        throw new RefusedException(
            a + " " + symbol + " " + b + " is too large for a BIGINT; cast one side to DOUBLE", e);
      }
    }

    @Nullable BigDecimal ofDecimals(BigDecimal a, BigDecimal b) {
      return switch (this) {
        case PLUS -> a.add(b);
        case MINUS -> a.subtract(b);
        case TIMES -> a.multiply(b);
        case REST -> b.signum() == 0 ? null : a.remainder(b);
      };
    }
  }

  private Arithmetic() {}

  static List<Scalar> all() {
    List<Scalar> all = new ArrayList<>();
    for (Sign sign : Sign.values()) {
      all.add(
          new Scalar(
              sign.symbol, "value value", true, given -> bind(sign, given.get(0), given.get(1))));
    }
    all.add(
        new Scalar("/", "double double", true, given -> divideDoubles(given.get(0), given.get(1))));
    all.add(
        new Scalar(
            "//", "number number", true, given -> divideIntegers(given.get(0), given.get(1))));
    all.add(
        new Scalar(
            "negative",
            "value",
            true,
            given -> bind(Sign.TIMES, given.get(0), Term.constant(-1, ColumnType.INTEGER))));
    return all;
  }

  private static Term divideDoubles(Term dividend, Term divisor) {
    return Casts.to(ColumnType.DOUBLE, dividend)
        .with(
            Casts.to(ColumnType.DOUBLE, divisor),
            ColumnType.DOUBLE,
            (a, b) -> (Double) b == 0 ? null : (Object) ((Double) a / (Double) b));
  }

  /**
   * Truncates toward zero if both operands are integers. Otherwise it equals {@code /}, as in
   * DuckDB.
   */
  private static Term divideIntegers(Term dividend, Term divisor) {
    if (!Casts.isWhole(dividend.type()) || !Casts.isWhole(divisor.type())) {
      return divideDoubles(dividend, divisor);
    }
    return Scalar.call(
        "//",
        List.of(dividend, divisor),
        ColumnType.BIGINT,
        operands -> {
          long divisorValue = ((Number) operands[1]).longValue();
          return divisorValue == 0
              ? null
              : (Object) Math.divideExact(((Number) operands[0]).longValue(), divisorValue);
        });
  }

  private static @Nullable Term bind(Sign sign, Term left, Term right) {
    Term a = left.type().kind() == Kind.UNKNOWN ? Casts.to(ColumnType.INTEGER, left) : left;
    Term b = right.type().kind() == Kind.UNKNOWN ? Casts.to(ColumnType.INTEGER, right) : right;
    if (Casts.isNumber(a.type()) && Casts.isNumber(b.type())) {
      return ofNumbers(sign, a, b);
    }
    if (sign == Sign.TIMES) {
      Term interval = Term.isInterval(a.type()) ? a : b;
      return Term.isInterval(interval.type())
              && (Casts.isWhole(a.type()) || Casts.isWhole(b.type()))
          ? ofWholes(sign, a, b, interval.type())
          : null;
    }
    if (sign == Sign.REST) {
      return null;
    }
    if (Term.isInterval(a.type()) && Term.isInterval(b.type())) {
      ColumnType both = Casts.common(a.type(), b.type());
      return both == null ? null : ofWholes(sign, a, b, both);
    }
    if (sign == Sign.MINUS && a.type().kind() == Kind.DATE && b.type().kind() == Kind.DATE) {
      return a.with(
          b,
          ColumnType.BIGINT,
          (end, start) -> ChronoUnit.DAYS.between((LocalDate) start, (LocalDate) end));
    }
    if (sign == Sign.MINUS && Casts.isMoment(a.type()) && Casts.isMoment(b.type())) {
      throw new RefusedException(
          "the difference of two timestamps is not supported; date_diff('second', start, end) gives a number");
    }
    return sign == Sign.PLUS && Casts.isMoment(b.type())
        ? shifted(b, a, 1)
        : shifted(a, b, sign == Sign.PLUS ? 1 : -1);
  }

  private static Term ofNumbers(Sign sign, Term a, Term b) {
    if (Casts.isWhole(a.type()) && Casts.isWhole(b.type())) {
      return ofWholes(sign, a, b, ColumnType.BIGINT);
    }
    ColumnType type =
        Casts.isFloating(a.type()) || Casts.isFloating(b.type())
            ? ColumnType.DOUBLE
            : decimalOf(sign, a.type(), b.type());
    if (type.kind() == Kind.DOUBLE) {
      return Casts.to(type, a)
          .with(Casts.to(type, b), type, (x, y) -> sign.ofDoubles((Double) x, (Double) y));
    }
    return Scalar.call(
        sign.symbol,
        List.of(a, b),
        type,
        both -> {
          BigDecimal value =
              sign.ofDecimals(Casts.exactly((Number) both[0]), Casts.exactly((Number) both[1]));
          return value == null ? null : Casts.fit(value, type, RoundingMode.UNNECESSARY);
        });
  }

  private static ColumnType decimalOf(Sign sign, ColumnType a, ColumnType b) {
    int scale = sign == Sign.TIMES ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
    return Casts.decimal(
        scale
            + (sign == Sign.TIMES
                ? a.wholeDigits() + b.wholeDigits()
                : Math.max(a.wholeDigits(), b.wholeDigits()) + 1),
        scale);
  }

  private static Term ofWholes(Sign sign, Term a, Term b, ColumnType type) {
    return a.with(
        b, type, (x, y) -> sign.ofLongs(((Number) x).longValue(), ((Number) y).longValue()));
  }

  /** A time, moved by an interval; or a date, by a number of days. */
  private static @Nullable Term shifted(Term time, Term by, int direction) {
    boolean days = time.type().kind() == Kind.DATE && Casts.isWhole(by.type());
    if (!Casts.isMoment(time.type()) || !(days || Term.isInterval(by.type()))) {
      return null;
    }
    ChronoUnit unit =
        days
            ? ChronoUnit.DAYS
            : by.type().equals(Term.MONTHS) ? ChronoUnit.MONTHS : ChronoUnit.MILLIS;
    Term start =
        time.type().kind() == Kind.DATE && by.type().equals(Term.MILLIS)
            ? Casts.to(Casts.TIMESTAMP, time)
            : time;
    return Scalar.call(
        "+",
        List.of(start, by),
        start.type(),
        both ->
            TimeFunctions.like(
                both[0],
                TimeFunctions.clock(both[0])
                    .plus(direction * ((Number) both[1]).longValue(), unit)));
  }
}
