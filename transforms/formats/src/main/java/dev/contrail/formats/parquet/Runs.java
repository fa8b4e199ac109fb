package dev.contrail.formats.parquet;

import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * Reads levels or dictionary ids into an array, with the library's unpackers. Its own reader of
 * these runs takes a call for each number, which is most of what a column then costs.
 */
final class Runs {
  private static final int GROUP = 8;

  private final int width;
  private final BytePacker packer;
  private int position;
  private final byte[] bytes;
  private final int[] group = new int[GROUP];
  private int leftInGroup;
  private int leftInRun;
  private boolean packed;
  private int repeated;

  Runs(int width, ByteBufferInputStream from, int length) throws IOException {
    this.width = width;
    this.packer = Packer.LITTLE_ENDIAN.newBytePacker(width);
    // Some writers leave out the end of the last group.
    this.bytes = new byte[Objects.checkIndex(length, from.available() + 1) + width];
    from.readNBytes(bytes, 0, length);
  }

  /** Whether the next numbers, this many, are all the same one that is not 0. */
  boolean repeatsNonZero(int count) {
    if (leftInRun == 0) {
      startRun();
    }
    return !packed && repeated != 0 && leftInRun >= count;
  }

  @SuppressWarnings("deprecation") // The form that takes a buffer is slower.
  void read(int[] numbers, int count) {
    for (int at = 0, taken; at < count; at += taken, leftInRun -= taken) {
      if (leftInRun == 0) {
        startRun();
      }
      taken = Math.min(leftInRun, count - at);

      if (!packed) {
        Arrays.fill(numbers, at, at + taken, repeated);
      } else if (leftInGroup == 0 && taken >= GROUP) {
        taken -= taken % GROUP;
        for (int to = at; to < at + taken; to += GROUP, position += width) {
          packer.unpack8Values(bytes, position, numbers, to);
        }

      } else {
        if (leftInGroup == 0) {
          packer.unpack8Values(bytes, position, group, 0);
          position += width;
          leftInGroup = GROUP;
        }
        taken = Math.min(taken, leftInGroup);
        System.arraycopy(group, GROUP - leftInGroup, numbers, at, taken);
        leftInGroup -= taken;
      }
    }
  }

  private void startRun() {
    int header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = bytes[position++];
      header |= (next & 0x7F) << shift;
    }
    packed = (header & 1) == 1;
    leftInRun = Math.multiplyExact(header >>> 1, packed ? GROUP : 1);
    repeated = 0;
    for (int shift = 0; !packed && shift < width; shift += Byte.SIZE) {
      repeated |= (bytes[position++] & 0xFF) << shift;
    }
  }
}
