package dev.contrail.options;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The flags of every command. */
public interface CommonOptions extends PipelineOptions {
  @Flag(rank = 40, value = "FIELD=HEADER,...", list = true)
  @Description(
      "Read fields from headers that contrail does not know, or by position from 1. FIELD= reads it from no column.")
  @Nullable String getColumns();

  void setColumns(String value);

  @Flag(rank = 41, value = "NAME")
  @Description("The encoding of files that have no byte-order mark.")
  @Default.String("UTF-8")
  String getEncoding();

  void setEncoding(String value);

  @Flag(rank = 42, value = "MONTH_FIRST|DAY_FIRST")
  @Description("How to read 03/04/2019. By default the input's other dates decide.")
  @Nullable String getDateOrder();

  void setDateOrder(String value);

  @Flag(rank = 43, value = "POINT|COMMA")
  @Description("How to read 1.448 and 1,448. By default the input's other numbers decide.")
  @Nullable String getDecimalMark();

  void setDecimalMark(String value);

  @Flag(rank = 44, value = "CHAR")
  @Description(
      "The delimiter of CSV files. By default a comma, semicolon, tab or pipe is detected.")
  @Nullable String getDelimiter();

  void setDelimiter(String value);

  @Flag(rank = 45, value = "CHAR|none")
  @Description("The quote of CSV files; none reads quotes as text.")
  @Default.String("\"")
  String getQuote();

  void setQuote(String value);

  @Flag(rank = 50, value = "BYTES", role = Flag.Role.RUN)
  @Description("The size of a piece of work. By default each worker gets one to four.")
  @Nullable Long getSplitSize();

  void setSplitSize(Long value);

  @Flag(rank = 51, role = Flag.Role.RUN)
  @Description("Show the runner's log, and stack traces.")
  boolean isVerbose();

  void setVerbose(boolean value);
}
