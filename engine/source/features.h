// Which dialects have which syntax. The reader knows all of it in every dialect, so that it can say
// "RE2 has no lookahead" where an engine would only fail.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "engine/source/dialect.h"

namespace inferex::source {

class Dialects {
 public:
  constexpr Dialects(std::initializer_list<Dialect> members) {
    for (const Dialect member : members) bits_ |= bit(member);
    // These two differ from their relatives in flags and classes, not in syntax.
    if (has(Dialect::javascript)) bits_ |= bit(Dialect::html);
    if (has(Dialect::pcre)) bits_ |= bit(Dialect::erlang);
  }
  static constexpr Dialects all_but(Dialects others) {
    others.bits_ = ~others.bits_;
    return others;
  }
  [[nodiscard]] constexpr bool has(Dialect dialect) const { return (bits_ & bit(dialect)) != 0; }

 private:
  static constexpr std::uint32_t bit(Dialect dialect) {
    return 1U << static_cast<unsigned>(dialect);
  }
  std::uint32_t bits_ = 0;
};

struct Feature {
  /// It follows "has no".
  std::string_view name;
  Dialects dialects;
};

/// For messages: "JavaScript".
[[nodiscard]] std::string_view title_of(Dialect dialect);

/// The highest count that the engine takes.
[[nodiscard]] std::uint32_t max_count_of(Dialect dialect);

namespace features {

using enum Dialect;
constexpr Dialects all_but(Dialects others) { return Dialects::all_but(others); }

inline constexpr Feature lookahead{"lookahead", all_but({re2, rust, ere})};
inline constexpr Feature lookbehind{"lookbehind", all_but({re2, rust, ere})};
inline constexpr Feature plain_group{"(?:…) groups", all_but({ere})};
inline constexpr Feature atomic_group{"atomic groups",
                                      {python, pcre, java, dotnet, ruby, icu, vim}};
inline constexpr Feature angle_name{"(?<name>…) groups", all_but({python, ere, vim, postgresql})};
inline constexpr Feature python_name{"(?P<name>…) groups", {python, pcre, re2, rust}};
inline constexpr Feature quote_name{"(?'name'…) groups", {pcre, dotnet, ruby}};
inline constexpr Feature branch_reset{"(?|…) groups", {pcre}};
inline constexpr Feature absence{"(?~…) groups", {ruby}};
inline constexpr Feature conditional{"conditionals", {python, pcre, dotnet, ruby}};
inline constexpr Feature look_condition{"lookaround as a condition", {pcre, dotnet}};
inline constexpr Feature comment{"(?#…) comments", {python, pcre, dotnet, ruby, icu, postgresql}};
inline constexpr Feature inline_flags{"flags inside a regex", all_but({javascript, ere})};
inline constexpr Feature flag_group{"groups with flags", all_but({javascript, ere, postgresql})};
inline constexpr Feature late_flags{"flags after the start of a regex",
                                    all_but({python, postgresql})};
inline constexpr Feature verb{"(*…) verbs", {pcre}};
inline constexpr Feature code{"embedded code", {pcre}};

inline constexpr Feature reference{"back-references", all_but({re2, rust})};
inline constexpr Feature k_reference{"\\k<name> references",
                                     {javascript, pcre, java, dotnet, ruby, icu}};
inline constexpr Feature python_reference{"(?P=name) references", {python, pcre}};
inline constexpr Feature g_reference{"\\g references", {pcre}};
inline constexpr Feature call{"recursion of the form (?1)", {pcre}};
inline constexpr Feature g_call{"recursion", {pcre, ruby}};

inline constexpr Feature lazy{"lazy repeats", all_but({ere})};
inline constexpr Feature possessive{"possessive repeats", {python, pcre, java, ruby, icu}};
inline constexpr Feature open_minimum{"counts of the form {,n}", {python, ruby, ere}};
inline constexpr Feature quoting{"\\Q…\\E", {pcre, re2, java, icu}};
inline constexpr Feature property{"\\p{…} classes", all_but({python, ere, vim, postgresql})};
inline constexpr Feature short_property{"\\p without braces", {pcre, re2, rust, java}};
inline constexpr Feature posix_class{"[:name:] classes",
                                     all_but({javascript, python, java, dotnet})};

// How the same text is read otherwise.
inline constexpr Dialects stacks_repeats{ruby, ere, rust};
inline constexpr Dialects repeats_anchors = all_but({javascript, python, pcre, postgresql, ere});
inline constexpr Dialects refuses_bare_brace{java, rust, icu, ere};
inline constexpr Dialects ignores_unknown_escapes{javascript, ruby, ere, icu};
inline constexpr Dialects nests_brackets{java, ruby, rust, icu};
inline constexpr Dialects repeats_names{dotnet, ruby};
/// Where `$` also matches before a last line break.
inline constexpr Dialects lenient_end{python, pcre, java, dotnet, icu};
/// Where the longest match wins, not the first.
inline constexpr Dialects takes_longest{ere, postgresql};

}  // namespace features
}  // namespace inferex::source
