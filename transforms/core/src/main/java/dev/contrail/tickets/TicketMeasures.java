package dev.contrail.tickets;

import dev.contrail.beam.RecordSchema;
import dev.contrail.stats.Accumulator;
import dev.contrail.stats.AccumulatorFn;
import dev.contrail.stats.Packer;
import dev.contrail.stats.Sums;
import dev.contrail.stats.Unpacker;
import org.apache.beam.sdk.transforms.Combine.CombineFn;

/** The accumulator behind {@link TicketSummary}: the one place that defines its measures. */
public final class TicketMeasures implements Accumulator<Ticket, TicketMeasures> {

  private static final int ROUND_TRIPS = 0;
  private static final int PASSENGERS = 1;
  private static final int REVENUE = 2;

  private final Sums sums = new Sums(REVENUE + 1);
  private long tickets;
  private double payingPassengers;

  public static CombineFn<Ticket, TicketMeasures, TicketSummary> combineFn() {
    return AccumulatorFn.of(
        TicketMeasures::new, TicketMeasures::summary, RecordSchema.coder(TicketSummary.class));
  }

  @Override
  public void add(Ticket ticket) {
    tickets++;
    sums.addIfKnown(ROUND_TRIPS, ticket.roundTrip());
    Double passengers = ticket.passengers();
    Double fare = ticket.fare();
    sums.addIfKnown(PASSENGERS, passengers);
    if (passengers != null && fare != null) {
      sums.add(REVENUE, fare * passengers);
      payingPassengers += passengers;
    }
  }

  @Override
  public void merge(TicketMeasures other) {
    tickets += other.tickets;
    payingPassengers += other.payingPassengers;
    sums.merge(other.sums);
  }

  @Override
  public void pack(Packer out) {
    out.putLong(tickets);
    out.putDouble(payingPassengers);
    sums.pack(out);
  }

  @Override
  public void unpack(Unpacker in) {
    tickets = in.getLong();
    payingPassengers = in.getDouble();
    sums.unpack(in);
  }

  public TicketSummary summary() {
    Double revenue = sums.total(REVENUE);
    return new TicketSummary(
        tickets,
        sums.trueCount(ROUND_TRIPS),
        sums.total(PASSENGERS),
        revenue,
        revenue == null || payingPassengers == 0 ? null : revenue / payingPassengers);
  }
}
