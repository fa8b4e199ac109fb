package dev.contrail.pipelines.query;

import static java.util.Comparator.comparingInt;

import dev.contrail.io.Audit;
import dev.contrail.io.FileReport;
import dev.contrail.io.Rejected;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.types.Column;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.EscapeNotice;
import dev.contrail.pipelines.console.Figure;
import dev.contrail.pipelines.run.Accounts;
import dev.contrail.tables.write.Save;
import dev.contrail.tables.write.Target;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Accounts for the rows of a script's inputs, each once, however many statements read it. */
final class ScriptAccounts {
  private final Console console;
  private final boolean streaming;
  private final Set<String> told = new HashSet<>();
  private final Map<List<String>, Audit> accounted = new LinkedHashMap<>();
  private final List<Audit> pending = new ArrayList<>();
  private @Nullable Target rejected;

  /** A stream saves the rejected rows itself. */
  ScriptAccounts(@Nullable Target rejected, boolean streaming, Console console) {
    this.rejected = rejected;
    this.streaming = streaming;
    this.console = console;
  }

  void add(Audit audit) {
    pending.add(audit);
  }

  /** Those that have been settled. */
  List<Audit> audits() {
    return List.copyOf(accounted.values());
  }

  /** Tells the notes that are new. */
  void tell(List<String> notes) {
    Accounts.tell(notes.stream().filter(told::add).toList(), console);
  }

  /**
   * Says what became of the rows that were read since the last time, and saves those rejected ones
   * that are not saved yet. Gives what it said.
   */
  List<Figure> settle(Consumer<String> report) throws IOException {
    List<Audit> fresh = new ArrayList<>();
    Map<List<String>, Set<Figure>> lines = new LinkedHashMap<>();
    // Each read of an input finds the problems of its own columns.
    pending.sort(comparingInt(audit -> -audit.findings().size()));
    for (Audit audit : pending) {
      List<String> files =
          Stream.concat(Stream.of(audit.input()), audit.files().stream().map(FileReport::file))
              .toList();
      tell(audit.notes());
      lines
          .computeIfAbsent(files, first -> new LinkedHashSet<>(List.of(Accounts.totals(audit))))
          .addAll(Accounts.findings(audit));
      if (accounted.putIfAbsent(files, audit) == null) {
        fresh.add(audit);
      }
    }
    pending.clear();
    List<Figure> said = lines.values().stream().flatMap(Set::stream).toList();
    said.stream().map(Figure::line).forEach(report);
    Target target = rejected;
    if (target == null) {
      fresh.forEach(audit -> Accounts.tellOfLost(audit, console));
    } else if (!streaming) {
      try (Closeable _ = Save.reserve(target)) {
        for (Save save : Save.prepare(target, Set.of()).stream().toList()) {
          long escapedCellCount =
              Accounts.save(save, Column.of(Rejected.class), Accounts.rejectedRows(fresh));
          EscapeNotice.print(console, escapedCellCount, target.path());
          rejected = target.with(SaveMode.APPEND);
        }
      }
    }
    return said;
  }
}
