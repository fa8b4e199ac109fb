package dev.contrail.pipelines.run;

import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.files.Storage;
import dev.contrail.io.format.Format;
import dev.contrail.io.output.AuditTables;
import dev.contrail.io.output.SaveMode;
import dev.contrail.io.output.Table;
import dev.contrail.io.output.TableFiles;
import dev.contrail.options.AnalysisOptions;
import dev.contrail.pipelines.console.Console;
import dev.contrail.pipelines.console.Figure;
import dev.contrail.pipelines.page.Excerpts;
import dev.contrail.pipelines.page.Page;
import dev.contrail.sql.function.Summary;
import dev.contrail.stream.Checkpoint;
import dev.contrail.stream.CheckpointFolder;
import dev.contrail.stream.ClosedWindows;
import dev.contrail.stream.InputState;
import dev.contrail.stream.Journal;
import dev.contrail.stream.LiveInput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The tables of an analysis, as those of a stream. */
final class TablePublication implements Publication {
  private static final String OPEN_PART = "/part-last";

  private final Analysis analysis;
  private final AnalysisOptions options;
  private final Duration refresh;
  private final Console console;
  private final ClosedWindows closedWindows = new ClosedWindows();
  private int tables;

  TablePublication(Analysis analysis, AnalysisOptions options, Duration refresh, Console console) {
    this.refresh = refresh;
    this.analysis = analysis;
    this.options = options;
    this.console = console;
  }

  @Override
  public String folder() {
    return options.getOutput();
  }

  @Override
  public SaveMode mode() {
    return Analysis.mode(options);
  }

  @Override
  public Format format() {
    return Analysis.format(options);
  }

  @Override
  public boolean mayReplace(OutputFolder output, String stateFolder) throws IOException {
    return Analysis.mayReplace(output, stateFolder, options, console);
  }

  @Override
  public Summary stage(
      Checkpoint state,
      Standing standing,
      CheckpointFolder from,
      OutputFolder output,
      Set<String> files)
      throws IOException {
    List<Table<?>> all = new ArrayList<>();
    List<Table<?>> shown = new ArrayList<>();
    List<Figure> figures = new ArrayList<>();
    analysis.outputs.forEach(each -> add(each, state, all, shown, figures));
    all.removeIf(table -> !standing.tables().wanted().contains(table.name()));
    shown.retainAll(all);
    all.addAll(AuditTables.counts(standing.audits()));
    Excerpts excerpts = new Excerpts();
    for (Table<?> table : all) {
      TableFiles.write(excerpts.watch(table), output.staging(), format());
      files.add(TableFiles.name(table.name(), format()));
    }
    tables = all.size() + stageJournals(state, from, output, files);
    List<Figure> accounts =
        standing.audits().stream()
            .map(audit -> Figure.rows(audit, isBounded(audit.input()) ? "late" : "filtered"))
            .toList();
    for (Page page : analysis.page(standing.tables(), console).stream().toList()) {
      figures.forEach(figure -> page.addFigure(figure.label(), figure.text()));
      accounts.forEach(figure -> page.addAccount(figure.label(), figure.text()));
      page.addExcerpts(excerpts.lines());
      explainStream(page, state, standing);
      page.write(output.staging() + "/" + Page.FILE);
      files.add(Page.FILE);
    }
    figures.addAll(accounts);
    return new Summary(figures, shown);
  }

  private void explainStream(Page page, Checkpoint state, Standing standing) {
    page.addNotes(standing.notes());
    page.leaveOut("rejected", "a stream keeps these rows in the folder rejected");
    if (analysis.sources.stream().anyMatch(source -> source.bound() != null)) {
      page.warn(
          "The windows that the watermark has passed are in the folder closed. The charts of time and motion show only the open ones.");
    }
    if (!state.last()) {
      page.keepCurrent(refresh);
    }
  }

  private static <O> void add(
      Analysis.Output<O> each,
      Checkpoint state,
      List<Table<?>> all,
      List<Table<?>> shown,
      List<Figure> figures) {
    O result = each.result().in(state);
    List<Table<?>> tables = each.section().tables().apply(result);
    all.addAll(tables);
    tables.stream()
        .filter(table -> table.name().equals(each.section().shown()))
        .forEach(shown::add);
    figures.addAll(each.section().headline().apply(result));
  }

  /**
   * Stages the parts that are not yet in place, and gives the number of tables beside the closed
   * ones.
   */
  private int stageJournals(
      Checkpoint state, CheckpointFolder from, OutputFolder output, Set<String> files)
      throws IOException {
    Predicate<String> published = output.published();
    Map<String, List<Journal>> open = new HashMap<>();
    for (InputState input : state.inputs()) {
      files.addAll(closedWindows.stageParts(input, from, published, output.staging()));
      for (Journal journal : input.journals()) {
        if (journal.table().equals(ClosedWindows.JOURNAL)) {
          continue;
        }
        for (String part : journal.paths()) {
          if (!published.test(part)) {
            Storage.copy(from.part(part), output.staging() + "/" + part);
          }
          files.add(part);
        }
        if (!journal.table().startsWith(LiveInput.CLOSED)) {
          open.computeIfAbsent(
                  TableFiles.name(journal.table() + OPEN_PART, format()), part -> new ArrayList<>())
              .add(journal);
        }
      }
    }
    for (Map.Entry<String, List<Journal>> part : open.entrySet()) {
      Journal.writeTails(part.getValue(), output.staging() + "/" + part.getKey(), format());
      files.add(part.getKey());
    }
    return open.size();
  }

  private boolean isBounded(String name) {
    return analysis.sources.stream()
        .anyMatch(source -> source.reader().input().equals(name) && source.bound() != null);
  }

  @Override
  public void finish(List<Figure> figures) {
    figures.forEach(figure -> console.out().println(figure.line()));
    console.out().println(Figure.tables(tables, folder()).line());
  }
}
