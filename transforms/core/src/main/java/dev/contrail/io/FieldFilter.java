package dev.contrail.io;

import java.util.List;
import org.apache.beam.sdk.transforms.SerializableFunction;

/**
 * A filter that names the fields it tests. {@link ReadRecords#where} refuses a file that lacks one,
 * as none of its rows could pass.
 */
public interface FieldFilter<T> extends SerializableFunction<T, Boolean> {
  List<String> fields();
}
