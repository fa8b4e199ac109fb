package dev.contrail.pipelines.run;

import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * A service of a part of the class path, which gives the defaults that suit it for Beam's flags.
 */
public interface FlagDefaults {
  Map<String, String> defaults();

  /** The defaults of all that is on the class path. */
  static Map<String, String> all() {
    Map<String, String> all = new HashMap<>(Engine.load().defaults());
    ServiceLoader.load(FlagDefaults.class).forEach(part -> all.putAll(part.defaults()));
    return all;
  }
}
