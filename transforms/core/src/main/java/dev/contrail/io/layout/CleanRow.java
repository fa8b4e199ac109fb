package dev.contrail.io.layout;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.contrail.io.types.ColumnType;
import dev.contrail.io.values.Cell;
import dev.contrail.io.values.Clue;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Evidence;
import dev.contrail.io.values.Problem;
import dev.contrail.io.values.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The row being read, as clean values by field. One instance serves every row of a file in turn:
 * {@link #begin}, {@link #set} for each column, and then {@link Layout#build}.
 */
public final class CleanRow {
  /** A binding, ready to be read through. */
  public static final class Columns {
    private final Binding binding;
    private final @Nullable CellCache[] caches;

    private final char[][] constants;

    private Columns(Binding binding, @Nullable CellCache[] caches) {
      this.binding = binding;
      this.caches = caches;
      this.constants =
          binding.constants().stream()
              .map(text -> requireNonNullElse(text, "").toCharArray())
              .toArray(char[][]::new);
    }

    public Binding binding() {
      return binding;
    }
  }

  /** Why such a row is rejected. */
  public static final String TOTALS = "a row of totals";

  public static final String NO_VALUE = "no value can be read";

  private final Layout<?> layout;
  private final Field<?>[] keys;
  private final List<Field<?>> fields;
  private final Conventions conventions;
  private final CellCaches known;
  private final @Nullable CellCache[] cacheOfField;
  private final @Nullable String[] unitOfField;
  private final CellCache.Entry[] cells;
  private final Set<Clue> reportedClues = EnumSet.noneOf(Clue.class);
  private final @Nullable RawRow raw;
  private Columns columns;
  private @Nullable CleanBatch batch;
  private int at;
  private boolean cellsPending;
  private boolean notable;
  private boolean filled;
  private @Nullable Field<?> derived;
  private Evidence.@Nullable Sighting pendingClue;

  /** A row that is kept {@link #raw} too if its sink wants that, or if the layout is verbatim. */
  public CleanRow(Layout<?> layout, Conventions conventions, RowSink sink) {
    this.known = sink.caches();
    this.layout = layout;
    this.conventions = conventions;
    fields = layout.fields();
    keys = fields.stream().filter(field -> field.role() == Field.Role.KEY).toArray(Field<?>[]::new);
    cells = new CellCache.Entry[fields.size()];
    cacheOfField = new CellCache[fields.size()];
    unitOfField = new String[fields.size()];
    columns = new Columns(new Binding(layout, List.of(), Mapping.NONE), new CellCache[0]);
    raw = sink.wantsRaw() || layout.isVerbatim() ? new RawRow(columns.binding) : null;
  }

  /** Prepares a binding for {@link #begin}. */
  public Columns columns(Binding binding) {
    @Nullable CellCache[] caches = new CellCache[binding.columns().size()];
    for (int column = 0; column < caches.length; column++) {
      int field = binding.fieldOf(column);
      if (field >= 0) {
        if (cacheOfField[field] == null
            || !Objects.equals(unitOfField[field], binding.getUnit(column))) {
          unitOfField[field] = binding.getUnit(column);
          cacheOfField[field] = known.of(fields.get(field), binding, column, conventions);
        }
        caches[column] = cacheOfField[field];
      }
    }
    return new Columns(binding, caches);
  }

  /** Starts a row that has these columns. */
  public void begin(Columns next) {
    notable = false;
    filled = false;
    if (next != columns) {
      columns = next;
      Arrays.fill(cells, CellCache.Entry.ABSENT);
    }
    if (derived != null) {
      cells[derived.index()] = CellCache.Entry.ABSENT;
      derived = null;
    }
    if (raw != null || next.constants.length > 0) {
      beginExtras();
    }
  }

  private void beginExtras() {
    if (raw != null) {
      raw.begin(columns.binding);
    }
    for (int i = 0; i < columns.constants.length; i++) {
      int column = columns.caches.length - columns.constants.length + i;
      char[] text = columns.constants[i];
      set(column, text, 0, text.length);
      if (raw != null && columns.binding.constants().get(i) != null) {
        raw.set(column, RawRow.Form.QUOTED, text, 0, text.length);
      }
    }
  }

  /** The row as its file has it, which the parser fills; null if nobody wants that. */
  public @Nullable RawRow raw() {
    return raw;
  }

  public Binding binding() {
    return columns.binding;
  }

  /** Gives a column its text. */
  public void set(int column, char[] chars, int offset, int length) {
    CellCache cache = columns.caches[column];
    if (cache != null) {
      put(cache.fieldIndex, cache.get(chars, offset, length));
    }
  }

  /** Gives a column a number in its format's own spelling, which no convention changes. */
  public void setNumber(int column, char[] chars, int offset, int length) {
    CellCache cache = columns.caches[column];
    if (cache != null) {
      put(cache.fieldIndex, cache.ofNumbers().get(chars, offset, length));
    }
  }

  /** Gives a column something that no field can hold, such as a list. */
  public void setUnreadable(int column, String text) {
    CellCache cache = columns.caches[column];
    if (cache != null) {
      put(cache.fieldIndex, CellCache.Entry.of(text, Cell.lost(Problem.UNREADABLE)));
    }
  }

  /** Prepares for the batches of a columnar file whose columns have these types. */
  public CleanBatch batches(Columns of, List<ColumnType> types) {
    TypedCache[] typed =
        IntStream.range(0, types.size())
            .filter(column -> of.caches[column] != null)
            .mapToObj(
                column -> new TypedCache(requireNonNull(of.caches[column]), types.get(column)))
            .toArray(TypedCache[]::new);
    batch = new CleanBatch(typed, cells.length);
    return batch;
  }

  /**
   * Gives the columns their values in one row of the batch, where they stay unless more is needed.
   */
  public void set(int row) {
    CleanBatch rows = requireNonNull(batch);
    at = row;
    cellsPending = true;
    filled |= rows.has(row, TypedCache.FILLED);
    notable |= rows.has(row, TypedCache.NOTABLE);
  }

  private CellCache.Entry[] cells() {
    if (cellsPending) {
      cellsPending = false;
      requireNonNull(batch).copyCells(at, cells);
    }
    return cells;
  }

  private void put(int field, CellCache.Entry entry) {
    cells[field] = entry;
    notable |= entry.notable;
    filled |= entry.value != null;
  }

  /** The value of a field; null where it is unknown, or the file has no such column. */
  @SuppressWarnings("unchecked") // The cell came from this field's own cleaner.
  public <V> @Nullable V get(Field<V> field) {
    TypedCache column = batch == null ? null : batch.of(field.index());
    return (V) (column == null ? cells[field.index()].value : column.values[column.ids[at]]);
  }

  public @Nullable Problem problem(Field<?> field) {
    return cells()[field.index()].problem;
  }

  /** The text of a field. That of a value which took its cleaner's shortcut is not kept. */
  public String text(Field<?> field) {
    return cells()[field.index()].text;
  }

  /** Whether the file has a column for a field. */
  public boolean isRead(Field<?> field) {
    return cells[field.index()] != CellCache.Entry.ABSENT
        || (batch != null && batch.of(field.index()) != null);
  }

  /** Reports a problem with deriving a field from its stand-ins. One field a row. */
  public void report(Field<?> field, Cell<?> cell, String text) {
    cells()[field.index()] = CellCache.Entry.of(text, cell);
    derived = field;
    notable = true;
  }

  /** Reports what building the record shows about its file. Only the first of a kind is kept. */
  public void reportClue(Clue clue, Object value) {
    if (reportedClues.add(clue)) {
      pendingClue = new Evidence.Sighting(clue, 0, value.toString());
      notable = true;
    }
  }

  /** Why no record can be made of the row, or null if one can. */
  public @Nullable String flaw() {
    String flaw = notable && isTotal() ? TOTALS : layout.flaw(this);
    boolean hasValue = filled && !(notable && hasOnlyPunctuation());
    return flaw != null || hasValue || layout.isVerbatim() ? flaw : NO_VALUE;
  }

  /** Whether it lacks every key and has only values such as "-", as a rule below a header does. */
  private boolean hasOnlyPunctuation() {
    return lacksKeys()
        && Stream.of(cells())
            .allMatch(cell ->
                cell.value == null
                    || (cell.value instanceof String text
                        && text.codePoints().noneMatch(Character::isLetterOrDigit)));
  }

  /** A copy of a spreadsheet in any format may have one: it says so, and lacks every key. */
  private boolean isTotal() {
    return lacksKeys()
        && Stream.of(cells()).anyMatch(cell -> cell.suspect && Texts.meansTotal(cell.text));
  }

  private boolean lacksKeys() {
    for (Field<?> key : keys) {
      if (get(key) != null) {
        return false;
      }
    }
    return keys.length > 0;
  }

  /** Whether the row may be no data at all, but blank, a header or a total, or has a flaw. */
  public boolean isSuspect() {
    if (notable) {
      for (CellCache.Entry cell : cells()) {
        if (cell.suspect) {
          return true;
        }
      }
    }
    return flaw() != null;
  }

  /** The problems of this row alone. */
  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    for (Field<?> field : fields) {
      CellCache.Entry cell = cells()[field.index()];
      if (cell.problem != null) {
        findings.add(new Finding(field.name(), cell.problem.label(), 1, cell.text));
      }
    }
    return findings;
  }

  /** Which value of this row shows that its conventions are wrong, or null if none does. */
  public @Nullable String contradiction() {
    for (int index = 0; notable && index < cells.length; index++) {
      CellCache.Entry cell = cells()[index];
      if (cell.clue != null && conventions.isDisprovedBy(cell.clue)) {
        return cell.text
            + " does not fit the date order "
            + conventions.dateOrder()
            + " and the decimal mark "
            + conventions.decimalMark();
      }
    }
    return null;
  }

  /** Records the clues of a usable row, and its problems too if it counts. */
  public void account(long line, @Nullable Quality quality, Evidence evidence) {
    if (!notable) {
      return;
    }
    if (pendingClue != null) {
      evidence.add(pendingClue.clue(), line, pendingClue.text());
      pendingClue = null;
    }
    if (columns.binding.isNarrow() && lacksKeys()) {
      evidence.add(Clue.NO_KEY, line, "");
    }
    for (int index = 0; index < cells.length; index++) {
      CellCache.Entry cell = cells()[index];
      if (cell.notable) {
        if (cell.clue != null) {
          evidence.add(cell.clue, line, cell.text);
        }
        if (cell.counted && quality != null) {
          quality.add(index, cell.problem, cell.text);
        }
        cell.notable = cell.counted || cell.suspect;
      }
    }
  }
}
