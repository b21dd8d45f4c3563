#include <optional>
#include <set>

#include "engine/lines/grouping/sketch.h"
#include "engine/lines/grouping/words.h"
#include "engine/template/tokens.h"
#include "engine/text/utf8.h"

namespace inferex::grouping {
namespace {

using Names = std::vector<std::string_view>;

/// Longer lists, more pieces and longer constants read worse than a class.
constexpr std::size_t max_listed = 4;
constexpr std::size_t max_pieces = 16;
constexpr std::size_t max_constant_bytes = 120;
/// Shorter hex is as likely a name, such as `e1000`.
constexpr std::size_t shortest_hash = 6;

Regex constant(std::string_view text) { return Regex::literal(decode_utf8(text)); }

template <class Test>
bool each(Lines names, Test test) {
  return std::ranges::all_of(names, test);
}
template <class Test>
bool each_byte(Lines names, Test test) {
  return each(names, [&](std::string_view name) { return is_all(name, test); });
}
template <class Test>
bool any_byte(Lines names, Test test) {
  return std::ranges::any_of(names, [&](std::string_view name) { return has_any(name, test); });
}
bool are_same(Lines names) {
  return each(names, [&](std::string_view name) { return name == names[0]; });
}

Regex counted_run(const CharSet& members, Lines names, bool keeps_width) {
  const auto width = static_cast<std::uint32_t>(names[0].size());
  const bool is_even = each(names, [&](std::string_view name) { return name.size() == width; });
  return keeps_width && is_even && (width > 1 || members != chars::digit())
             ? Regex::repeat(Regex::set(members), width, width)
             : run_of(members);
}

CharSet hex_digits(Lines names) {
  CharSet members = chars::digit();
  if (any_byte(names, is_upper)) members = members | CharSet::range('A', 'F');
  if (any_byte(names, is_lower) || members == chars::digit())
    members = members | CharSet::range('a', 'f');
  return members;
}

/// `\d+`, with a sign and a fraction where some have them.
std::optional<Regex> as_number(Lines names) {
  std::size_t negatives = 0;
  std::size_t fractions = 0;
  for (std::string_view name : names) {
    if (name.starts_with('-')) {
      name.remove_prefix(1);
      ++negatives;
    }
    const std::size_t dot = name.find('.');
    if (!is_all(name.substr(0, dot), is_digit)) return std::nullopt;
    if (dot == std::string_view::npos) continue;
    if (!is_all(name.substr(dot + 1), is_digit)) return std::nullopt;
    ++fractions;
  }
  const Regex digits = run_of(chars::digit());
  const Regex fraction = Regex::concat({constant("."), digits});
  std::vector<Regex> factors{negatives > 0 ? Regex::optional(constant("-")) : Regex(), digits};
  if (fractions > 0)
    factors.push_back(fractions == names.size() ? fraction : Regex::optional(fraction));
  return Regex::concat(std::move(factors));
}

/// A hash, a UUID, or a MAC or IPv6 address.
std::optional<Regex> as_hex(Lines names) {
  if (each(names,
           [](auto name) { return name.starts_with("0x") && is_all(name.substr(2), is_hex); })) {
    Names digits;
    for (const std::string_view name : names) digits.push_back(name.substr(2));
    return Regex::concat({constant("0x"), run_of(hex_digits(digits))});
  }
  const auto is_long = [](std::string_view name) { return name.size() >= shortest_hash; };
  if (!any_byte(names, is_digit) || !any_byte(names, is_letter) ||
      !std::ranges::any_of(names, is_long))
    return std::nullopt;
  // A short one that never changes is a name too, such as `ED25519`.
  if (names.size() > max_listed && are_same(names) && names[0].size() < 8)
    return constant(names[0]);
  if (each_byte(names, is_hex)) return counted_run(hex_digits(names), names, true);
  for (const char mark : {'-', ':'}) {
    if (each_byte(names, [mark](char c) { return is_hex(c) || c == mark; }) &&
        std::ranges::count(names[0], mark) > 2) {
      return counted_run(hex_digits(names) | CharSet::of(mark), names, mark == '-');
    }
  }
  return std::nullopt;
}

Regex any_name(Lines names) { return run_of(class_of_names(names)); }

Regex as_words(Lines names, bool is_code) {
  const auto means = [&](Meaning meaning) {
    return each(names, [&](std::string_view name) { return meaning_of(name) == meaning; });
  };
  const auto is_capitalised = [](std::string_view name) {
    return is_upper(name[0]) && is_all(name.substr(1), is_lower);
  };
  if (means(Meaning::calendar) && each(names, is_capitalised)) {
    const bool is_short = each(names, [](std::string_view name) { return name.size() == 3; });
    return Regex::concat(
        {Regex::set(chars::upper()), Regex::repeat(Regex::set(chars::lower()), is_short ? 2 : 1,
                                                   is_short ? 2 : Regex::unbounded)});
  }
  const std::set<std::string_view> distinct(names.begin(), names.end());
  // Words that never repeat are an open set, unless they are known.
  const bool is_closed = distinct.size() * 4 <= names.size() || means(Meaning::level) ||
                         means(Meaning::truth) || means(Meaning::unit) || means(Meaning::event);
  const bool are_short = each(names, [](auto name) { return name.size() <= max_constant_bytes; });
  if (are_short && (distinct.size() == 1 || (is_closed && distinct.size() <= max_listed))) {
    std::vector<Regex> words(distinct.size());
    std::ranges::transform(distinct, words.begin(), constant);
    return Regex::either(std::move(words));
  }
  if (each_byte(names, is_upper)) return counted_run(chars::upper(), names, is_code);
  if (is_code && each_byte(names, is_lower)) return counted_run(chars::lower(), names, true);
  return any_name(names);
}

/// Cuts each name where `joins` is false for two neighbours. Returns a column for each piece, or
/// none unless the names have the same marks, digits and letters in turn.
template <class Joins>
std::vector<Names> pieces_of(Lines names, Joins joins) {
  std::vector<Names> columns;
  for (const std::string_view name : names) {
    const bool is_first = columns.empty();
    std::size_t index = 0;
    for (std::size_t at = 0, end = 1; at < name.size(); at = end++, ++index) {
      while (end < name.size() && joins(name[end - 1], name[end])) ++end;
      if (is_first) columns.emplace_back();
      if (index == columns.size()) return {};
      columns[index].push_back(name.substr(at, end - at));
      const char lead = columns[index][0][0];
      if (lead != name[at] && !joins(lead, name[at])) return {};
    }
    if (index != columns.size()) return {};
  }
  return columns;
}

/// For a column of runs of letters and digits.
Regex as_run(Lines runs, bool is_code) {
  if (each_byte(runs, is_digit)) return counted_run(chars::digit(), runs, is_code);
  if (!any_byte(runs, is_digit)) return as_words(runs, is_code);
  if (const std::optional<Regex> hex = as_hex(runs)) return *hex;
  // A few digits in a constant word are constant: `ssh2`.
  const auto digits = std::ranges::count_if(runs[0], is_digit);
  if (are_same(runs) && is_letter(runs[0][0]) && digits <= 2) return constant(runs[0]);
  const auto pieces = pieces_of(runs, [](char a, char b) { return is_digit(a) == is_digit(b); });
  if (pieces.empty() || pieces.size() > max_listed) return any_name(runs);
  std::vector<Regex> factors;
  for (const Names& piece : pieces) {
    if (!is_digit(piece[0][0]) && !are_same(piece) && !each_byte(piece, is_upper))
      return any_name(runs);
    factors.push_back(as_run(piece, is_code));
  }
  return Regex::concat(std::move(factors));
}

/// The letters and marks that all the names start with, up to a mark: `blk_`, `/var/log/`.
std::string_view shared_start(Lines names) {
  std::string_view start =
      names[0].substr(0, end_of_run(names[0], 0, [](char c) { return !is_digit(c); }));
  start = start.substr(0, max_constant_bytes);
  for (const std::string_view name : names) {
    const auto* const end = std::ranges::mismatch(start, name.substr(0, name.size() - 1)).in1;
    start = {start.begin(), end};
  }
  while (!start.empty() && is_alnum(start.back())) start.remove_suffix(1);
  // That is the sign of a number.
  if (start.ends_with("_-") || start == "-") start.remove_suffix(1);
  return start;
}

}  // namespace

CharSet class_of_names(Lines names) {
  constexpr std::size_t max_marks = 2;
  std::u32string marks;
  for (const std::string_view name : names) {
    for (const char c : name) {
      if (is_digit(c) || is_lower(c) || is_upper(c) || c == '_') continue;
      if (!is_among(c, ".-:")) return ~chars::space();
      if (marks.find(c) == std::u32string::npos) marks += static_cast<char32_t>(c);
    }
  }
  return marks.size() <= max_marks ? chars::word() | CharSet::of(marks) : ~chars::space();
}

Regex sketch_names(Lines names, bool is_code) {
  if (!any_byte(names, is_digit) &&
      (are_same(names) || !any_byte(names, [](char c) { return is_among(c, "./"); })))
    return as_words(names, is_code);
  const bool is_time = each(names, is_stamp);
  if (is_code && each_byte(names, is_digit)) return as_run(names, true);
  if (const std::optional<Regex> number = as_number(names)) return *number;
  if (const std::optional<Regex> hex = is_time ? std::nullopt : as_hex(names)) return *hex;

  const std::string_view start = shared_start(names);
  Names rests;
  for (const std::string_view name : names) rests.push_back(name.substr(start.size()));
  const auto after_start = [&](Regex rest) {
    return Regex::concat({constant(start), std::move(rest)});
  };
  if (!start.empty()) {
    if (const std::optional<Regex> number = as_number(rests); number && !is_code)
      return after_start(*number);
    if (const std::optional<Regex> hex = as_hex(rests)) return after_start(*hex);
  }
  const auto columns = pieces_of(rests, [](char a, char b) { return is_alnum(a) && is_alnum(b); });
  std::vector<Regex> factors;
  std::size_t open_words = 0;
  for (const Names& column : columns) {
    const bool is_mark = !is_alnum(column[0][0]);
    factors.push_back(is_mark ? constant(column[0]) : as_run(column, is_code || is_time));
    open_words += !are_same(column) && any_byte(column, is_letter) ? 1 : 0;
  }
  // Pieces are worth showing when they are numbers among constant text.
  const bool is_plain = is_time || is_code || (open_words <= 1 && columns.size() <= max_pieces);
  if (!columns.empty() && is_plain) return after_start(Regex::concat(std::move(factors)));
  const bool is_path = has(start, "/") || has(start, "\\");
  return after_start(is_path ? run_of(~chars::space()) : any_name(rests));
}

}  // namespace inferex::grouping
