package dev.contrail.sql.syntax;

import static org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants.BACK_QUOTED_IDENTIFIER;
import static org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants.EOF;
import static org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants.IDENTIFIER;
import static org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants.QUOTED_IDENTIFIER;
import static org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants.QUOTED_STRING;
import static org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants.SLASH;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.Token;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Converts {@link Lexeme}s to the tokens of Beam SQL's parser. Each gets its meaning in DuckDB, or
 * is refused by name.
 */
final class Lexer {
  private static final Set<String> SYMBOLS =
      Set.of("+ - * / % = <> != < <= > >= || => ( ) [ ] , . ; : ?".split(" "));
  private static final Map<String, String> OPERATOR_HINTS =
      Map.of(
          "^", "; write power(base, exponent)",
          "**", "; write power(base, exponent)",
          "::", "; write CAST(value AS type)",
          "~", "; write regexp_matches(text, pattern)",
          "~~", "; write LIKE",
          "&&", "; write AND",
          "<=>", "; write IS NOT DISTINCT FROM");
  private static final Pattern ESCAPE =
      Pattern.compile("''|\\\\(?:x(\\p{XDigit}{1,2})|([0-7]{1,3})|(.))", Pattern.DOTALL);
  private static final Map<String, String> SIMPLE_ESCAPES =
      Map.of(
          "b", "\b", "f", "\f", "n", "\n", "r", "\r", "t", "\t", "\\", "\\", "'", "'", "\"", "\"");
  private static final int MAX_ASCII = 127;

  private final String sql;
  private final List<Token> tokens = new ArrayList<>();

  // The position of the character at `offset`.
  private int offset;
  private int line = 1;
  private int column = 1;

  /** Whether only whitespace and line comments have followed a plain string literal. */
  private boolean mayContinueString;

  private Lexer(String sql) {
    this.sql = sql;
  }

  /** All tokens of {@code sql}, followed by an EOF token. */
  static List<Token> tokenize(String sql) {
    Lexer lexer = new Lexer(sql);
    Lexeme.scanText(sql).forEach(lexer::addLexeme);
    Token end = new Token();
    end.kind = EOF;
    end.image = "";
    end.beginLine = lexer.line;
    end.beginColumn = lexer.column - 1;
    lexer.tokens.add(end);
    return lexer.tokens;
  }

  static SqlParserPos getPosition(Token token) {
    return new SqlParserPos(token.beginLine, token.beginColumn + (token.kind == EOF ? 1 : 0));
  }

  private void addLexeme(Lexeme lexeme) {
    int firstIndex = tokens.size();
    convertLexeme(lexeme);
    int beginLine = line;
    int beginColumn = column;
    advanceTo(lexeme.getEnd() - 1);
    for (Token token : tokens.subList(firstIndex, tokens.size())) {
      token.beginLine = beginLine;
      token.beginColumn = beginColumn;
      token.endLine = line;
      token.endColumn = column;
    }
    advanceTo(lexeme.getEnd());
    mayContinueString =
        switch (lexeme.type()) {
          case STRING -> true;
          case WHITESPACE, LINE_COMMENT -> mayContinueString;
          default -> false;
        };
  }

  private void advanceTo(int target) {
    for (; offset < target; offset++) {
      char character = sql.charAt(offset);
      boolean endsLine =
          character == '\n' || (character == '\r' && !sql.startsWith("\n", offset + 1));
      line += endsLine ? 1 : 0;
      column = endsLine ? 1 : column + 1;
    }
  }

