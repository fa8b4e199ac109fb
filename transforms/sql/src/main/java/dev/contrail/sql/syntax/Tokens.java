package dev.contrail.sql.syntax;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.contrail.Spelling;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImpl;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplTokenManager;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.ParseException;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.SimpleCharStream;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.Token;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.avatica.util.Casing;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.runtime.CalciteContextException;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.parser.SqlParserUtil;

/**
 * The tokens of one statement, to be read in turn. The last, which is its semicolon or the end, is
 * never passed.
 */
final class Tokens {
  private static final int LONGEST_NAME = 1024;
  private static final List<String> COMMON =
      List.of(
          "select",
          "from",
          "where",
          "group",
          "having",
          "order",
          "limit",
          "join",
          "union",
          "distinct",
          "create",
          "insert",
          "describe",
          "table",
          "values");

  private final String text;
  private final List<Token> tokens;
  private final SqlVersion version;
  private int at;

  Tokens(String text, List<Token> tokens, SqlVersion version) {
    this.version = version;
    this.text = text;
    this.tokens = tokens;
  }

  boolean isOver() {
    return at == tokens.size() - 1;
  }

  SqlParserPos place() {
    return Lexer.getPosition(tokens.get(at));
  }

  /** Whether these words or marks come next, in any letter case. */
  boolean sees(String words) {
    List<String> each = List.of(words.split(" "));
    return at + each.size() < tokens.size()
        && IntStream.range(0, each.size())
            .allMatch(i -> Keywords.word(tokens.get(at + i)).equals(each.get(i)));
  }

  /** Passes the first of these that comes next, and says whether one did. */
  boolean take(String... choices) {
    for (String words : choices) {
      if (sees(words)) {
        at += words.split(" ", -1).length;
        return true;
      }
    }
    return false;
  }

  void expect(String words) {
    if (!take(words)) {
      throw unexpected(words.toUpperCase(Locale.ROOT));
    }
  }

  Mistake unexpected(String wanted) {
    return new Mistake(
        place(),
        "expected "
            + wanted
            + ", but "
            + (isOver() ? "the statement ends" : "found " + tokens.get(at).image));
  }

  boolean seesQuery() {
    int first = at;
    while (tokens.get(first).image.equals("(")) {
      first++;
    }
    return List.of("select", "with", "values", "table").contains(Keywords.word(tokens.get(first)));
  }

  /** A word, or what stands in any kind of quotes. */
  String word(String wanted) {
    Token token = tokens.get(at);
    if (Keywords.isWord(token)
        || token.kind == BeamSqlParserImplConstants.UNSIGNED_INTEGER_LITERAL) {
      at++;
      return token.image;
    }
    if (token.image.length() < 2 || "'\"`".indexOf(token.image.charAt(0)) < 0) {
      throw unexpected(wanted);
    }
    at++;
    String quote = token.image.substring(0, 1);
    return token.image.substring(1, token.image.length() - 1).replace(quote + quote, quote);
  }

  /** All that is left, as a query. */
  Query query() {
    if (!seesQuery()) {
      throw syntax(at, tokens.get(at));
    }
    List<Token> own = tokens.subList(at, tokens.size());
    Keywords.findNames(own);
    Replay replay = new Replay(own);
    BeamSqlParserImpl parser = new BeamSqlParserImpl(replay);
    parser.setQuotedCasing(Casing.UNCHANGED);
    parser.setUnquotedCasing(Casing.UNCHANGED);
    parser.setIdentifierMaxLength(LONGEST_NAME);
    parser.setConformance(Dialect.CONFORMANCE);
    try {
      SqlNode node = parser.SqlQueryEof();
      if (version == SqlVersion.V2) {
        Ambiguities.validateQuery(own, node);
        node = requireNonNull(node.accept(new IntegerDivision()));
        node = requireNonNull(node.accept(new CommaJoins()));
      }
      String source = getSource(own.getFirst(), own.get(own.size() - 2));
      at = tokens.size() - 1;
      return new Query(node, source, text, version);
    } catch (ParseException _) {
      // The parser looks ahead and steps back, so the fault is where it looked last.
      int last = at + Math.min(replay.served, own.size()) - 1;
      throw syntax(last, tokens.get(last));
    } catch (CalciteContextException e) {
      throw new Mistake(
          new SqlParserPos(e.getPosLine(), e.getPosColumn()),
          String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()));
    }
  }

  private String getSource(Token first, Token last) {
    return text.substring(
        SqlParserUtil.lineColToIndex(text, first.beginLine, first.beginColumn),
        SqlParserUtil.lineColToIndex(text, last.endLine, last.endColumn) + 1);
  }

  private Mistake syntax(int index, Token found) {
    if (index == tokens.size() - 1) {
      Token last = tokens.get(Math.max(0, index - 1));
      return new Mistake(
          new SqlParserPos(last.endLine, last.endColumn + 1), "the statement ends too early");
    }
    // A misspelt keyword passes for a name, so that the word after it is the one that does not fit.
    for (Token near : List.of(found, tokens.get(Math.max(0, index - 1)))) {
      String hint =
          near.kind == BeamSqlParserImplConstants.IDENTIFIER && near.image.length() > 3
              ? Spelling.suggestion(near.image, COMMON, "")
              : "";
      if (!hint.isEmpty()) {
        return new Mistake(Lexer.getPosition(near), near.image + " is not expected here" + hint);
      }
    }
    boolean reserved =
        Keywords.isWord(found)
            && found.kind != BeamSqlParserImplConstants.IDENTIFIER
            && !COMMON.contains(Keywords.word(found));
    String hint = reserved ? "; if it is a name, put it in double quotes" : "";
    return new Mistake(Lexer.getPosition(found), found.image + " is not expected here" + hint);
  }

  /** Hands the parser tokens that are already read. */
  private static final class Replay extends BeamSqlParserImplTokenManager {
    private final List<Token> tokens;
    private int served;

    Replay(List<Token> tokens) {
      super(new SimpleCharStream(new StringReader("")));
      this.tokens = tokens;
    }

    @Override
    public Token getNextToken() {
      if (++served < tokens.size()) {
        return tokens.get(served - 1);
      }
      Token end = new Token();
      end.kind = EOF;
      end.image = "";
      return end;
    }
  }
}
