package dev.contrail.sql.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.BeamSqlParserImplConstants;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.Token;

/**
 * SQL reserves hundreds of words that people call their columns, such as {@code year} and {@code
 * user}. This makes each a name wherever it cannot be the keyword.
 */
final class Keywords {
  /** They never start anything that is supported, or are functions that need no grammar. */
  private static final Set<String> ALWAYS_NAMES =
      words(
          "user system_user session_user tumble hop session if corr contains date_trunc date_diff date_part datediff datepart truncate value result language method period module member element condition start open close system source match matches percent running function external parameter scope search signal static trigger translation cycle class identity initial precision new old one out output global release return returns ref reads rule seek show skip subset specific dec define empty final free get hold indicator input large measure measures national none pattern per portion procedure reference references role routine sensitive sql update versioning monday tuesday wednesday thursday friday saturday sunday");

  /** They are keywords before a parenthesis. */
  private static final Set<String> FUNCTIONS =
      words(
          "count sum avg min max rank dense_rank percent_rank row_number lead lag first_value last_value ntile cume_dist position power mod abs exp ln floor ceil ceiling upper lower every extract overlay collect convert grouping");

  private static final Set<String> UNITS = words("year month day hour minute second quarter week");
  private static final Set<String> TIMES = words("date time timestamp datetime");
  private static final Set<String> TAKE_UNITS = words("extract timestampadd timestampdiff");
  private static final Set<String> CASTS = words("cast try_cast safe_cast");

  /** They may follow AS, or stand beside a dot, and still be no name. */
  private static final Set<String> QUERIES = words("select with values table from");

  /** What is open at one depth of parentheses. */
  private static final class Level {
    final String function;
    boolean inType;
    boolean inInterval;

    Level(String function) {
      this.function = function;
    }
  }

  private Keywords() {}

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  /** A token's word in lower case; for any that is not a bare word, its text. */
  static String word(Token token) {
    return token.image.toLowerCase(Locale.ROOT);
  }

  static boolean isWord(Token token) {
    return token.kind == BeamSqlParserImplConstants.IDENTIFIER
        || (token.kind > 0 && token.kind < BeamSqlParserImplConstants.UNSIGNED_INTEGER_LITERAL);
  }

  /** Marks the tokens of a query, which end with one that is not its own. */
  static void findNames(List<Token> tokens) {
    Deque<Level> levels = new ArrayDeque<>(List.of(new Level("")));
    for (int at = 0; at < tokens.size() - 1; at++) {
      Token token = tokens.get(at);
      String word = word(token);
      String before = at == 0 ? "" : word(tokens.get(at - 1));
      Level level = levels.element();
      refuseOtherDialects(before, token, word(tokens.get(at + 1)));
      if (word.equals("(")) {
        levels.push(new Level(before));
      } else if (word.equals(")") && levels.size() > 1) {
        levels.pop();
      } else if (isWord(token)
          && (word.equals("trim")
              ? hasComma(tokens, at + 1) || !word(tokens.get(at + 1)).equals("(")
              : isName(word, before, tokens.get(at + 1), level))) {
        token.kind = BeamSqlParserImplConstants.IDENTIFIER;
      }
      level.inType |= word.equals("as") && CASTS.contains(level.function);
      level.inInterval =
          word.equals("interval")
              || (level.inInterval && !UNITS.contains(word.replaceFirst("s$", "")));
    }
  }

  private static void refuseOtherDialects(String before, Token token, String after) {
    String word = word(token);
    String advice = null;
    if (word.matches("semi|anti") && after.equals("join")) {
      // The parser would take the word for a table's alias, and the join for an inner one.
      advice = word.toUpperCase(Locale.ROOT) + " JOIN is not supported; write EXISTS or NOT EXISTS";
    } else if (word.equals("all") && before.equals("by")) {
      advice = "BY ALL is not supported; name the columns, or give their positions";
    } else if (word.matches("except|exclude") && before.equals("*")) {
      advice = "* " + word.toUpperCase(Locale.ROOT) + " is not supported; name the columns";
    } else if (word.matches("'\\d+ *[a-z]+'") && before.equals("interval")) {
      advice = "the unit of an interval follows its quotes, as in INTERVAL '10' MINUTE";
    }
    if (advice != null) {
      throw new Mistake(Lexer.getPosition(token), advice);
    }
  }

  /** Whether the parentheses that open at a token hold a list. */
  private static boolean hasComma(List<Token> tokens, int open) {
    int depth = 0;
    for (Token token : tokens.subList(open, tokens.size())) {
      depth += token.image.equals("(") ? 1 : token.image.equals(")") ? -1 : 0;
      if (depth == 0 || (depth == 1 && token.image.equals(","))) {
        return depth == 1;
      }
    }
    return false;
  }

  private static boolean isName(String word, String before, Token next, Level level) {
    String after = word(next);
    if (level.inType) {
      return false;
    }
    if (before.equals(".")
        || (!QUERIES.contains(word) && (after.equals(".") || before.equals("as")))) {
      return true;
    }
    if (UNITS.contains(word)) {
      return !(level.inInterval
          || before.equals("to")
          || (before.equals("(") && TAKE_UNITS.contains(level.function)));
    }
    if (TIMES.contains(word)) {
      return next.kind != BeamSqlParserImplConstants.QUOTED_STRING
          && !after.equals("with")
          && !after.equals("zone");
    }
    return ALWAYS_NAMES.contains(word)
        || (FUNCTIONS.contains(word) && !after.equals("(") && !after.equals("sets"));
  }
}
