package dev.contrail.io.layout;

import dev.contrail.io.values.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the problems of a file's values, by field, and judges a file by such counts. */
public final class Quality {
  private static final Problem[] PROBLEMS = Problem.values();

  /** Each field has a slot for each problem, and a last one for values given as unknown. */
  private static final int SLOTS = PROBLEMS.length + 1;

  /** Stands for that last slot in {@link #counts}. */
  private static final String UNKNOWN = "unknown";

  private final Layout<?> layout;
  private final long[] counts;
  private final @Nullable String[] examples;

  public Quality(Layout<?> layout) {
    this.layout = layout;
    counts = new long[layout.fields().size() * SLOTS];
    examples = new String[counts.length];
  }

  /** Takes on what {@link #counts} gave. */
  public static Quality of(Layout<?> layout, List<Finding> counts) {
    Quality quality = new Quality(layout);
    List<String> names = layout.fieldNames();
    for (Finding count : counts) {
      Problem problem =
          Stream.of(PROBLEMS).filter(p -> p.label().equals(count.problem())).findAny().orElse(null);
      quality.add(slot(names.indexOf(count.column()), problem), count.rows(), count.example());
    }
    return quality;
  }

  void add(int field, @Nullable Problem problem, String text) {
    add(slot(field, problem), 1, text);
  }

  private void add(int slot, long count, String text) {
    counts[slot] += count;
    String least = examples[slot];
    if (least == null || text.compareTo(least) < 0) {
      examples[slot] = text;
    }
  }

  /** All that was counted, by name, in a form that can be stored and added up. */
  public List<Finding> counts() {
    List<Finding> all = new ArrayList<>();
    for (int slot = 0; slot < counts.length; slot++) {
      String example = examples[slot];
      if (example != null) {
        String problem = slot % SLOTS < PROBLEMS.length ? PROBLEMS[slot % SLOTS].label() : UNKNOWN;
        all.add(
            new Finding(layout.fields().get(slot / SLOTS).name(), problem, counts[slot], example));
      }
    }
    return all;
  }

  /**
   * The problems of a whole file with this many usable rows. Dates that are all in another spelling
   * are the file's style and no problem; only a mix of spellings is reported.
   */
  public List<Finding> findings(long rows) {
    List<Finding> findings = counts();
    findings.removeIf(finding -> finding.problem().equals(UNKNOWN));
    for (Field<?> field : layout.fields()) {
      long others = 0;
      for (int slot = 0; slot < SLOTS; slot++) {
        others += counts[field.index() * SLOTS + slot];
      }
      if (field.role() == Field.Role.KEY && others == rows) {
        findings.removeIf(
            f -> f.column().equals(field.name()) && f.problem().equals(Problem.REPAIRED.label()));
      }
    }
    return findings;
  }

  /** Why a file with this many usable rows cannot be of its layout, if a vital field shows that. */
  public Optional<String> misfit(long rows) {
    for (Field<?> field : layout.fields()) {
      if (field.role() == Field.Role.PLAIN) {
        continue;
      }
      long given = rows - counts[slot(field.index(), null)];
      int unreadable = slot(field.index(), Problem.UNREADABLE);
      int undecodable = slot(field.index(), Problem.UNDECODABLE);
      int numeric = slot(field.index(), Problem.NUMERIC_ID);
      int serial = slot(field.index(), Problem.SERIAL_NUMBER);
      long lost = counts[unreadable] + counts[undecodable] + counts[serial];
      if (lost * 2 > given) {
        String cause;
        if (counts[serial] > counts[unreadable]) {
          cause =
              "as they are spreadsheet serial numbers such as "
                  + examples[serial]
                  + "; format the column as dates and save it again";
        } else if (counts[unreadable] > 0) {
          cause =
              "such as '%s'; if that is the wrong column, give --columns=%s=HEADER, or --columns=%2$s= for none"
                  .formatted(examples[unreadable], field.name());
        } else {
          cause = "as their bytes are not text; give --encoding";
        }
        return Optional.of(
            lost + " of " + given + " values of " + field.name() + " cannot be read, " + cause);
      }
      if (counts[numeric] > 0 && counts[numeric] + lost == given) {
        return Optional.of(
            "expected airport codes such as ATL as "
                + field.name()
                + ", but found only numeric ids such as "
                + examples[numeric]);
      }
    }
    return Optional.empty();
  }

  @SuppressWarnings("EnumOrdinal") // The slots last only as long as a job.
  private static int slot(int field, @Nullable Problem problem) {
    return field * SLOTS + (problem == null ? PROBLEMS.length : problem.ordinal());
  }
}
