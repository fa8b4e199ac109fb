package dev.contrail.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contrail.RefusedException;
import dev.contrail.beam.RecordSchema;
import dev.contrail.io.csv.HeaderFinder;
import dev.contrail.io.json.JsonShape;
import dev.contrail.io.layout.CleanRow;
import dev.contrail.io.layout.Finding;
import dev.contrail.io.layout.Layout;
import dev.contrail.io.layout.MisfitException;
import dev.contrail.io.layout.RowSink;
import dev.contrail.io.text.Shape;
import dev.contrail.io.values.DateOrder;
import dev.contrail.io.values.DecimalMark;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/**
 * Parses rows that come from elsewhere, such as a message queue, with the same aliases and cleaning
 * as files. Get one from the {@code parse(header)} or {@code parseJson()} of {@code FlightIO} and
 * its kin.
 *
 * <p>It accepts any windows, bounded or not, keeps each element's timestamp, and shuffles nothing.
 * In CSV, blank lines and the header itself are passed over. With no whole file to go by, dates are
 * read month first and numbers with a decimal point unless told otherwise; a row that shows the
 * opposite is rejected, so that the mistake is seen.
 */
public final class ParseLines<T> extends PTransform<PCollection<String>, Parsed<T>> {
  private static final long serialVersionUID = 1;

  private final Layout<T> layout;
  private final @Nullable String header;
  private final ReadSettings settings;

  private ParseLines(Layout<T> layout, @Nullable String header, ReadSettings settings) {
    this.layout = layout;
    this.header = header;
    this.settings = settings;
  }

  /** Starts a parser of CSV rows. The header gives the columns and their separator. */
  public static <T> ParseLines<T> csv(Layout<T> layout, String header) {
    return new ParseLines<>(layout, header, ReadSettings.DEFAULT);
  }

  /**
   * Starts a parser of texts that are one JSON object each, with or without Schema Registry's
   * five-byte prefix.
   */
  public static <T> ParseLines<T> json(Layout<T> layout) {
    return new ParseLines<>(layout, null, ReadSettings.DEFAULT);
  }

  /** As {@link ReadRecords#withColumns}. */
  public ParseLines<T> withColumns(Map<String, String> headersByField) {
    return new ParseLines<>(layout, header, settings.withColumns(layout, headersByField));
  }

  /** Says how to read {@code 03/04/2019}. */
  public ParseLines<T> withDateOrder(DateOrder order) {
    return new ParseLines<>(layout, header, settings.with(order));
  }

  /** Says how to read {@code 1.448}. */
  public ParseLines<T> withDecimalMark(DecimalMark mark) {
    return new ParseLines<>(layout, header, settings.with(mark));
  }

  /** The same parser for elements of any type. A rejected one shows its source and its offset. */
  public <I> PTransform<PCollection<I>, Parsed<T>> of(SerializableFunction<I, Message> message) {
    return new PTransform<>("ParseMessages") {
      @Override
      public Parsed<T> expand(PCollection<I> elements) {
        return parse(elements, message);
      }
    };
  }

  @Override
  public Parsed<T> expand(PCollection<String> lines) {
    return parse(lines, line -> new Message(null, null, MessageParser.encodeText(line)));
  }

  private <I> Parsed<T> parse(PCollection<I> elements, SerializableFunction<I, Message> message) {
    ParseFn<I, T> parse = new ParseFn<>(layout, settings, shape(), message);
    PCollectionTuple outputs =
        elements.apply(
            ParDo.of(parse)
                .withOutputTags(
                    parse.records, TupleTagList.of(parse.rejected).and(parse.findings)));
    return new Parsed<>(
        outputs.get(parse.records).setCoder(RecordSchema.coder(layout.type())),
        outputs.get(parse.rejected).setCoder(RecordSchema.coder(Rejected.class)),
        outputs.get(parse.findings).setCoder(RecordSchema.coder(Finding.class)));
  }

  private Shape shape() {
    try {
      return header == null
          ? JsonShape.ofMessages(layout, settings.mapping())
          : HeaderFinder.find(header.getBytes(UTF_8), layout, settings.mapping(), false);
    } catch (MisfitException misfit) {
      throw new RefusedException("the header " + misfit.getMessage(), misfit);
    }
  }

  private static final class ParseFn<I, T> extends DoFn<I, T> {
    private static final long serialVersionUID = 1;

    private final TupleTag<T> records = new TupleTag<>("records");
    private final TupleTag<Rejected> rejected = new TupleTag<>("rejected");
    private final TupleTag<Finding> findings = new TupleTag<>("findings");
    private final Layout<T> layout;
    private final ReadSettings settings;
    private final Shape shape;
    private final SerializableFunction<I, Message> toMessage;
    private transient @Nullable Emitter emitter;

    ParseFn(
        Layout<T> layout,
        ReadSettings settings,
        Shape shape,
        SerializableFunction<I, Message> toMessage) {
      this.layout = layout;
      this.settings = settings;
      this.shape = shape;
      this.toMessage = toMessage;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      Message message = toMessage.apply(context.element());
      if (emitter == null) {
        emitter = new Emitter(context, message);
      }
      emitter.parse(context, message);
    }

    /** Lives as long as the function, so that its cleaned texts serve every line. */
    private final class Emitter implements RowSink {
      private final MessageParser parser = new MessageParser(layout, settings, shape, this);
      private ProcessContext context;
      private Message message;

      Emitter(ProcessContext context, Message message) {
        this.context = context;
        this.message = message;
      }

      void parse(ProcessContext nextContext, Message next) {
        context = nextContext;
        message = next;
        parser.parse(next.bytes());
      }

      @Override
      public void accept(long line, CleanRow row) {
        context.output(layout.build(row));
        row.findings().forEach(finding -> context.output(findings, finding));
      }

      @Override
      public void reject(long line, String reason, String text) {
        context.output(rejected, new Rejected(message.source(), message.offset(), reason, text));
      }
    }
  }
}
