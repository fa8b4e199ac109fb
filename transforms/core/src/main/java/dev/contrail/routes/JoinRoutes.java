package dev.contrail.routes;

import dev.contrail.airports.Airport;
import dev.contrail.airports.AirportDirectory;
import dev.contrail.beam.RecordSchema;
import dev.contrail.beam.Step;
import dev.contrail.flights.Flight;
import dev.contrail.rows.PaneMode;
import dev.contrail.tickets.Ticket;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Joins flights to tickets and airports, by round-trip route.
 *
 * <p>Each side is summed by route before the join, so only those sums are shuffled and held. The
 * flights may be in any windows, bounded or not, and each window is joined by itself. It meets the
 * window of the tickets in which it ends, which is all of them if they are in the global window.
 * The airports must be bounded, the tickets' windows must fire once, and panes of the flights must
 * accumulate.
 */
public final class JoinRoutes extends PTransform<PCollection<Flight>, JoinRoutes.Joined> {
  private static final long serialVersionUID = 1;

  /** The routes, and in each window an account of the flights and tickets that are in none. */
  public record Joined(PCollection<RoundTrip> routes, PCollection<Excluded> excluded)
      implements POutput {
    @Override
    public Pipeline getPipeline() {
      return routes.getPipeline();
    }

    @Override
    public Map<TupleTag<?>, PValue> expand() {
      return Map.of(new TupleTag<>("routes"), routes, new TupleTag<>("excluded"), excluded);
    }

    @Override
    public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {}
  }

  private final transient PCollection<Ticket> tickets;
  private final transient PCollection<Airport> airports;
  private final RouteModel model;

  private JoinRoutes(PCollection<Ticket> tickets, PCollection<Airport> airports, RouteModel model) {
    this.tickets = tickets;
    this.airports = airports;
    this.model = model;
  }

  public static JoinRoutes with(PCollection<Ticket> tickets, PCollection<Airport> airports) {
    return new JoinRoutes(tickets, airports, RouteModel.DEFAULT);
  }

  /** Of the model, the join uses {@link Assumption#FREE_DELAY} and {@link Assumption#MIN_FARE}. */
  public JoinRoutes withModel(RouteModel other) {
    return new JoinRoutes(tickets, airports, other);
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return Map.of(new TupleTag<>("tickets"), tickets, new TupleTag<>("airports"), airports);
  }

  @Override
  public Joined expand(PCollection<Flight> flights) {
    PaneMode.of(tickets).requireSinglePane("JoinRoutes with these tickets");
    PaneMode.of(flights).requireCompletePanes("JoinRoutes");
    Sides sides =
        new Sides(
            tickets.apply("Fares", Combine.globally(FareRollup.combineFn(model)).asSingletonView()),
            AirportDirectory.viewOf(airports));
    PCollection<TrafficRollup> traffic =
        flights.apply(
            "Traffic", Combine.globally(TrafficRollup.combineFn(model)).withoutDefaults());
    return new Joined(
        traffic.apply("Routes", sides.join(RoundTrip.class, Network::routes)),
        traffic.apply("Excluded", sides.join(Excluded.class, Network::excluded)));
  }

  private record Sides(
      PCollectionView<FareRollup> fares, PCollectionView<AirportDirectory> directory)
      implements Serializable {
    <R> Step<TrafficRollup, R> join(Class<R> type, SerializableFunction<Network, List<R>> rows) {
      return Step.<TrafficRollup, R>of(
              RecordSchema.coder(type),
              (traffic, out) ->
                  rows.apply(new Network(traffic, out.sideInput(fares), out.sideInput(directory)))
                      .forEach(out::emit))
          .withSideInputs(List.of(fares, directory));
    }
  }
}
