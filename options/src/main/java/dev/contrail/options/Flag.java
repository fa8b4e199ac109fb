package dev.contrail.options;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the getter of one of contrail's own flags, and says how {@code --help} shows it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Flag {
  /** What a flag bears on, which says when it may be given, and whether a stream may change it. */
  enum Role {
    /** The rows of the tables. */
    RESULT,
    /** The same, in a stream only. */
    STREAM_RESULT,
    /** Where to read or write, or how to go about it. */
    RUN,
    /** How to go about a stream. */
    STREAM_PACE
  }

  /** Flags are listed in this order. */
  int rank();

  /** Its name, if that is not its getter's. */
  String name() default "";

  /** What stands for its value, such as {@code DIR}. */
  String value() default "";

  /** Whether it takes a comma-separated list, and so several words or several mentions. */
  boolean list() default false;

  Role role() default Role.RESULT;
}
