package dev.contrail.io;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.layout.Binding;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.values.Conventions;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The parts of one file, put together again. It checks the guesses that each had to make. */
final class SplitFile implements Serializable {
  private static final long serialVersionUID = 1;

  private final Recipe<?> recipe;
  private final InputFile file;
  private final List<PartReport> parts;
  private final FileReport report;

  /** The parts must be all of the file's, in order. */
  SplitFile(Recipe<?> recipe, List<PartReport> parts) {
    this.recipe = recipe;
    this.parts = parts;
    this.file = parts.getFirst().part().file();
    FileReport sum = file.start();
    for (PartReport part : parts) {
      sum = sum.plus(part.rows());
      if (part.end().unfinished()) {
        break;
      }
      InputFile.requireNoFault(sum, part.end());
    }
    this.report = sum;
  }

  FileReport report() {
    return report;
  }

  boolean favoursPoint() {
    return file.heading().favoursPoint();
  }

  /** The conventions that its parts were read by. */
  Conventions getConventions() {
    return parts.getFirst().part().conventions();
  }

  int getFileIndex() {
    return file.index();
  }

  /** Whether each part began on a row, and read its values as the whole file shows they must be. */
  boolean guessesHeld() {
    return !splitInsideQuote()
        && !wasTooNarrow()
        && !missedFileScopedField()
        && recipe.allows(report, getConventions());
  }

  /** What to read in the place of one of the file's parts, given what the parts have shown. */
  Stream<Part> correct(Part part) {
    if (guessesHeld()) {
      return Stream.of(part);
    }
    if (splitInsideQuote()) {
      return part.isFirst() ? Stream.of(file.whole(part.conventions())) : Stream.empty();
    }
    InputFile widened = wasTooNarrow() ? file.withEveryField(recipe) : file;
    return Stream.of(
        new Part(
            widened.withFields(recipe.layout(), report.seen().fields()),
            part.from(),
            part.to(),
            recipe.resolveConventions(report, getConventions())));
  }

  /** Whether later rows of JSON Lines have a field that the file was taken to lack. */
  private boolean missedFileScopedField() {
    Binding binding = file.heading().binding();
    Set<String> assumed = requireNonNull(binding.getContext().fields());
    return file.heading().isOpen()
        && recipe.layout().getFileScopedFields(binding).stream()
            .anyMatch(field -> report.seen().fields().contains(field) && !assumed.contains(field));
  }

  private boolean wasTooNarrow() {
    return file.heading().binding().isNarrow() && report.evidence().needsEveryField();
  }

  private boolean splitInsideQuote() {
    return parts.stream().anyMatch(part -> part.end().unfinished());
  }

  /** Refuses the file if its rows, taken together, cannot be trusted. */
  void check() {
    recipe.check(report, file.heading());
  }

  /** Visits the rejected rows by line. Where they are many, it reads the file again. */
  void forEachRejected(Consumer<Rejected> action) {
    FileReport sum = file.start();
    for (PartReport part : parts) {
      FileReport before = sum;
      Consumer<Rejected> locate = rejected -> action.accept(before.locate(rejected));
      if (part.firstRejected().size() == part.rows().rowsRejected()) {
        part.firstRejected().forEach(locate);
      } else {
        findRejected(part.part(), locate);
      }
      sum = sum.plus(part.rows());
    }
  }

  private void findRejected(Part part, Consumer<Rejected> action) {
    RowSink sink =
        new RowSink() {
          @Override
          public void accept(long line, CleanRow row) {}

          @Override
          public void reject(long line, String reason, String text) {
            action.accept(new Rejected(null, line, reason, text));
          }
        };
    part.read(recipe.layout(), sink);
  }
}
