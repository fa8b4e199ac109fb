package dev.contrail.tables.read;

import dev.contrail.RefusedException;
import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.RawRow;
import dev.contrail.io.types.Column;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns raw rows into the typed rows of a table. */
final class RowMaker implements Consumer<RawRow> {
  private static final int MOST_BINDINGS = 1 << 12;

  /** A raw row's column, and its place in the table. */
  record Slot(int column, int place, FileColumn source) {}

  private record Move(int column, int place, FileColumn.Reader reader) {}

  private final List<Column> columns;
  private final Function<Binding, List<Slot>> slots;
  private final Consumer<@Nullable Object[]> action;
  private final @Nullable Object[] values;
  private final IdentityHashMap<FileColumn, FileColumn.Reader> readers = new IdentityHashMap<>();
  private final IdentityHashMap<Binding, Move[]> byBinding = new IdentityHashMap<>();
  private @Nullable Binding binding;
  private Move[] moves = {};

  RowMaker(
      List<Column> columns,
      Function<Binding, List<Slot>> slots,
      Consumer<@Nullable Object[]> action) {
    this.columns = columns;
    this.slots = slots;
    this.action = action;
    this.values = new Object[columns.size()];
  }

  @Override
  public void accept(RawRow row) {
    if (row.binding() != binding) {
      bind(row.binding());
    }
    for (Move move : moves) {
      try {
        values[move.place] = row.isNull(move.column) ? null : move.reader.read(row, move.column);
      } catch (IllegalArgumentException e) {
        throw new RefusedException(
            row.binding().file()
                + ", column "
                + columns.get(move.place).name()
                + ": "
                + e.getMessage(),
            e);
      }
    }
    action.accept(values);
  }

  private void bind(Binding next) {
    if (byBinding.size() == MOST_BINDINGS
        || (binding != null && !binding.file().equals(next.file()))) {
      byBinding.clear();
      readers.clear();
    }
    binding = next;
    moves =
        byBinding.computeIfAbsent(
            next, own -> slots.apply(own).stream().map(this::move).toArray(Move[]::new));
    Arrays.fill(values, null);
  }

  private Move move(Slot slot) {
    return new Move(
        slot.column,
        slot.place,
        readers.computeIfAbsent(
            slot.source, source -> source.reader(columns.get(slot.place).type())));
  }
}
