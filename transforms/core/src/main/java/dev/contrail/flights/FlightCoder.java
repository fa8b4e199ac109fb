package dev.contrail.flights;

import dev.contrail.beam.RecordSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.schemas.SchemaCoder;

/** The schema's coder, followed by {@link Flight#reportedDelays}, which is not in the schema. */
final class FlightCoder extends SchemaCoder<Flight> {
  private static final long serialVersionUID = 1;

  FlightCoder() {
    this(RecordSchema.coder(Flight.class));
  }

  private FlightCoder(SchemaCoder<Flight> base) {
    super(
        base.getSchema(),
        base.getEncodedTypeDescriptor(),
        base.getToRowFunction(),
        base.getFromRowFunction());
  }

  @Override
  public void encode(Flight flight, OutputStream out) throws IOException {
    super.encode(flight, out);
    StringUtf8Coder.of().encode(flight.reportedDelays().name(), out);
  }

  @Override
  public Flight decode(InputStream in) throws IOException {
    Flight flight = super.decode(in);
    return flight.withReportedDelays(ReportedDelays.valueOf(StringUtf8Coder.of().decode(in)));
  }
}
