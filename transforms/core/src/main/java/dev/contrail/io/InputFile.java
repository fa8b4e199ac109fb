package dev.contrail.io;

import dev.contrail.RefusedException;
import dev.contrail.io.files.Sheet;
import dev.contrail.io.files.Source;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Format;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.MisfitException;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Ending;
import dev.contrail.io.text.Rows;
import dev.contrail.io.values.Conventions;
import dev.contrail.io.values.Evidence;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A table of an input, as its start or its footer shows it. */
sealed interface InputFile extends Serializable permits TextFile, ColumnarFile {
  /**
   * Finds a table's format and columns.
   *
   * @param doubtful whether nothing but its content says that it is a table
   */
  static InputFile inspect(int index, Source source, Recipe<?> recipe, boolean doubtful)
      throws IOException, MisfitException {
    if (source.entry() instanceof Sheet sheet && sheet.hidden()) {
      throw new MisfitException("is a hidden sheet", MisfitException.Kind.NO_TABLE);
    }
    Optional<Format> columnar =
        source.entry() instanceof Sheet
            ? Optional.empty()
            : Format.ofContent(source.name(), source.start());
    return columnar.isPresent()
        ? ColumnarFile.inspect(index, source, columnar.get(), recipe)
        : TextFile.inspect(index, source, recipe, doubtful);
  }

  /** Refuses a file if reading it, as far as this report goes, ended at a fault. */
  static void requireNoFault(FileReport read, Rows.End end) {
    if (end.fault() != null) {
      throw new RefusedException(
          read.file() + ", line " + (read.seen().lines() + 1) + ": " + end.fault());
    }
  }

  /** Its place in the input. */
  int index();

  Source source();

  Heading heading();

  /** The clues in its first rows. */
  List<Evidence.Sighting> sampledClues();

  default Evidence getSampledEvidence() {
    return new Evidence().append(sampledClues(), 0);
  }

  /** The conventions to try first. A right guess saves reading it again; a wrong one is safe. */
  Conventions guess();

  /** The same table, to be read first by {@code conventions}. */
  InputFile withGuess(Conventions conventions);

  /** The same table, given that some of its rows have these fields. */
  default InputFile withFields(Layout<?> layout, Collection<String> fields) {
    return this;
  }

  /** A hash of its start or its footer, which is equal for tables of equal content. */
  long headChecksum();

  /** One line for each thing at its start that was skipped, or is in doubt. */
  default List<String> notes() {
    return List.of();
  }

  /** The number of lines before its first row. */
  int headerLines();

  /** The report of those lines. */
  default FileReport start() {
    return FileReport.start(name(), heading().label(), headerLines())
        .withClues(heading().binding().getHeaderClues(headerLines()));
  }

  /** About how many bytes its rows have as text, or a weight that stands for that. */
  long dataSize();

  /** Rather too many than too few. */
  long estimatedRows();

  /** All its rows as one part. */
  Part whole(Conventions conventions);

  /** Its rows in parts of about equal size, near this one; in one part if it cannot be split. */
  List<Part> split(long splitSize);

  /** Hands the rows of a part to a sink, and reports their bytes to {@link ReadProgress}. */
  Rows.End read(Part part, Layout<?> layout, RowSink sink) throws IOException;

  /** Hands the rows past a bookmark to a sink. */
  Rows.End readOn(Bookmark start, Ending ending, Layout<?> layout, RowSink sink) throws IOException;

  /** The same table, read with no field passed over. */
  default InputFile withEveryField(Recipe<?> recipe) {
    try {
      return inspect(
          index(),
          source(),
          recipe.with(recipe.settings().ignoring(recipe.layout(), Set.of())),
          false);
    } catch (IOException e) {
      throw unreadable(e);
    } catch (MisfitException e) {
      throw new RefusedException(name() + " changed during the run", e);
    }
  }

  default String name() {
    return source().name();
  }

  default Bookmark firstBookmark() {
    return new Bookmark(whole(guess()).from(), false, guess(), start());
  }

  default RefusedException unreadable(IOException cause) {
    return new RefusedException(name() + " cannot be read: " + Storage.reason(cause), cause);
  }
}
