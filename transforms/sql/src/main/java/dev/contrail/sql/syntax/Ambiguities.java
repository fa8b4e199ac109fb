package dev.contrail.sql.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.Token;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlCall;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlKind;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.SqlNode;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.beam.vendor.calcite.v1_40_0.org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Refuses token sequences that Beam SQL's parser accepts with another meaning than DuckDB's. */
final class Ambiguities {
  private static final Set<String> COMPARISONS = Set.of("=", "<>", "!=", "<", "<=", ">", ">=");

  /** One of these precedes every comparison that is not part of the current operand. */
  private static final Set<String> OPERAND_TERMINATORS =
      Set.of(", and or is when then else select where having qualify on by".split(" "));

  private Ambiguities() {}

  static void validateQuery(List<Token> tokens, SqlNode query) {
    Map<SqlParserPos, Token> stringsWithoutAs = new HashMap<>();
    for (int index = 1; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      String previousWord = Keywords.word(tokens.get(index - 1));
      if (token.kind == BeamSqlParserImplConstants.QUOTED_STRING && !previousWord.equals("as")) {
        stringsWithoutAs.put(Lexer.getPosition(token), token);
      } else if (previousWord.equals("distinct") && Keywords.word(token).equals("from")) {
        validateDistinctOperand(tokens.subList(index + 1, tokens.size()));
      }
    }
    validateAliases(query, stringsWithoutAs);
  }

  /** In {@code a IS DISTINCT FROM b = c}, DuckDB evaluates {@code =} first and Calcite last. */
  private static void validateDistinctOperand(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      String word = Keywords.word(token);
      depth += word.matches("\\(|case") ? 1 : word.matches("\\)|end") ? -1 : 0;
      if (depth < 0 || (depth == 0 && OPERAND_TERMINATORS.contains(word))) {
        return;
      }
      if (depth == 0 && COMPARISONS.contains(word)) {
        throw new Mistake(
            Lexer.getPosition(token),
            word + " after IS DISTINCT FROM is not supported without parentheses");
      }
    }
  }

  /** In DuckDB, {@code text 'a'} and {@code b'01'} are literals, not columns with an alias. */
  private static void validateAliases(SqlNode query, Map<SqlParserPos, Token> stringsWithoutAs) {
    query.accept(
        new SqlShuttle() {
          @Override
          public @Nullable SqlNode visit(SqlCall call) {
            if (call.getKind() == SqlKind.AS) {
              SqlParserPos alias = call.operand(1).getParserPosition();
              SqlParserPos start = new SqlParserPos(alias.getLineNum(), alias.getColumnNum());
              Token string = stringsWithoutAs.get(start);
              if (string != null) {
                throw new Mistake(
                    start,
                    "a prefix or an expression before the string "
                        + string.image
                        + " is not supported; write AS before an alias, or CAST for a typed literal");
              }
            }
            return super.visit(call);
          }
        });
  }
}
