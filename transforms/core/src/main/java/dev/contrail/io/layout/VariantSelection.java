package dev.contrail.io.layout;

/**
 * The variant of an input's tables that is read.
 *
 * @param reason why the others are skipped
 */
public record VariantSelection(String variant, String reason) {}
