#include "engine/explain/wording.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/formats/catalogue.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

constexpr std::size_t max_listed = 7;
/// A longer word in capitals needs the quotes, which cut it short.
constexpr std::size_t max_bare_word = 29;
/// A set with more members than this reads better as what it leaves out.
constexpr std::size_t huge_set = 1'000'000;

/// A class that holds the core of a script goes by its name, with all that it has of the block.
struct Script {
  std::string_view noun;
  CharSet::Range core;
  CharSet::Range block;
};

constexpr Script scripts[] = {
    {"accented letter", {U'à', U'ö'}, {0x00C0, 0x024F}},
    {"Greek letter", {U'α', U'ω'}, {0x0370, 0x03FF}},
    {"Cyrillic letter", {U'а', U'я'}, {0x0400, 0x052F}},
    {"Hebrew letter", {0x05D0, 0x05EA}, {0x0590, 0x05FF}},
    {"Arabic letter", {0x0621, 0x064A}, {0x0600, 0x065F}},
    {"Arabic-Indic digit", {0x0660, 0x0669}, {0x0660, 0x0669}},
    {"Devanagari letter", {0x0905, 0x0939}, {0x0900, 0x0963}},
    {"Thai letter", {0x0E01, 0x0E2E}, {0x0E00, 0x0E4F}},
    {"kana character", {U'ぁ', U'ん'}, {0x3040, 0x30FF}},
    {"CJK character", {0x4E00, 0x9FA5}, {0x4E00, 0x9FFF}},
    {"Hangul syllable", {0xAC00, 0xD7A3}, {0xAC00, 0xD7A3}},
    {"full-width digit", {0xFF10, 0xFF19}, {0xFF10, 0xFF19}},
};

/// With the joiner and the selector that emoji are built from.
CharSet emoji_blocks() {
  return CharSet::of_ranges(
      {{0x200D, 0x200D}, {0x2300, 0x2BFF}, {0xFE0F, 0xFE0F}, {0x1F000, 0x1FAFF}});
}

std::string shortened_list(std::vector<std::string> items) {
  if (items.size() > max_listed) {
    const std::size_t others = items.size() - (max_listed - 2);
    // A range or a kind is more than one other.
    const bool are_characters =
        std::ranges::all_of(std::span(items).last(others),
                            [](const std::string& item) { return item.starts_with('"'); });
    items.resize(max_listed - 2);
    items.push_back(are_characters ? counted(others, "other") : "others");
  }
  return listed(items, "or");
}

std::string with_article(const std::string& noun) {
  if (noun.starts_with('"')) return noun;
  return (noun.find_first_of("aeiouA") == 0 ? "an " : "a ") + noun;
}

std::string kinds_in(CharSet members, bool plural) {
  std::vector<std::string> kinds;
  const auto take = [&](const CharSet& known, std::string_view noun) {
    if (!members.includes(known)) return false;
    members = members - known;
    kinds.push_back(std::string(noun) + (plural ? "s" : ""));
    return true;
  };
  const auto holds = [&](CharSet::Range core) {
    return members.includes(CharSet::range(core.first, core.last));
  };
  // Tested first, because the Unicode classes take a while to build.
  if (members.contains(U'é') && members.contains(U'中')) {
    take(chars::unicode_letter(), "Unicode letter");
  }
  if (holds({U'😀', U'🙏'})) take(members & emoji_blocks(), "emoji");
  for (const auto& [noun, core, block] : scripts) {
    if (holds(core)) take(members & CharSet::range(block.first, block.last), noun);
  }
  if (!chars::ascii().includes(members) && members.size() > max_listed) {
    const CharSet marks = members & chars::unicode_mark();
    if (marks.size() > 1) take(marks, "combining mark");
  }
  take(chars::word(), "word character");
  if (!take(chars::letter(), "letter")) {
    take(chars::lower(), "lowercase letter");
    take(chars::upper(), "capital letter");
  }
  for (const auto& [all, noun] :
       {std::pair{&chars::lower(), "lowercase letter"}, {&chars::upper(), "capital letter"}}) {
    const CharSet missing = *all - members;
    if (missing.size() > max_listed || (members & *all).ranges().size() < max_listed / 2) continue;
    take(members & *all, noun);
    kinds.back() += " (but not " + kinds_in(missing, true) + ")";
  }
  if (const CharSet hex = members & CharSet::of(U"0123456789abcdefABCDEF"); hex.size() >= 16) {
    take(hex | chars::digit(), "hex digit");
  }
  take(chars::digit(), "digit");
  take(chars::space(), "whitespace character");
  take(CharSet::of(' '), "space");
  take(CharSet::of('\t'), "tab");
  take(CharSet::of('"'), "double quote");
  for (const auto [first, last] : members.ranges()) {
    if (last - first >= 3) {
      const std::string noun = plural ? "characters from " : "character from ";
      kinds.push_back(noun + excerpt({&first, 1}) + " to " + excerpt({&last, 1}));
      continue;
    }
    for (char32_t c = first; c <= last; ++c) kinds.push_back(excerpt({&c, 1}));
  }
  return shortened_list(std::move(kinds));
}

/// " other than ..." for a huge set; the line feed goes without saying.
std::string exceptions_of(const CharSet& members, std::string_view preposition) {
  const CharSet missing =
      ~members - (members.contains(' ') ? CharSet::of(U"\r\n") : CharSet::of('\n'));
  if (missing.empty()) return "";
  const bool is_spacing = missing.contains(' ') && chars::space().includes(missing);
  return std::string(preposition) + (is_spacing ? "spaces" : kinds_in(missing, true));
}

std::string noun_for(const CharSet& members, bool plural) {
  if (members.size() < huge_set) return kinds_in(members, plural);
  return (plural ? "characters" : "character") + exceptions_of(members, " other than ");
}

