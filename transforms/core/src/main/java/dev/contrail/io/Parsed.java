package dev.contrail.io;

import dev.contrail.io.layout.Finding;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/**
 * What a reader gives: the records, and an account of all that did not go into them.
 *
 * @param rejected the rows that could not be used
 * @param findings the values that were repaired or became unknown; a column and problem may appear
 *     many times, to be added up with {@link Finding#plus}
 */
public record Parsed<T>(
    PCollection<T> records, PCollection<Rejected> rejected, PCollection<Finding> findings)
    implements POutput {

  @Override
  public Pipeline getPipeline() {
    return records.getPipeline();
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    return Map.of(
        new TupleTag<>("records"), records,
        new TupleTag<>("rejected"), rejected,
        new TupleTag<>("findings"), findings);
  }

  @Override
  public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {}
}
