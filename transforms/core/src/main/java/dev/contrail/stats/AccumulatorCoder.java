package dev.contrail.stats;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.CustomCoder;

/** Encodes an {@link Accumulator} through its own {@code pack} and {@code unpack}. */
final class AccumulatorCoder<A extends Accumulator<?, A>> extends CustomCoder<A> {
  private static final long serialVersionUID = 1;

  private final AccumulatorFn.Factory<A> factory;

  AccumulatorCoder(AccumulatorFn.Factory<A> factory) {
    this.factory = factory;
  }

  @Override
  public void encode(A accumulator, OutputStream out) throws IOException {
    Packer packer = new Packer();
    accumulator.pack(packer);
    packer.writeTo(out);
  }

  @Override
  public A decode(InputStream in) throws IOException {
    A accumulator = factory.create();
    accumulator.unpack(new Unpacker(in));
    return accumulator;
  }
}
