package dev.contrail.acceptance;

import static dev.contrail.acceptance.Sample.ROWS;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form of a file gives every reader the clean file's rows, and every command its tables. */
class EveryFormTest {
  /** {@code copied} says whether a copy, which cleans nothing, is the clean file's too. */
  private record Form(String name, boolean copied, IOFunction<Sample, byte[]> bytes) {
    static Form of(String name, boolean copied, Function<Sample, String> text) {
      return new Form(name, copied, sample -> text.apply(sample).getBytes(UTF_8));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final Form CLEAN = Form.of("clean", true, s -> s.text);

  @TempDir Path scratch;

  static List<Form> forms() {
    List<Form> forms = new ArrayList<>(structures());
    for (String end : List.of("\r\n", "\r", "\r\r\n")) {
      forms.add(
          Form.of(
              "line ends " + end.chars().boxed().toList(), true, s -> s.text.replace("\n", end)));
    }
    for (String word : List.of("NA", "N/A", "NULL", "NaN", "\\N")) {
      forms.add(
          Form.of(
              word, true, s -> s.text.replaceAll("(?<=,)(?=,)", Matcher.quoteReplacement(word))));
    }
    for (String number : List.of("\"1,448\"", "1448.00", "1.448E3")) {
      forms.add(Form.of(number, true, s -> s.text.replace("1448.0", number)));
    }
    for (String date : List.of("$2/$3/$1", "$3/$2/$1", "$3.$2.$1", "$1/$2/$3")) {
      forms.add(Form.of(date, true, s -> dates(s, date)));
    }
    for (String date : List.of("$2/$3/19", "$2/$3/$1 12:00:00 AM", "$1$2$3")) {
      forms.add(Form.of(date, false, s -> dates(s, date)));
    }
    forms.add(
        Form.of(
            "month names",
            false,
            s -> dates(s, "$3-$2-19").replace("-03-19", "-Mar-19").replace("-04-19", "-Apr-19")));
    return forms;
  }

  private static List<Form> structures() {
    return List.of(
        Form.of("no last line end", true, s -> s.text.strip()),
        Form.of("mark before a quote", true, s -> "\uFEFF" + s.text.replaceFirst("\\w+", "\"$0\"")),
        new Form("UTF-16", true, s -> s.text.getBytes(UTF_16)),
        Form.of("decimal commas", true, s -> s.separatedBy(";").replace('.', ',')),
        Form.of(
            "grouped with points",
            true,
            s -> s.separatedBy(";").replace('.', ',').replace("1448,0", "1.448")),
        Form.of("tabs, grouped", true, s -> s.separatedBy("\t").replace("1448.0", "1,448")),
        Form.of("pipes", true, s -> s.separatedBy("|")),
        Form.of("a hint for Excel", true, s -> "sep=;\n" + s.separatedBy(";")),
        Form.of("titles", true, s -> "Report, 2019\nBy quarter\n\n" + s.text),
        Form.of(
            "blank rows",
            true,
            s -> s.header + "\n" + s.header.replaceAll("\\w", "") + s.rows + ",,\n"),
        Form.of(
            "the header again", true, s -> s.header + s.rows.replaceFirst("\n", "\n" + s.header)),
        Form.of("trailing commas", true, s -> s.text.replace("\n", ",\n")),
        Form.of("trailing commas on rows", true, s -> s.header + s.rows.replace("\n", ",\n")),
        Form.of(
            "an index column", false, s -> "," + s.header + s.rows.replaceAll("(?m)^(?=.)", "7,")),
        Form.of("spaces", false, s -> s.separatedBy(" , ")),
        Form.of("a space before each bare value", true, s -> s.text.replaceAll(",(?![ \"])", ", ")),
        Form.of(
            "codes in lower case",
            false,
            s ->
                Pattern.compile("(?m)(?<=^|,)[A-Z0-9]{2,6}(?=,)")
                    .matcher(s.text)
                    .replaceAll(code -> code.group().toLowerCase(Locale.ROOT))),
        Form.of(
            "another spelling of the header",
            false,
            s -> s.header.toLowerCase(Locale.ROOT).replace('_', ' ') + s.rows),
        Form.of("another order", false, s -> s.text.replaceAll("(?m)^(.*),([^,\n]*)$", "$2,$1")),
        Form.of(
            "line breaks in quotes",
            false,
            s -> "note," + s.header + s.rows.replaceAll("(?m)^(?=.)", "\"a,\"\"b\"\"\r\n\nc\",")),
        new Form("a gzip of two members", true, s -> Archives.compress("gz", s.header, s.rows)),
        new Form(
            "a zip",
            true,
            s ->
                Archives.zip(
                    6, "__MACOSX/._a.csv", s.text, "readme.txt", "Data.", "a.csv", s.text)),
        new Form(
            "a workbook",
            true,
            s ->
                new Workbook()
                    .sheet("About", "Data.")
                    .sheet("Data", "Report\n\n" + s.text)
                    .bytes()),
        new Form(
            "a workbook with a margin",
            true,
            s ->
                new Workbook()
                    .sheet("Data", ("\nReport\n\n" + s.text).replaceAll("(?m)^(?=.)", ","))
                    .bytes()));
  }

  private static String dates(Sample sample, String spelling) {
    return sample.text.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", spelling);
  }

  @ParameterizedTest
  @MethodSource("forms")
  void givesEveryReaderTheCleanRows(Form form) throws IOException {
    for (Sample sample : Sample.values()) {
      Path clean = Files.writeString(scratch.resolve("clean.csv"), sample.text);
      Path file = Files.write(scratch.resolve("form.csv"), form.bytes.apply(sample));
      assertThat(shown(file, "--as=" + sample), is(shown(clean, "--as=" + sample)));
      if (form.copied) {
        assertThat(shown(file), is(shown(clean)));
      }
    }
  }

  /** The types, the counts and the rows. */
  private static List<String> shown(Path file, String... flags) {
    return Run.of(
            Stream.concat(
                    Stream.of("convert", "--input=" + file, "--splitSize=40"), Stream.of(flags))
                .toList(),
            file)
        .lines();
  }

  @ParameterizedTest
  @EnumSource
  void givesEveryCommandTheCleanTables(Call call) throws IOException {
    List<Form> forms = forms().stream().filter(form -> form.copied || !call.copies()).toList();
    Function<Sample, Path> clean = folders("clean", Collections.nCopies(forms.size(), CLEAN));
    Function<Sample, Path> varied = folders("my forms [2019]", forms);
    Map<String, List<String>> expected = results(call.run(clean, scratch.resolve("expected")));

    // The glob names some files a second time.
    Function<Sample, String> overlapping =
        varied.andThen(folder -> folder + "," + folder + "/form=1*");
    assertThat(results(call.run(overlapping, scratch.resolve("batch"))), is(expected));
    if (call == Call.FLIGHTS || call == Call.SENSORS) {
      Run stream =
          call.run(
              varied, scratch.resolve("stream"), "--streaming", "--stopAfterIdle=0", "--settle=0");
      assertThat(results(stream), is(expected));
      assertThat(stream.counts(), everyItem(is(ROWS + "|" + ROWS + "|0|0|0")));
    }
  }

  private static Map<String, List<String>> results(Run run) throws IOException {
    Map<String, List<String>> results = Call.results(run.succeeded().output());
    assertThat(results.keySet(), is(not(empty())));
    return results;
  }

  /** For each sample, a folder with a file in each form and the markers that Spark leaves. */
  private Function<Sample, Path> folders(String name, List<Form> forms) throws IOException {
    Function<Sample, Path> folderOf = sample -> scratch.resolve(name).resolve(sample.toString());
    for (Sample sample : Sample.values()) {
      Path folder = Files.createDirectories(folderOf.apply(sample));
      for (int i = 0; i < forms.size(); i++) {
        // Equal files would count once, but for their partition values.
        Path partition = Files.createDirectory(folder.resolve("form=" + i));
        Files.write(partition.resolve(i + ".csv"), forms.get(i).bytes.apply(sample));
      }
      for (String marker : List.of("_SUCCESS", ".0.csv.crc", "_committed_1", "~$0.xlsx")) {
        Files.writeString(folder.resolve(marker), sample.text);
      }
    }
    return folderOf;
  }
}
