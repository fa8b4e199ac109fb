package dev.contrail.io.output;

import dev.contrail.io.Audit;
import dev.contrail.io.Rejected;
import dev.contrail.io.layout.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.values.KV;

/** The three tables that account for every row of a run's inputs. */
public final class AuditTables {
  private AuditTables() {}

  public static List<Table<?>> of(List<Audit> audits) {
    List<Table<?>> tables = new ArrayList<>(counts(audits));
    tables.add(
        Table.<Rejected>of("rejected", action -> Audit.forEachRejected(audits, action))
            .columns(Rejected.class, row -> row));
    return tables;
  }

  /** The two that do not grow with the rows, in the order of these audits. */
  public static List<Table<?>> counts(List<Audit> audits) {
    return List.of(
        perInput("inputs", audits, Audit::files)
            .column("file", String.class, row -> row.getValue().file())
            .column("layout", String.class, row -> row.getValue().layout())
            .column("rows_read", Long.class, row -> row.getValue().rowsRead())
            .column("rows_kept", Long.class, row -> row.getValue().rowsKept())
            .column("rows_rejected", Long.class, row -> row.getValue().rowsRejected())
            .column("rows_filtered", Long.class, row -> row.getValue().rowsFiltered())
            .column("rows_duplicate", Long.class, row -> row.getValue().rowsDuplicate()),
        perInput("data_quality", audits, Audit::findings).columns(Finding.class, KV::getValue));
  }

  private static <R> Table<KV<String, R>> perInput(
      String name, List<Audit> audits, Function<Audit, List<R>> rows) {
    return Table.<KV<String, R>>of(
            name,
            action ->
                audits.forEach(
                    a -> rows.apply(a).forEach(row -> action.accept(KV.of(a.input(), row)))))
        .column("input", String.class, KV::getKey);
  }
}
