package dev.contrail.pipelines.console;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jline.utils.Signals;

/**
 * Turns Ctrl-C and SIGTERM into a request to stop. A shutdown hook would not do, as the runners'
 * own hooks would take the job down beside it.
 */
public final class StopSignals implements AutoCloseable {
  private static final int INTERRUPTED = 130;

  private final Map<String, Object> previous = new HashMap<>();
  private final AtomicInteger received = new AtomicInteger();
  private boolean taken;

  public StopSignals(Console console) {
    for (String signal : List.of("INT", "TERM")) {
      previous.put(signal, Signals.register(signal, () -> receive(console)));
    }
  }

  private void receive(Console console) {
    if (!Boolean.getBoolean("contrail.ownProcess")) {
      // The process is Flink's or Spark's, so their handlers decide what a second signal does.
      close();
      received.set(1);
    } else if (received.incrementAndGet() > 1) {
      console.tell("stopped without a last snapshot");
      Runtime.getRuntime().halt(INTERRUPTED);
    }
  }

  /** Whether a signal has come that no earlier call has reported. */
  public boolean takeRequest() {
    boolean fresh = !taken && received.get() > 0;
    taken |= fresh;
    return fresh;
  }

  @Override
  public synchronized void close() {
    previous.forEach(Signals::unregister);
  }
}