  private void convertLexeme(Lexeme lexeme) {
    String text = lexeme.text();
    switch (lexeme.type()) {
      case WHITESPACE, LINE_COMMENT, BLOCK_COMMENT -> {}
      case STRING ->
          addString(text.substring(text.indexOf('\'')), mayContinueString && text.startsWith("'"));
      case ESCAPE_STRING -> {
        Matcher escapes = ESCAPE.matcher(text.substring(2, text.length() - 1));
        String value = escapes.replaceAll(escape -> Matcher.quoteReplacement(decodeEscape(escape)));
        addString(quoteString(value), false);
      }
      case DOLLAR_STRING -> {
        int tagLength = text.indexOf('$', 1) + 1;
        addString(quoteString(text.substring(tagLength, text.length() - tagLength)), false);
      }
      case BINARY_STRING -> addBeamToken(text);
      case QUOTED_IDENTIFIER -> {
        if (text.length() == 2) {
          throw createError("the quoted name " + text + " is empty");
        }
        addToken(text.startsWith("`") ? BACK_QUOTED_IDENTIFIER : QUOTED_IDENTIFIER, text);
      }
      case UNTERMINATED ->
          throw createError(
              "this " + (text.startsWith("/*") ? "comment" : "quote") + " is not closed");
      case MALFORMED_NUMBER ->
          throw createError(
              "the number "
                  + text
                  + " is not supported; write decimal digits, and a space before an alias");
      case NUMBER -> addNumber(text.replace("_", ""));
      case WORD -> addWord(text);
      case OPERATOR -> addOperator(text);
      case OTHER -> {
        if (!SYMBOLS.contains(text)) {
          throw createError(
              String.format(
                  Locale.ROOT,
                  "the character %s (U+%04X) is not supported outside quotes",
                  text,
                  text.codePointAt(0)));
        }
        addBeamToken(text);
      }
    }
  }

  /** The parser concatenates adjacent literals, and requires a line break between them. */
  private void addString(String literal, boolean isContinuation) {
    if (!isContinuation && !tokens.isEmpty() && tokens.getLast().image.endsWith("'")) {
      throw createError("adjacent string literals are not supported here; write || between them");
    }
    addToken(QUOTED_STRING, literal);
  }

  private static String quoteString(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  private String decodeEscape(MatchResult escape) {
    if (escape.group().equals("''")) {
      return "'";
    }
    int code =
        escape.group(1) != null
            ? Integer.parseInt(escape.group(1), 16)
            : escape.group(2) != null ? Integer.parseInt(escape.group(2), 8) : 0;
    String value =
        code > 0 && code <= MAX_ASCII
            ? Character.toString(code)
            : SIMPLE_ESCAPES.get(escape.group().substring(1));
    if (value == null) {
      throw createError("the escape " + escape.group() + " is not supported in an E'...' string");
    }
    return value;
  }

  private void addNumber(String text) {
    if (!text.endsWith(".")) {
      addBeamToken(text);
      return;
    }
    // The parser would type "4." as an integer, which changes the result of //.
    List<Token> cast =
        BeamLexer.tokenize("cast(" + text + " as decimal(" + (text.length() - 1) + ", 0))");
    cast.subList(0, cast.size() - 1).forEach(token -> addToken(token.kind, token.image));
  }

  private void addWord(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    // The parser would take these postfix operators for aliases.
    if (word.matches("isnull|notnull") && !followsWords(".") && !followsWords("as")) {
      throw createError(
          text.toUpperCase(Locale.ROOT) + " is not supported; write IS NULL or IS NOT NULL");
    }
    // The parser would take a column named unknown for NULL.
    boolean isName = word.equals("unknown") && !followsWords("is") && !followsWords("is", "not");
    if (isName || text.chars().anyMatch(character -> character > MAX_ASCII)) {
      addToken(IDENTIFIER, text);
    } else {
      addBeamToken(text);
    }
  }

  private boolean followsWords(String... words) {
    return tokens.subList(Math.max(0, tokens.size() - words.length), tokens.size()).stream()
        .map(Keywords::word)
        .toList()
        .equals(List.of(words));
  }

  private void addOperator(String text) {
    if (text.equals(IntegerDivision.SYMBOL)) {
      List.of(SLASH, IDENTIFIER, SLASH).forEach(kind -> addToken(kind, text));
    } else if (text.equals("==")) {
      addBeamToken("=");
    } else if (SYMBOLS.contains(text)) {
      addBeamToken(text);
    } else {
      throw createError(
          "the operator " + text + " is not supported" + OPERATOR_HINTS.getOrDefault(text, ""));
    }
  }

  /** Adds a token whose kind Beam's lexer determines, such as a keyword. */
  private void addBeamToken(String image) {
    addToken(BeamLexer.tokenize(image).getFirst().kind, image);
  }

  private void addToken(int kind, String image) {
    Token token = new Token();
    token.kind = kind;
    token.image = image;
    tokens.add(token);
  }

  private Mistake createError(String message) {
    return new Mistake(new SqlParserPos(line, column), message);
  }
}
