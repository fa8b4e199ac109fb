package dev.contrail.formats.arrow;

import dev.contrail.RefusedException;
import java.nio.Buffer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** Arrow's memory, which lies outside the heap. */
final class Memory {
  private Memory() {}

  /**
   * An allocator for one file. It allows as much as the heap may have, as a damaged length asks for
   * any.
   */
  static BufferAllocator allocator() {
    if (!Buffer.class.getModule().isOpen("java.nio", Memory.class.getModule())) {
      throw new RefusedException(
          "Arrow needs Java's flag --add-opens=java.base/java.nio=ALL-UNNAMED");
    }
    return new RootAllocator(Runtime.getRuntime().maxMemory());
  }
}
