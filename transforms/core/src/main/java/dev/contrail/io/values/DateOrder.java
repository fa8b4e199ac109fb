package dev.contrail.io.values;

/** How to read a date such as {@code 03/04/2019}. */
public enum DateOrder {
  MONTH_FIRST,
  DAY_FIRST
}
