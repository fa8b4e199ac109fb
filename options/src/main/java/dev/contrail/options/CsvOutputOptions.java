package dev.contrail.options;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;

/** The flags of the commands that write arbitrary rows as CSV. */
public interface CsvOutputOptions extends PipelineOptions {
  @Flag(rank = 14, value = "true|false")
  @Description(
      "Whether CSV text that a spreadsheet would evaluate as a formula gets a leading apostrophe.")
  @Default.String("true")
  String getEscapeFormulas();

  void setEscapeFormulas(String value);
}
