package dev.contrail.options;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Validation;
import org.jspecify.annotations.Nullable;

/** The flags of {@code contrail convert}. */
public interface ConvertOptions extends CommonOptions, CsvOutputOptions, ReadingFlags {
  @Flag(rank = 1, value = "PATH,...", list = true)
  @Description("The table: files, folders or globs, in any format.")
  @Validation.Required
  String getInput();

  void setInput(String value);

  @Flag(rank = 2, value = "PATH")
  @Description(
      "A file, whose extension picks the format, or a folder of parts. Without it, the schema and the first rows are printed.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Flag(rank = 3, value = "csv|jsonl|parquet|orc|arrow")
  @Description("The format where no extension gives it. By default, parquet.")
  @Nullable String getFormat();

  void setFormat(String value);

  @Flag(rank = 4, value = "error|overwrite|append|ignore")
  @Description("What to do if the output exists.")
  @Default.String("error")
  String getMode();

  void setMode(String value);

  @Flag(rank = 5, name = "as", value = "flights|tickets|airports|readings")
  @Description("Write the cleaned records, and not the input's own columns.")
  @Nullable String getRecords();

  void setRecords(String value);

  @Flag(rank = 6, value = "COLUMN,...", list = true)
  @Description("Write a folder for each value, such as year=2008/month=4.")
  @Nullable String getPartitionBy();

  void setPartitionBy(String value);

  @Flag(rank = 7, value = "none|snappy|gzip|zstd|lz4")
  @Description("The codec. By default, snappy for Parquet, zstd for ORC, and none for the others.")
  @Nullable String getCompression();

  void setCompression(String value);

  @Flag(rank = 8, value = "PATH")
  @Description("Write the rows that cannot be used here, and go on.")
  @Nullable String getRejected();

  void setRejected(String value);

  @Flag(rank = 44, value = "true|false")
  @Description(
      "Whether the first row of a CSV file names its columns. By default its look decides.")
  @Nullable String getHeader();

  void setHeader(String value);
}
