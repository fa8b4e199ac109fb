package dev.contrail.io.layout;

import org.jspecify.annotations.Nullable;

/** A file is not a table of the kind that was asked for. The message continues its name. */
public final class MisfitException extends Exception {
  private static final long serialVersionUID = 1;

  /** What the file is instead, which decides whether it may be skipped. */
  public enum Kind {
    EMPTY,
    /** A readme or the like. */
    NO_TABLE,
    /** Data of another kind or format. */
    OTHER_TABLE,
    /** The right kind of table, with a fault. */
    FAULTY
  }

  private final Kind kind;
  private final @Nullable Binding columns;

  public MisfitException(String message, Kind kind) {
    this(message, kind, null);
  }

  private MisfitException(String message, Kind kind, @Nullable Binding columns) {
    super(message);
    this.kind = kind;
    this.columns = columns;
  }

  /** Says why these columns are not those of a layout, and how to map them. */
  public static MisfitException of(Layout<?> layout, Binding columns, Kind kind) {
    String message =
        "is not a table of " + layout.input() + ": " + layout.misfit(columns).orElseThrow();
    FileLayout known = columns.getFileLayout();
    if (known == null || known.rowType().isRecord()) {
      String shown = String.join(", ", columns.header());
      message += ". It has " + (shown.length() > 200 ? shown.substring(0, 200) + "..." : shown);
      message += kind == Kind.NO_TABLE ? "" : ". " + ColumnSuggestions.describe(layout, columns);
    }
    return new MisfitException(message.replaceAll("\\p{Cntrl}", " "), kind, columns);
  }

  /** The same exception with a sentence added to its message. */
  public MisfitException withHint(String hint) {
    return new MisfitException(getMessage() + ". " + hint, kind, columns);
  }

  /** The header that came nearest to fitting, if the file has any. */
  public @Nullable Binding getColumns() {
    return columns;
  }

  public Kind kind() {
    return kind;
  }
}
