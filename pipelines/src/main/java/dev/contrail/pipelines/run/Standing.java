package dev.contrail.pipelines.run;

import static java.util.Objects.requireNonNull;

import dev.contrail.io.Audit;
import dev.contrail.io.InputValidator;
import dev.contrail.stream.Checkpoint;
import dev.contrail.stream.LiveInput;
import dev.contrail.stream.feed.Ledger;
import dev.contrail.stream.feed.PartitionMark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/**
 * What a checkpoint says of its inputs.
 *
 * @param audits by the input's name
 * @param notes all that the user should have been told by now
 * @param faults what a batch would have been refused for
 * @param tables those whose keys the inputs have, and the others
 */
public record Standing(
    List<Audit> audits, Set<String> notes, List<String> faults, Selection tables) {
  static Standing of(Checkpoint state, List<LiveInput<?, ?, ?>> inputs, Analysis analysis) {
    Map<String, Audit> audits = new TreeMap<>();
    Map<String, Set<String>> fields = new HashMap<>();
    Set<String> notes = new LinkedHashSet<>();
    List<String> faults = new ArrayList<>();
    List<String> resultErrors = new ArrayList<>();
    for (LiveInput<?, ?, ?> input : inputs) {
      Ledger ledger = state.input(input.name()).ledger();
      Audit audit = input.reader().audit(ledger.reports());
      audits.put(input.name(), audit);
      fields.put(input.name(), audit.fields());
      notes.addAll(ledger.notes());
      notes.addAll(audit.notes());
      faults.addAll(ledger.refusals());
      resultErrors.addAll(ledger.findDoubleCounts());
      InputValidator validator = input.reader().createValidator();
      resultErrors.addAll(validator.validateTables(ledger.getBookmarks()));
      validator
          .validateMessages(
              input.feed().address(),
              ledger.partitions().stream().map(PartitionMark::report).toList())
          .ifPresent(resultErrors::add);
    }
    faults.forEach(fault ->
        notes.add(fault + "\n  The stream goes on, and reads the file if that becomes possible."));
    if (state.trouble() != null) {
      notes.add(state.trouble() + (state.last() ? "" : "; trying again"));
    }

    // An input that has shown no columns yet may still have any.
    BiPredicate<String, String> has =
        (input, field) -> {
          Set<String> shown = requireNonNull(fields.get(input));
          return shown.isEmpty() || shown.contains(field);
        };
    resultErrors.addAll(analysis.complaints(has));
    resultErrors.addAll(
        analysis.readers.unusedColumns((input, field, header) -> has.test(input, field)));
    notes.addAll(resultErrors);
    faults.addAll(resultErrors);
    Selection tables = analysis.select(has);
    notes.addAll(tables.notes());
    return new Standing(List.copyOf(audits.values()), notes, faults, tables);
  }
}
