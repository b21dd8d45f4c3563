#include "engine/source/classes.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/pcre/pcre.h"
#include "engine/source/features.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::source {
namespace {

using Ranges = std::vector<CharSet::Range>;

/// The other planes are unassigned or private.
constexpr CharSet::Range assigned_planes[] = {{0, 0x3FFFF}, {0xE0000, 0xE0FFF}};

struct Category {
  std::string_view code;
  std::string_view long_name;
  std::string_view plural;
};

/// The first thirty are in the order of utf8proc's.
constexpr auto categories = std::to_array<Category>({
    {"Cn", "unassigned", "unassigned characters"},
    {"Lu", "uppercaseletter", "capital letters of any script"},
    {"Ll", "lowercaseletter", "lowercase letters of any script"},
    {"Lt", "titlecaseletter", "title-case letters"},
    {"Lm", "modifierletter", "modifier letters"},
    {"Lo", "otherletter", "letters without case"},
    {"Mn", "nonspacingmark", "non-spacing marks"},
    {"Mc", "spacingmark", "spacing marks"},
    {"Me", "enclosingmark", "enclosing marks"},
    {"Nd", "decimalnumber", "digits of any script"},
    {"Nl", "letternumber", "letter numerals"},
    {"No", "othernumber", "numerals such as ²"},
    {"Pc", "connectorpunctuation", "connectors such as _"},
    {"Pd", "dashpunctuation", "dashes"},
    {"Ps", "openpunctuation", "opening brackets"},
    {"Pe", "closepunctuation", "closing brackets"},
    {"Pi", "initialpunctuation", "opening quotes"},
    {"Pf", "finalpunctuation", "closing quotes"},
    {"Po", "otherpunctuation", "punctuation marks such as !"},
    {"Sm", "mathsymbol", "mathematical symbols"},
    {"Sc", "currencysymbol", "currency symbols"},
    {"Sk", "modifiersymbol", "modifier symbols"},
    {"So", "othersymbol", "symbols such as ©"},
    {"Zs", "spaceseparator", "spaces of any width"},
    {"Zl", "lineseparator", "line separators"},
    {"Zp", "paragraphseparator", "paragraph separators"},
    {"Cc", "control", "control characters"},
    {"Cf", "format", "format characters"},
    {"Cs", "surrogate", "surrogates"},
    {"Co", "privateuse", "private-use characters"},
    {"L", "letter", "letters of any script"},
    {"M", "mark", "combining marks"},
    {"N", "number", "numerals"},
    {"P", "punctuation", "punctuation marks"},
    {"S", "symbol", "symbols"},
    {"Z", "separator", "spaces of any kind"},
    {"C", "other", "control or unassigned characters"},
});
constexpr std::size_t basic_categories = 30;

/// The union of the categories whose codes are listed, as in "L Nd".
CharSet of_categories(std::string_view codes) {
  static const auto sets = [] {
    std::array<Ranges, basic_categories> ranges;
    for (const auto [first, last] : assigned_planes) {
      for (char32_t c = first; c <= last; ++c) {
        Ranges& own = ranges[utf8proc_category(static_cast<utf8proc_int32_t>(c))];
        if (own.empty() || own.back().last + 1 != c) own.push_back({c, c});
        own.back().last = c;
      }
    }
    ranges[UTF8PROC_CATEGORY_CN].insert(ranges[UTF8PROC_CATEGORY_CN].end(),
                                        {{0x40000, 0xDFFFF}, {0xE1000, 0xEFFFF}});
    ranges[UTF8PROC_CATEGORY_CO].push_back({0xF0000, CharSet::last_code_point});
    std::array<CharSet, categories.size()> all;
    for (std::size_t i = 0; i < basic_categories; ++i) {
      all[i] = CharSet::of_ranges(std::move(ranges[i]));
      const auto* major =
          std::ranges::find(categories, categories[i].code.substr(0, 1), &Category::code);
      CharSet& whole = all[major - categories.begin()];
      whole = whole | all[i];
    }
    return all;
  }();
  CharSet members;
  while (!codes.empty()) {
    const std::string_view code = codes.substr(0, codes.find(' '));
    members =
        members | sets[std::ranges::find(categories, code, &Category::code) - categories.begin()];
    codes.remove_prefix(std::min(codes.size(), code.size() + 1));
  }
  return members;
}

/// utf8proc knows no scripts and few other properties, so PCRE2 is asked about each character.
std::optional<CharSet> as_pcre_has_it(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, CharSet> known;
  const std::scoped_lock lock(mutex);
  if (const auto found = known.find(name); found != known.end()) return found->second;
  try {
    const Pcre run("\\p{" + name + "}+");
    std::string all;
    for (const auto [first, last] : assigned_planes) {
      for (char32_t c = first; c <= last; ++c) {
        if (!is_surrogate(c)) append_utf8(all, c);
      }
    }
    Ranges ranges;
    for (std::size_t from = 0; run.matches(all, from);) {
      const Pcre::Span found = run.span().value_or(Pcre::Span{all.size(), all.size()});
      const auto text =
          decode_utf8(std::string_view(all).substr(found.start, found.end - found.start));
      ranges.push_back({text.front(), text.back()});
      from = found.end;
    }
    return known[name] = CharSet::of_ranges(std::move(ranges));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// In lowercase, without the spaces, dashes and underscores that engines pass over.
std::string loose(std::string_view name) {
  std::string plain;
  for (const char c : name) {
    if (c != ' ' && c != '_' && c != '-') plain += c >= 'A' && c <= 'Z' ? char(c | 0x20) : c;
  }
  return plain;
}

bool has_unicode_shorthands(Dialect dialect, const Flags& flags) {
  using enum Dialect;
  if (Dialects{pcre, java, ruby}.has(dialect)) return flags.unicode;
  return Dialects{python, rust, dotnet, icu, ere, postgresql}.has(dialect) && !flags.ascii;
}

/// In a UTF-8 locale, digits of other scripts count as letters.
CharSet locale_letters() { return of_categories("L Nd") - chars::digit(); }

CharSet unicode_word(Dialect dialect) {
  static const CharSet numerals = of_categories("L N") | chars::word();
  if (Dialects{Dialect::python, Dialect::pcre}.has(dialect)) return numerals;
  if (features::takes_longest.has(dialect)) return locale_letters() | chars::word();
  if (dialect == Dialect::dotnet) return of_categories("L Mn Nd Pc");
  return of_categories("L M Nd Nl Pc");
}

CharSet spaces(Dialect dialect, const Flags& flags) {
  using enum Dialect;
  if (dialect == vim) return CharSet::of(U" \t");
  if (dialect == re2) return chars::space() - CharSet::of('\v');
  const bool is_script = Dialects{javascript}.has(dialect);
  if (!is_script && !has_unicode_shorthands(dialect, flags)) return chars::space();
  const CharSet common = chars::space() | CharSet::range(0x2000, 0x200A) |
                         CharSet::of(U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000");
  if (is_script) return common | CharSet::of(0xFEFF);
  if (dialect == python) return common | CharSet::of(U"\x1C\x1D\x1E\x1F\x85");
  if (features::takes_longest.has(dialect)) return common - CharSet::of(U"\u00A0\u2007\u202F");
  return common | CharSet::of(0x85);
}

struct Posix {
  std::string_view name;
  std::string_view plural;
  /// Pairs of a first and a last character.
  std::u32string_view ascii;
  /// What it takes past ASCII, in the dialects where it takes any.
  std::string_view categories;
};

using namespace std::string_view_literals;
constexpr Posix posix_classes[] = {
    {"alpha", "letters", U"AZaz", "L"},
    {"digit", "digits", U"09", "Nd"},
    {"alnum", "letters or digits", U"09AZaz", "L Nd"},
    {"upper", "capital letters", U"AZ", "Lu"},
    {"lower", "lowercase letters", U"az", "Ll"},
    {"space", "whitespace characters", U"\t\r  ", "Z"},
    {"blank", "spaces or tabs", U"\t\t  ", "Zs"},
    {"punct", "punctuation marks", U"!/:@[`{~", "P"},
    {"xdigit", "hex digits", U"09AFaf", ""},
    {"cntrl", "control characters", U"\0\x1F\x7F\x7F"sv, "Cc"},
    {"graph", "visible characters", U"!~", "L M N P S"},
    {"print", "printable characters", U" ~", "L M N P S Zs"},
    {"word", "word characters", U"09AZ__az", "L M Nd Pc"},
    {"ascii", "ASCII characters", U"\0\x7F"sv, ""},
};

/// Each cased character with the one that stands for all its cases.
const std::vector<std::pair<char32_t, char32_t>>& case_keys() {
  static const auto keys = [] {
    constexpr utf8proc_int32_t last_cased = 0x1E943;
    std::vector<std::pair<char32_t, char32_t>> all;
    for (utf8proc_int32_t c = 0; c <= last_cased; ++c) {
      const auto key = utf8proc_tolower(utf8proc_toupper(c));
      // The Turkish dotted and dotless i stand alone.
      if (key != c && c != U'İ' && c != U'ı') all.emplace_back(c, key);
    }
    return all;
  }();
  return keys;
}

}  // namespace

CharSet shorthand(Named named, Dialect dialect, const Flags& flags) {
  const bool unicode = has_unicode_shorthands(dialect, flags);
  switch (named) {
    case Named::any:
      if (flags.dot_all || dialect == Dialect::vim || features::takes_longest.has(dialect))
        return ~CharSet();
      return ~line_breaks(dialect, flags);
    case Named::digit:
      return unicode && !features::takes_longest.has(dialect) ? of_categories("Nd")
                                                              : chars::digit();
    case Named::word:
      if (dialect == Dialect::erlang && !unicode) {
        return chars::word() | CharSet::of(U"ªµº") |
               (CharSet::range(U'À', U'ÿ') - CharSet::of(U"×÷"));
      }
      return unicode ? unicode_word(dialect) : chars::word();
    default:
      return spaces(dialect, flags);
  }
}

CharSet boundary_word(Dialect dialect, const Flags& flags) {
  const bool unicode = (dialect == Dialect::ruby && !flags.ascii) || dialect == Dialect::vim;
  return unicode ? unicode_word(dialect) : shorthand(Named::word, dialect, flags);
}

CharSet line_breaks(Dialect dialect, const Flags& flags) {
  if (Dialects{Dialect::javascript}.has(dialect)) return CharSet::of(U"\n\r\u2028\u2029");
  if (dialect == Dialect::java && !flags.unix_lines) return CharSet::of(U"\n\r\x85\u2028\u2029");
  return dialect == Dialect::icu ? vertical_space() : CharSet::of('\n');
}

CharSet horizontal_space() {
  return CharSet::of(U"\t \u00A0\u1680\u180E\u202F\u205F\u3000") | CharSet::range(0x2000, 0x200A);
}

CharSet vertical_space() { return CharSet::of(U"\n\v\f\r\x85\u2028\u2029"); }

std::optional<NamedSet> posix_class(std::string_view name, Dialect dialect, const Flags& flags) {
  const auto* row = std::ranges::find(posix_classes, name, &Posix::name);
  if (row == std::end(posix_classes)) return std::nullopt;
  NamedSet set{.plural = std::string(row->plural)};
  for (std::size_t i = 0; i < row->ascii.size(); i += 2)
    set.members = set.members | CharSet::range(row->ascii[i], row->ascii[i + 1]);
  if (features::takes_longest.has(dialect)) {
    if (name == "digit") return set;
    if (name == "space") set.members = spaces(dialect, flags);
    if (name == "alpha") set.members = locale_letters();
    if (name == "cntrl")
      set.members = set.members | CharSet::of_ranges({{0x80, 0x9F}, {0x2028, 0x2029}});
    if (name == "space" || name == "alpha" || name == "cntrl") return set;
  }
  const bool unicode = dialect == Dialect::ruby ? !flags.ascii
                       : dialect == Dialect::vim
                           ? name == "lower" || name == "upper"
                           : dialect != Dialect::rust && has_unicode_shorthands(dialect, flags);
  if (unicode) set.members = set.members | of_categories(row->categories);
  if (unicode && name == "space") set.members = set.members | CharSet::of(0x85);
  return set;
}

std::optional<NamedSet> property(std::string_view name, Dialect dialect, const Flags& flags) {
  std::string_view value = name.substr(name.find_first_of("=:") + 1);
  if (value.starts_with("Is")) value.remove_prefix(2);
  const std::string key = loose(value);
  if (Dialects{Dialect::java, Dialect::ruby, Dialect::icu}.has(dialect) && value == name) {
    if (auto set = posix_class(key, dialect, flags)) return set;
  }
  for (const Category& category : categories) {
    if (key == category.long_name || key == loose(category.code))
      return NamedSet{of_categories(category.code), std::string(category.plural)};
  }
  // In .NET these are blocks, which only resemble the scripts.
  if (dialect == Dialect::dotnet) return std::nullopt;
  if (!std::ranges::all_of(key, [](char c) { return c == '&' || chars::word().contains(c); }))
    return std::nullopt;
  const std::string shown(value);
  const std::string kind = loose(name.substr(0, name.size() - value.size()));
  const bool extended = kind.starts_with("scx") || kind.starts_with("scriptext") ||
                        (kind.empty() && dialect == Dialect::pcre);
  if (kind.starts_with("bl")) return std::nullopt;
  if (auto members = as_pcre_has_it((extended ? "scx:" : "sc:") + key))
    return NamedSet{std::move(*members), shown + " characters", shown};
  if (auto members = as_pcre_has_it(key))
    return NamedSet{std::move(*members), "characters with the property " + shown};
  return std::nullopt;
}

CharSet with_cases(CharSet members, Dialect dialect, const Flags& flags) {
  if (!flags.ignore_case) return members;
  if (members.size() == 1) {
    const auto c = static_cast<utf8proc_int32_t>(members.ranges()[0].first);
    if (utf8proc_tolower(c) == utf8proc_toupper(c)) return members;
  }
  Ranges added;
  const auto add_shifted = [&](const CharSet& letters) {
    for (const auto [first, last] : letters.ranges()) added.push_back({first ^ 0x20, last ^ 0x20});
  };
  add_shifted(members & chars::letter());
  const bool only_ascii = dialect == Dialect::java
                              ? !flags.unicode_case && !flags.unicode
                              : flags.ascii && dialect != Dialect::ruby && dialect != Dialect::pcre;
  // The long s and the Kelvin sign are the only others that fold to ASCII.
  const bool crosses = !only_ascii && (dialect != Dialect::javascript || flags.unicode);
  const auto add = [&](char32_t c) { added.push_back({c, c}); };
  if (chars::ascii().includes(members)) {
    if (crosses && (members.contains('s') || members.contains('S'))) add(U'ſ');
    if (crosses && (members.contains('k') || members.contains('K'))) add(0x212A);
  } else if (!only_ascii) {
    const auto joins = [&](char32_t c, char32_t key) {
      return crosses || (c < 0x80) == (key < 0x80);
    };
    for (const auto& [c, key] : case_keys()) {
      if (joins(c, key) && members.contains(c)) add(key);
    }
    members = members | CharSet::of_ranges(added);
    for (const auto& [c, key] : case_keys()) {
      if (joins(c, key) && members.contains(key)) add(c);
    }
  }
  return members | CharSet::of_ranges(std::move(added));
}

}  // namespace inferex::source
