#include "server/host/notation.h"

#include <array>

#include "server/host/openings.h"

namespace inferex::server::notations {
namespace {

using enum Escapes;
using Frame = Notation::Frame;
using Statements = Notation::Statements;

constexpr bool multiline = true;
constexpr bool one_line = false;
constexpr std::string_view three_doubles = R"(""")";
constexpr std::string_view three_singles = "'''";
constexpr Delimiters c_comment{"/*", "*/"};

constexpr Quote double_quoted{"\"", "\""};
constexpr Quote single_quoted{"'", "'"};
constexpr Quote long_double_quoted{"\"", "\"", backslash, multiline};

constexpr std::array only_double = {double_quoted};
constexpr std::array only_long_double = {long_double_quoted};
constexpr std::array both_quotes = {double_quoted, single_quoted};
constexpr std::array both_long_quotes = {long_double_quoted, Quote{"'", "'", backslash, multiline}};

constexpr std::array javascript_quotes = {double_quoted, single_quoted,
                                          Quote{"String.raw`", "`", kept, multiline, "${"},
                                          Quote{"`", "`", backslash, multiline, "${", "$"}};
constexpr std::array go_quotes = {double_quoted, Quote{"`", "`", none, multiline}};
constexpr std::array c_quotes = {double_quoted,
                                 Quote{.open = "L\"", .close = "\"", .has_own_type = true}};
constexpr std::array java_quotes = {Quote{three_doubles, three_doubles, backslash, multiline},
                                    double_quoted};
constexpr std::array scala_quotes = {Quote{three_doubles, three_doubles, none, multiline},
                                     Quote{"raw\"", "\"", none, one_line, "", "", "$"},
                                     Quote{"s\"", "\"", backslash, one_line, "${", "", "$"},
                                     double_quoted};
constexpr std::array kotlin_quotes = {
    Quote{three_doubles, three_doubles, none, multiline, "${", "$"},
    Quote{"\"", "\"", backslash, one_line, "${", "$"}};
constexpr std::array groovy_quotes = {
    Quote{three_doubles, three_doubles, backslash, multiline, "${", "$"},
    Quote{three_singles, three_singles, backslash, multiline},
    Quote{"\"", "\"", backslash, one_line, "${", "$"}, single_quoted};
constexpr std::array dart_quotes = {
    Quote{R"(r""")", three_doubles, none, multiline},
    Quote{"r'''", three_singles, none, multiline},
    Quote{"r\"", "\"", none},
    Quote{"r'", "'", none},
    Quote{three_doubles, three_doubles, backslash, multiline, "${", "$"},
    Quote{three_singles, three_singles, backslash, multiline, "${", "$"},
    Quote{"\"", "\"", backslash, one_line, "${", "$"},
    Quote{"'", "'", backslash, one_line, "${", "$"}};
constexpr std::array csharp_quotes = {Quote{R"($""")", three_doubles, none, multiline, "", "{}"},
                                      Quote{three_doubles, three_doubles, none, multiline},
                                      Quote{"$@\"", "\"", doubled, multiline, "{", "", "{}"},
                                      Quote{"@$\"", "\"", doubled, multiline, "{", "", "{}"},
                                      Quote{"@\"", "\"", doubled, multiline},
                                      Quote{"$\"", "\"", backslash, one_line, "{", "", "{}"},
                                      long_double_quoted};
constexpr std::array swift_quotes = {
    Quote{three_doubles, three_doubles, backslash, multiline, "\\("},
    Quote{"\"", "\"", backslash, one_line, "\\("}};
constexpr Quote plain_single_quoted{"'", "'", quote_only, multiline};
constexpr std::array ruby_quotes = {Quote{"\"", "\"", backslash, multiline, "#{", "#"},
                                    Quote{"`", "`", backslash, multiline, "#{", "#"},
                                    plain_single_quoted};
constexpr std::array perl_quotes = {Quote{"\"", "\"", backslash, multiline, "", "$@"},
                                    Quote{"`", "`", backslash, multiline, "", "$@"},
                                    plain_single_quoted};
constexpr std::array php_quotes = {Quote{"\"", "\"", backslash, multiline, "", "$"},
                                   plain_single_quoted};
constexpr std::array elixir_quotes = {
    Quote{three_doubles, three_doubles, backslash, multiline, "#{", "#"},
    Quote{"\"", "\"", backslash, multiline, "#{", "#"},
    Quote{"'", "'", backslash, multiline, "#{", "#"}};
constexpr std::array shell_quotes = {Quote{"$'", "'", backslash, multiline},
                                     Quote{"'", "'", none, multiline},
                                     Quote{"\"", "\"", backslash, multiline, "$(", "$`"}};
constexpr std::array make_quotes = {Quote{"'", "'", none, one_line, "", "", "$"},
                                    Quote{"\"", "\"", backslash, one_line, "", "$`", "$"}};
constexpr std::array powershell_quotes = {
    Quote{"@\"", "\n\"@", backtick, multiline, "", "$"}, Quote{"@'", "\n'@", none, multiline},
    Quote{"\"", "\"", backtick, multiline, "$(", "$"}, Quote{"'", "'", doubled, multiline}};
constexpr std::array vim_quotes = {double_quoted, Quote{"'", "'", doubled}};
constexpr std::array sql_quotes = {Quote{"E'", "'", backslash, multiline},
                                   Quote{"'", "'", doubled, multiline},
                                   Quote{"\"", "\"", doubled, multiline, "", "", "", true}};
constexpr std::array yaml_quotes = {long_double_quoted, Quote{"'", "'", doubled, multiline}};
constexpr std::array toml_quotes = {Quote{three_doubles, three_doubles, backslash, multiline},
                                    Quote{three_singles, three_singles, none, multiline},
                                    double_quoted, Quote{"'", "'", none}};
constexpr std::array hcl_quotes = {Quote{"\"", "\"", backslash, one_line, "${"}};
constexpr std::array generic_quotes = {Quote{three_doubles, three_doubles, backslash, multiline},
                                       Quote{R"(r""")", three_doubles, kept, multiline},
                                       Quote{"r\"", "\"", kept},
                                       Quote{"re\"", "\"", kept},
                                       Quote{"raw\"", "\"", kept},
                                       long_double_quoted,
                                       single_quoted};

constexpr std::array ruby_sections = {Delimiters{"=begin", "=end"}, Delimiters{"__END__"}};
constexpr std::array perl_sections = {Delimiters{"=pod", "=cut"},   Delimiters{"=head", "=cut"},
                                      Delimiters{"=over", "=cut"},  Delimiters{"=item", "=cut"},
                                      Delimiters{"=begin", "=cut"}, Delimiters{"=for", "=cut"},
                                      Delimiters{"format ", "."},   Delimiters{"=encoding", "=cut"},
                                      Delimiters{"__END__"},        Delimiters{"__DATA__"}};
constexpr std::array make_sections = {Delimiters{"define ", "endef"}};

constexpr Notation script(Frame frame, std::string_view attribute_specials = "") {
  return {.frame = frame,
          .line_comments = "// #!",
          .block_comment = c_comment,
          .quotes = javascript_quotes,
          .has_regex_literals = true,
          .has_jsx = true,
          .attribute_specials = attribute_specials,
          .statements = frame == Frame::none ? Statements::ended_by_semicolons : Statements::other};
}

constexpr Notation like_c(std::span<const Quote> quotes, OpeningReader read_opening,
                          bool comments_nest = false) {
  return {.line_comments = "//",
          .block_comment = c_comment,
          .comments_nest = comments_nest,
          .quotes = quotes,
          .read_opening = read_opening};
}

constexpr Notation like_shell(bool quotes_defeat_patterns) {
  return {.line_comments = "#",
          .comments_follow_space = true,
          .quotes = shell_quotes,
          .heredoc = "<<",
          .escape = '\\',
          .delimits_patterns = true,
          .literal_adds_to_pattern = true,
          .runs_commands = true,
          .quotes_defeat_patterns = quotes_defeat_patterns};
}

constexpr bool nested_comments = true;

constexpr Notation vim9{.line_comments = "#",
                        .comments_follow_space = true,
                        .quotes = vim_quotes,
                        .heredoc = "<<",
                        .joins_previous = '\\'};

}  // namespace

