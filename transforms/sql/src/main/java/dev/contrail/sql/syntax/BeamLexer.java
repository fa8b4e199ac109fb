package dev.contrail.sql.syntax;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplTokenManager;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.SimpleCharStream;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.Token;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.TokenMgrError;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Beam SQL's lexer, with identifiers in double quotes or backticks. It defines the tokens of {@link
 * SqlVersion#V1}, and the token kinds for {@link Lexer}.
 */
final class BeamLexer extends BeamSqlParserImplTokenManager {
  private BeamLexer(String text) {
    super(new Characters(text), DQID);
  }

  /** All the tokens of a text. The last marks its end. */
  static List<Token> tokenize(String text) {
    BeamLexer lexer = new BeamLexer(text);
    List<Token> tokens = new ArrayList<>();
    do {
      tokens.add(lexer.next(true));
    } while (tokens.getLast().kind != EOF);
    return tokens;
  }

  private Token next(boolean mayRetry) {
    Token token;
    try {
      token = getNextToken();
    } catch (TokenMgrError _) {
      if (curChar != '`' || !mayRetry) {
        throw new Mistake(
            new SqlParserPos(input_stream.getBeginLine(), input_stream.getBeginColumn()),
            "syntax error: unexpected character, or an unterminated string or comment");
      }
      SwitchTo(BTID);
      token = next(false);
      SwitchTo(DQID);
    }
    if (token.kind == QUOTE || token.kind == DOUBLE_QUOTE) {
      throw new Mistake(Lexer.getPosition(token), "this quote is not closed");
    }
    return token;
  }

  private static final class Characters extends SimpleCharStream {
    Characters(String text) {
      // It must be able to step back from the last character.
      super(new StringReader(text + "\n"), 1, 1, text.length() + 2);
      setTabSize(1);
    }
  }
}
