package dev.contrail.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A range of SQL text, delimited by DuckDB's lexical rules.
 *
 * @param start the offset of its first character
 */
record Lexeme(Type type, int start, String text) {
  private static final String DIGITS = "\\d++(?:_\\d++)*+";
  private static final String WORD_PART = "[\\p{L}\\p{M}\\p{N}_$]";
  private static final String QUOTED_TEXT = "'(?:[^']++|'')*+'";
  private static final String DOLLAR_TAG = "\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$";
  private static final String NUMERAL =
      "(?:D(?:\\.(?:D)?+)?+|\\.D)(?:[eE][-+]?D)?+".replace("D", DIGITS);
  private static final Pattern COMMENT_DELIMITER = Pattern.compile("/\\*|\\*/");

  /** The first type whose pattern matches applies. */
  enum Type {
    WHITESPACE("[\\s\\u00A0\\u2000-\\u200B\\u202F\\u205F\\u2060\\u3000\\uFEFF]++"),
    LINE_COMMENT("--[^\\r\\n]*+"),
    /** Nesting is not regular, so the pattern matches only the opening delimiter. */
    BLOCK_COMMENT("/\\*"),
    STRING("[nN]?" + QUOTED_TEXT),
    BINARY_STRING("[xX]" + QUOTED_TEXT),
    ESCAPE_STRING("[eE]'(?:[^'\\\\]++|\\\\.|'')*+'"),
    DOLLAR_STRING("(" + DOLLAR_TAG + ").*?\\1"),
    QUOTED_IDENTIFIER("\"(?:[^\"]++|\"\")*+\"|`(?:[^`]++|``)*+`"),
    UNTERMINATED("(?:[eE]?'|[\"`]|" + DOLLAR_TAG + ").*"),
    MALFORMED_NUMBER(NUMERAL + "(?:" + WORD_PART + "|\\.)++"),
    NUMBER(NUMERAL),
    WORD("[\\p{L}_]" + WORD_PART + "*+"),
    /** The longest run of operator characters, without a comment or a sign that follows it. */
    OPERATOR("::|(?:[-+]>|(?!/\\*)[*/<>=~!@#%^&|])++|[-+]"),
    OTHER(".");

    @SuppressWarnings("ImmutableEnumChecker") // Pattern is immutable.
    private final Pattern pattern;

    Type(String regex) {
      pattern = Pattern.compile(regex, Pattern.DOTALL);
    }
  }

  /**
   * Splits all of {@code sql}. Never fails: invalid text gets a type that {@link Lexer} refuses.
   */
  static List<Lexeme> scanText(String sql) {
    List<Lexeme> lexemes = new ArrayList<>();
    for (int offset = 0; offset < sql.length(); offset = lexemes.getLast().getEnd()) {
      lexemes.add(scanLexeme(sql, offset));
    }
    return lexemes;
  }

  private static Lexeme scanLexeme(String sql, int start) {
    for (Type type : Type.values()) {
      Matcher matcher = type.pattern.matcher(sql).region(start, sql.length());
      if (matcher.lookingAt()) {
        return type == Type.BLOCK_COMMENT
            ? scanBlockComment(sql, start)
            : new Lexeme(type, start, matcher.group());
      }
    }
    throw new IllegalStateException("Type.OTHER did not match at offset " + start);
  }

  private static Lexeme scanBlockComment(String sql, int start) {
    Matcher delimiter = COMMENT_DELIMITER.matcher(sql).region(start, sql.length());
    int depth = 0;
    while (delimiter.find()) {
      depth += delimiter.group().equals("/*") ? 1 : -1;
      if (depth == 0) {
        return new Lexeme(Type.BLOCK_COMMENT, start, sql.substring(start, delimiter.end()));
      }
    }
    return new Lexeme(Type.UNTERMINATED, start, sql.substring(start));
  }

  int getEnd() {
    return start + text.length();
  }

  boolean isIgnored() {
    return type == Type.WHITESPACE || type == Type.LINE_COMMENT || type == Type.BLOCK_COMMENT;
  }
}