std::string run_in_words(const CharRun& run) {
  const auto& [members, min, max] = run;
  if (max == 1) {
    const std::string noun = noun_for(members, false);
    return min == 0 ? "an optional " + noun : with_article(noun);
  }
  if (min <= 1 && max == Regex::unbounded && members.size() >= huge_set) {
    return "any text" + exceptions_of(members, " without ") + (min == 0 ? ", or none" : "");
  }
  if (min == 1 && max == Regex::unbounded) {
    if (members == chars::digit()) return "a whole number";
    if (members == chars::word()) return "any word";
    if (members == chars::lower()) return "any lowercase word";
    if (members == chars::upper()) return "any word in capitals";
  }
  return count_in_words(min, max) + " " + noun_for(members, true);
}

std::string literal_in_words(std::u32string_view text) {
  if (text == U"\"") return "a double quote";
  const bool is_padding = (text[0] == ' ' || text[0] == '\t') &&
                          text.find_first_not_of(text[0]) == std::u32string_view::npos;
  if (!is_padding) return excerpt(text);
  const std::string noun = text[0] == ' ' ? "space" : "tab";
  return text.size() == 1 ? with_article(noun) : counted(text.size(), noun);
}

/// Words in capitals stand out from a sentence with no quotes.
bool is_shouted(const Regex& option) {
  const CharSet alphabet = characters_used(option);
  return option.kind() == Kind::literal && option.text().size() > 1 &&
         option.text().size() <= max_bare_word && chars::upper().includes(alphabet);
}

/// In brackets if it has several pieces.
std::string piece_in_words(const Regex& regex) {
  const bool is_compound = regex.children().size() > 1 && !is_enum(regex);
  return is_compound ? "(" + in_words(regex) + ")" : in_words(regex);
}

std::string series(std::span<const Regex> pieces, std::string_view separator) {
  std::string words;
  for (const Regex& piece : pieces) {
    if (!words.empty()) words += separator;
    words += piece_in_words(piece);
  }
  return words;
}

/// `item(?:, item)*`, or `\d+-\d+-\d+`. Empty for any other concatenation.
std::string list_in_words(const Regex& concat) {
  const auto factors = concat.children();
  const Regex& last = factors.back();
  if (last.kind() == Kind::repeat && last.max() > 1 && last.body().kind() == Kind::concat) {
    const auto turn = last.body().children();
    const auto item = factors.first(factors.size() - 1);
    if (!std::equal(item.begin(), item.end(), turn.begin() + 1, turn.end())) return "";
    const bool is_open = last.min() == 0 && last.max() == Regex::unbounded;
    const std::string count = count_in_words(last.min() + 1, add_counts(last.max(), 1));
    return piece_in_words(Regex::concat({item.begin(), item.end()})) +
           (is_open ? ", repeated" : ", " + count + " times,") + " with " + in_words(turn.front()) +
           " between";
  }
  if (factors.size() % 2 == 0 || factors[1].kind() != Kind::literal ||
      !std::equal(factors.begin() + 2, factors.end(), factors.begin()) ||
      factors[0] != run_of(chars::digit())) {
    return "";
  }
  return counted(factors.size() / 2 + 1, "number") + " with " + in_words(factors[1]) + " between";
}

std::string concat_in_words(const Regex& concat) {
  const std::string list = list_in_words(concat);
  return list.empty() ? series(concat.children(), ", then ") : list;
}

std::string repeat_in_words(const Regex& repeat) {
  if (repeat.max() == 1) return "optionally " + piece_in_words(repeat.body());
  return piece_in_words(repeat.body()) + " " + count_in_words(repeat.min(), repeat.max()) +
         " times";
}

std::string either_in_words(const Regex& either) {
  std::vector<std::string> options;
  const bool is_bare = std::all_of(either.children().begin(), either.children().end(), is_shouted);
  for (const Regex& option : either.children()) {
    options.push_back(is_bare ? encode_utf8(option.text()) : piece_in_words(option));
  }
  return shortened_list(std::move(options));
}

}  // namespace

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
  std::string list;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) list += i + 1 < items.size() ? ", " : " " + std::string(conjunction) + " ";
    list += items[i];
  }
  return list;
}

std::string plural_for(const CharSet& members) { return noun_for(members, true); }

std::string singular_for(const CharSet& members) { return with_article(noun_for(members, false)); }

std::string count_in_words(std::uint32_t min, std::uint32_t max) {
  if (min == max) return "exactly " + std::to_string(min);
  if (max == Regex::unbounded) {
    if (min > 1) return "at least " + std::to_string(min);
    return min == 0 ? "zero or more" : "one or more";
  }
  if (min == 0) return "up to " + std::to_string(max);
  return std::to_string(min) + (max == min + 1 ? " or " : " to ") + std::to_string(max);
}

std::string in_words(const Regex& regex) {
  if (regex.kind() == Kind::literal) return literal_in_words(regex.text());
  if (const auto run = as_run(regex)) return run_in_words(*run);
  switch (regex.kind()) {
    case Kind::concat:
      return concat_in_words(regex);
    case Kind::either:
      return either_in_words(regex);
    case Kind::repeat:
      return repeat_in_words(regex);
    case Kind::capture:
      return in_words(regex.body());
    case Kind::both:
      return series(regex.children(), ", and also ");
    case Kind::negation:
      return "anything but " + piece_in_words(regex.body());
    case Kind::boundary:
      return "a word boundary";
    default:
      return "nothing";
  }
}

std::string in_words(const Part& part) {
  return part.format == nullptr ? in_words(part.regex) : std::string(part.format->name());
}

}  // namespace inferex