constexpr Notation javascript = script(Frame::none);
constexpr Notation markup = script(Frame::markup);
constexpr Notation svelte = script(Frame::markup, "{}");
constexpr Notation python{.line_comments = "#",
                          .read_opening = openings::python,
                          .escape = '\\',
                          .statements = Statements::indented};
constexpr Notation go = like_c(go_quotes, openings::character);
constexpr Notation rust = like_c(only_long_double, openings::rust, nested_comments);
constexpr Notation c{.line_comments = "//",
                     .block_comment = c_comment,
                     .quotes = c_quotes,
                     .read_opening = openings::cpp,
                     .not_in_strings = "??",  // A trigraph
                     .escape = '\\'};
constexpr Notation java = like_c(java_quotes, openings::character);
constexpr Notation scala = like_c(scala_quotes, openings::character, nested_comments);
constexpr Notation kotlin = like_c(kotlin_quotes, openings::character, nested_comments);
constexpr Notation groovy{.line_comments = "//",
                          .block_comment = c_comment,
                          .quotes = groovy_quotes,
                          .escape = '\\',
                          .has_regex_literals = true};
constexpr Notation dart = like_c(dart_quotes, nullptr, nested_comments);
constexpr Notation csharp = like_c(csharp_quotes, openings::character);
constexpr Notation fsharp{.line_comments = "//",
                          .block_comment = {"(* ", "*)"},
                          .comments_nest = true,
                          .quotes = csharp_quotes,
                          .read_opening = openings::character};
