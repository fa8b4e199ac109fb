package dev.contrail.options;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Validation;

/** The flags of every command that writes a folder of tables. */
public interface AnalysisOptions extends CommonOptions {
  @Flag(rank = 10, value = "DIR", role = Flag.Role.RUN)
  @Description("The folder for the tables.")
  @Validation.Required
  String getOutput();

  void setOutput(String value);

  @Flag(rank = 11, value = "error|overwrite|ignore", role = Flag.Role.RUN)
  @Description("What to do if the folder already holds files.")
  @Default.String("error")
  String getMode();

  void setMode(String value);

  @Flag(rank = 12, value = "csv|jsonl|parquet|orc|arrow")
  @Description("The format of the tables.")
  @Default.String("csv")
  String getFormat();

  void setFormat(String value);

  @Flag(rank = 35)
  @Description("Count rows that are equal in every column once, across files.")
  boolean isDropDuplicates();

  void setDropDuplicates(boolean value);
}
