package dev.contrail.sql.syntax;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.beam.sdk.extensions.sql.impl.parser.impl.Token;

/**
 * The form in which views and checkpoints store SQL text. Text with no header line is {@link
 * SqlVersion#V1}. The header is written only where the versions may disagree, so that all other
 * text compares equal to what earlier releases stored.
 */
public final class StoredSql {
  private static final String V2_HEADER = "-- contrail sql 2\n";
  private static final Pattern VERSION_SENSITIVE_JOIN =
      Pattern.compile("(?m)^(using\n\\(|natural|(right|full)\n(outer|join))$");

  private StoredSql() {}

  public static String encode(String text, SqlVersion version) {
    return version == SqlVersion.V2 && isVersionSensitive(text) ? V2_HEADER + text : text;
  }

  public static Query parseQuery(String storedText) {
    return Script.query(storedText, getVersion(storedText));
  }

  public static SqlVersion getVersion(String storedText) {
    return storedText.startsWith(V2_HEADER) ? SqlVersion.V2 : SqlVersion.V1;
  }

  /** Whether the result of {@code text} may depend on the {@link SqlVersion}. */
  public static boolean isVersionSensitive(String text) {
    try {
      List<Token> tokens = Lexer.tokenize(text);
      String words = tokens.stream().map(Keywords::word).collect(Collectors.joining("\n"));
      return VERSION_SENSITIVE_JOIN.matcher(words).find()
          || !describeTokens(tokens).equals(describeTokens(BeamLexer.tokenize(text)));
    } catch (Mistake _) {
      return true;
    }
  }

  private static List<String> describeTokens(List<Token> tokens) {
    return tokens.stream().map(token -> token.kind + " " + token.image).toList();
  }
}