constexpr Notation swift = like_c(swift_quotes, openings::swift, nested_comments);
constexpr Notation ruby{.line_comments = "#",
                        .quotes = ruby_quotes,
                        .read_opening = openings::ruby,
                        .sections = ruby_sections,
                        .heredoc = "<<",
                        .escape = '\\',
                        .has_regex_literals = true};
constexpr Notation perl{.line_comments = "#",
                        .quotes = perl_quotes,
                        .read_opening = openings::perl,
                        .sections = perl_sections,
                        .heredoc = "<<",
                        .has_regex_literals = true};
constexpr Notation php{.frame = Frame::php,
                       .line_comments = "// #",
                       .block_comment = c_comment,
                       .quotes = php_quotes,
                       .heredoc = "<<<",
                       .delimits_patterns = true,
                       .literal_adds_to_pattern = true,
                       .matches_bytes = true};
constexpr Notation elixir{.line_comments = "#",
                          .quotes = elixir_quotes,
                          .read_opening = openings::elixir,
                          .escape = '\\',
                          .matches_bytes = true};
constexpr Notation r{.line_comments = "#", .quotes = both_long_quotes, .read_opening = openings::r};
constexpr Notation shell = like_shell(true);
constexpr Notation zsh = like_shell(false);
constexpr Notation make{.line_comments = "#",
                        .comments_follow_space = true,
                        .comments_start_lines = true,
                        .quotes = make_quotes,
                        .not_in_strings = "#",
                        .sections = make_sections,
                        .escape = '\\',
                        .delimits_patterns = true,
                        .literal_adds_to_pattern = true,
                        .runs_commands = true};
constexpr Notation powershell{
    .line_comments = "#",
    .comments_follow_space = true,
    .block_comment = {"<#", "#>"},
    .quotes = powershell_quotes,
    .escape = '`',
    .literal_adds_to_pattern = true,
    .match_operators =
        "-match -notmatch -cmatch -cnotmatch -imatch -replace -creplace -split -Pattern"};
constexpr Notation lua{.line_comments = "--", .quotes = both_quotes, .read_opening = openings::lua};
constexpr Notation vim{.line_comments = "\"",
                       .quotes = vim_quotes,
                       .heredoc = "<<",
                       .joins_previous = '\\',
                       .variant_mark = "vim9script",
                       .variant = &vim9};
constexpr Notation sql{.line_comments = "--",
                       .block_comment = c_comment,
                       .quotes = sql_quotes,
                       .read_opening = openings::sql,
                       .match_operators = "~* !~* REGEXP RLIKE regexp rlike"};
constexpr Notation json{.quotes = only_double};
constexpr Notation jsonc = like_c(both_quotes, nullptr);
constexpr Notation yaml{.frame = Frame::yaml, .line_comments = "#", .quotes = yaml_quotes};
constexpr Notation toml{.line_comments = "#", .quotes = toml_quotes};
constexpr Notation hcl{.line_comments = "# //",
                       .block_comment = c_comment,
                       .quotes = hcl_quotes,
                       .not_in_strings = "${ %{",
                       .heredoc = "<<"};
constexpr Notation nginx{.line_comments = "#",
                         .comments_follow_space = true,
                         .quotes = both_long_quotes,
                         .escape = '\\',
                         .literal_adds_to_pattern = true,
                         .matches_bytes = true,
                         .match_operators = "~ ~* !~ !~*"};

constexpr Notation css{.block_comment = c_comment, .quotes = both_quotes};
constexpr Notation slash_comments{
    .line_comments = "//", .block_comment = c_comment, .quotes = generic_quotes, .escape = '\\'};
constexpr Notation hash_comments{
    .line_comments = "#", .comments_follow_space = true, .quotes = generic_quotes, .escape = '\\'};
constexpr Notation dash_comments{.line_comments = "--",
                                 .block_comment = {"{-", "-}"},
                                 .comments_nest = true,
                                 .quotes = java_quotes,
                                 .read_opening = openings::character};
constexpr Notation semicolon_comments{
    .line_comments = ";; ;", .quotes = only_long_double, .escape = '\\'};
constexpr Notation percent_comments{.line_comments = "%", .quotes = only_double, .escape = '\\'};

}  // namespace inferex::server::notations
