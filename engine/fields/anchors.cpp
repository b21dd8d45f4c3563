#include "engine/fields/anchors.h"

#include <optional>
#include <utility>

#include "engine/regex/char_set.h"

namespace inferex {
namespace {

/// How far into a row an anchor is sought, in items.
constexpr std::size_t farthest_anchor = 80;

// The support that an anchor needs. The less alike the gaps are, the likelier it is chance.
constexpr int after_one_word = 1;
constexpr int after_as_many_words = 2;
constexpr int after_any_text = 3;
constexpr int strong_support = 2;
/// So many rows seldom share anything by chance.
constexpr std::size_t many_rows = 12;

bool are_alike(const Item& a, const Item& b) {
  using enum Item::Kind;
  if (a.kind != b.kind) return false;
  if (a.kind == enclosure) return a.text[0] == b.text[0];
  return a.text == b.text || a.kind == space || a.kind == colour || a.kind >= capitals;
}

/// Sentences share commas, small words and numbers by chance.
int weight_of(const Rows& rows) {
  using enum Item::Kind;
  const Item& item = rows[0][0];
  if (item.is_space()) return item.text == U"\t" ? strong_support : 0;
  if (item.kind == mark) return item.text.find_first_of(U"|=;") == 0 ? strong_support : 1;
  const auto is_index = [](const Item& each) {
    return each.inside.size() == 1 && each.inside[0].kind == number;
  };
  if (all_start(rows, is_index)) return strong_support;
  const bool is_long = item.text.size() > 3;
  return item.kind >= level || (is_long && start_same(rows)) ? strong_support : 1;
}

int support_at(Rows rows, bool may_be_prose) {
  const auto first = std::ranges::find_if_not(rows[0], &Item::is_space);
  const bool is_doubtful = may_be_prose && first != rows[0].end() &&
                           (first->kind == Item::Kind::plain || first->kind == Item::Kind::number);
  const bool is_common = rows.size() >= many_rows && first == rows[0].begin() && start_alike(rows);
  int support = int{is_common} - int{is_doubtful};
  for (bool may_skip = false; support < after_any_text; rows = after_first(std::move(rows))) {
    if (all_empty(rows)) return support + (may_skip ? strong_support : 0);
    if (start_alike(rows)) {
      support += weight_of(rows);
      may_skip = may_skip || !rows[0][0].is_space();
    } else if (!std::exchange(may_skip, false) || !all_start(rows, std::mem_fn(&Item::is_word))) {
      break;
    }
  }
  return support;
}

int support_needed(const Rows& gaps) {
  const auto spaces = [](Items gap) { return spaces_in(without_last_space(gap)); };
  const auto [fewest, most] = std::ranges::minmax(gaps, {}, spaces);
  const bool is_short = spaces(most) == 0;
  const bool some_lack = std::ranges::any_of(gaps, &Items::empty);
  if ((is_short && !some_lack) || std::ranges::all_of(gaps, is_proper_name)) return after_one_word;
  return spaces(fewest) == spaces(most) && spaces(most) <= 2 ? after_as_many_words : after_any_text;
}

/// Sentences seldom have as many words each, and a value among them.
bool are_even(const Rows& rows) {
  constexpr std::size_t fewest_rows = 3;
  const auto is_value = [](const Item& item) { return item.kind >= Item::Kind::code; };
  const auto starts_with_phrase = [](Items row) {
    return row.size() > 2 && row[0].kind == Item::Kind::plain && row[2].kind == Item::Kind::plain;
  };
  return rows.size() >= fewest_rows && !std::ranges::all_of(rows, starts_with_phrase) &&
         std::ranges::all_of(rows, [&](Items row) {
           return spaces_in(row) == spaces_in(rows[0]) && !is_proper_name(first_word(row)) &&
                  std::ranges::any_of(row, is_value);
         });
}

/// Whether many rows all have a number, a level or a time after the same few words.
bool reach_column(Rows rows) {
  constexpr int most_words = 4;
  for (int words = 0; words < most_words && rows.size() >= many_rows; ++words) {
    for (Items& row : rows) row = row.subspan(first_word(row).size());
    if (!all_start(rows, std::mem_fn(&Item::is_space))) break;
    rows = after_first(std::move(rows));
    if (start_alike(rows) && rows[0][0].kind >= Item::Kind::number) return true;
  }
  return false;
}

std::optional<Rows> gaps_before(const Item& anchor, const Rows& rows, bool may_be_prose) {
  Rows gaps;
  Rows rests;
  for (const Items row : rows) {
    const auto place =
        std::ranges::find_if(row, [&](const Item& item) { return are_alike(item, anchor); });
    if (place == row.end()) return std::nullopt;
    gaps.emplace_back(row.begin(), place);
    rests.emplace_back(place, row.end());
  }
  // A value that a mark joins to the last word, as in `v:2`, is part of that word.
  const auto ends_in_space = [](Items gap) { return gap.empty() || gap.back().is_space(); };
  const bool is_even = std::ranges::all_of(gaps, ends_in_space) ||
                       (!anchor.is_word() || std::ranges::none_of(gaps, ends_in_space));
  const bool is_anchor =
      is_even && !all_empty(gaps) && support_at(rests, may_be_prose) >= support_needed(gaps);
  return is_anchor ? std::optional(gaps) : std::nullopt;
}

}  // namespace

bool all_empty(const Rows& rows) { return std::ranges::all_of(rows, &Items::empty); }

bool start_same(const Rows& rows) {
  return all_start(rows, [&](const Item& item) { return item.text == rows[0][0].text; });
}

bool start_alike(const Rows& rows) {
  return all_start(rows, [&](const Item& item) { return are_alike(item, rows[0][0]); });
}

Rows after_first(Rows rows) {
  for (Items& row : rows) row = row.subspan(1);
  return rows;
}

Items first_word(Items row) { return {row.begin(), std::ranges::find_if(row, &Item::is_space)}; }

Items without_last_space(Items row) {
  return !row.empty() && row.back().is_space() ? row.first(row.size() - 1) : row;
}

std::size_t spaces_in(Items row) {
  return static_cast<std::size_t>(std::ranges::count_if(row, &Item::is_space));
}

bool is_proper_name(Items row) {
  row = without_last_space(row);
  const auto is_capitalised = [](const Item& item) {
    return item.kind == Item::Kind::plain && !chars::lower().contains(item.text[0]);
  };
  const auto may_be_within = [&](const Item& item) {
    const bool is_particle =
        item.is_word() && item.kind < Item::Kind::code && item.text.size() <= 3;
    return item.is_space() || is_capitalised(item) || is_particle || item.text == U".";
  };
  return !row.empty() && is_capitalised(row.front()) && is_capitalised(row.back()) &&
         std::ranges::all_of(row, may_be_within);
}

Rows gaps_in(const Rows& rows, bool may_be_prose) {
  const auto is_in_word = [](Items gap) { return !gap.empty() && spaces_in(gap) == 0; };
  std::optional<Rows> first;
  for (const Item& item : rows[0].first(std::min(rows[0].size(), farthest_anchor))) {
    std::optional<Rows> gaps =
        item.is_space() ? std::nullopt : gaps_before(item, rows, may_be_prose);
    if (gaps && std::ranges::all_of(*gaps, is_in_word)) return *gaps;
    if (!first) first = std::move(gaps);
  }
  Rows words;
  Rows rests;
  for (const Items row : rows)
    rests.push_back(row.subspan(words.emplace_back(first_word(row)).size()));
  const bool is_one_word = std::ranges::all_of(words, is_in_word) &&
                           (all_empty(rests) || support_at(rests, may_be_prose) >= after_one_word ||
                            are_even(rows) || reach_column(rows));
  return is_one_word ? words : first.value_or(rows);
}

}  // namespace inferex
