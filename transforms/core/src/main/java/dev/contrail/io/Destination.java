package dev.contrail.io;

/** Where rows go once they are read. */
public interface Destination<T> {
  /** Takes a record, or returns false to have it counted as filtered. */
  boolean keep(T record);

  void reject(Rejected row);

  /** A destination for a trial, which takes all and holds nothing. */
  static <T> Destination<T> nowhere() {
    return new Destination<>() {
      @Override
      public boolean keep(T record) {
        return true;
      }

      @Override
      public void reject(Rejected row) {}
    };
  }
}
