#include "engine/audit/audit.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "engine/audit/fit.h"
#include "engine/audit/validity.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"
#include "engine/text/cancellation.h"
#include "engine/text/excerpt.h"
#include "engine/text/limits.h"
#include "engine/text/parallel.h"
#include "engine/text/utf8.h"
#include "engine/untidy/untidy.h"

namespace inferex {
namespace {

using grouping::Group;
using Texts = std::vector<std::string_view>;

// A kind of value is a fault, and no format, if it is both rare and small.
constexpr std::size_t values_per_odd_one = 50;
constexpr std::size_t max_odd_copies = 20;
/// A search takes up to some milliseconds, so later formats of values are only sketched.
constexpr std::size_t max_searches = 12;
/// Of other kinds, this many values are tried on a format's regex, which should match none.
constexpr std::size_t max_strangers = 500;
constexpr std::size_t strangers_per_kind = 20;

/// The largest formats are each tried on this many other kinds of message.
constexpr std::size_t max_adopters = 200;
constexpr std::size_t max_adoption_tries = 5'000;
/// A regex with free text matches much by chance, so it takes only kinds this many times smaller.
constexpr std::size_t lines_per_adopted_text = 10;

void check_input(Lines lines, const std::stop_token& stop) {
  if (lines.size() > limits::sample_count) {
    throw LimitError("the number of lines is " + with_commas(lines.size()) + "; the limit is " +
                     with_commas(limits::sample_count));
  }
  for (const std::string_view line : lines) {
    throw_if_cancelled(stop);
    if (line.size() <= limits::line_bytes) continue;
    throw LimitError("the length in bytes of " + excerpt(line.substr(0, line.find(' ', 40))) +
                     " is " + with_commas(line.size()) + "; the limit is " +
                     with_commas(limits::line_bytes));
  }
}

/// Whether it has a run that takes any words, as `.+` does.
bool is_open_ended(const Regex& regex) {
  if (const std::optional<CharRun> run = as_run(regex))
    return run->max > 1 && run->members.includes(CharSet::of(U" a"));
  return std::ranges::any_of(regex.children(), is_open_ended);
}

/// Such numbers share a width only by chance, which a search would take for a rule.
bool is_small_count(std::string_view text) {
  return text.size() <= 3 && grouping::is_all(text, grouping::is_digit) &&
         (text[0] != '0' || text.size() == 1);
}

/// Works on indexes into `texts`.
class Auditor {
 public:
  Auditor(Lines texts, const AuditRequest& request)
      : texts_(texts), request_(request), grouping_(grouping::group_lines(texts, request.stop)) {}

  Audit run() && {
    std::vector<Group>& groups = grouping_.groups;
    result_.total = texts_.size();
    result_.has_columns =
        !grouping_.headers.empty() && grouping::is_among(grouping_.headers[0].delimiter(), ",;\t");
    const auto kinds = static_cast<std::size_t>(
        std::ranges::count_if(groups, [&](const Group& group) { return !is_odd(group); }));
    const std::size_t listed = request_.top == 0 ? kinds : request_.top;
    if (std::min(listed, kinds) > limits::format_count) {
      throw LimitError("the lines have " + counted(kinds, "format") + "; the limit is " +
                       with_commas(limits::format_count) + ", so ask for the largest with top");
    }
    std::vector<LineFormat>& formats = result_.formats;
    std::size_t unlisted = 0;
    sketch_largest();
    for (Group& group : groups) {
      if (!group.holds_values && adopt(group)) continue;
      // `top` must not change what is odd, so every format that may adopt gets its regex.
      if (!is_odd(group) && formats.size() >= std::max(listed, max_adopters)) {
        ++unlisted;
      } else if (is_odd(group) || !add_format(group)) {
        for (const std::uint32_t index : group.members) add_odd(index, group.lapse);
      }
    }
    std::ranges::stable_sort(formats, std::greater(), [](auto& each) { return each.lines.size(); });
    result_.format_count = formats.size() + unlisted;
    formats.resize(std::min(formats.size(), listed));
    return std::move(result_);
  }

 private:
  struct Adopter {
    std::size_t format;
    Matcher matcher;
    /// Text that every match holds. Looking for it saves building the matcher's states.
    std::string clue;
    /// The size of the largest kind that it may take.
    std::size_t most_lines;
  };

  /// Most kinds are too small to be worth a second thread each, so two take them in turn.
  void sketch_largest() {
    if (texts_.size() < lines_worth_a_thread) return;
    const std::vector<Group>& groups = grouping_.groups;
    sketches_.resize(std::min(groups.size(), max_adopters));
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&](std::size_t, std::size_t, std::size_t) {
      const CancellationScope scope(request_.stop);
      for (std::size_t i = next++; i < sketches_.size(); i = next++) {
        if (!groups[i].holds_values && !is_odd(groups[i])) sketches_[i] = sketch(groups[i]);
      }
    };
    in_halves(texts_.size(), take_turns);
  }

  bool add_format(Group& group) {
    const auto place = static_cast<std::size_t>(&group - grouping_.groups.data());
    std::optional<FormatRegex> fit = group.holds_values         ? fit_values(group)
                                     : place < sketches_.size() ? std::move(sketches_[place])
                                                                : sketch(group);
    if (!fit) return false;
    const std::size_t index = result_.formats.size();
    if (!group.holds_values && index < max_adopters) {
      const auto size = [](const Regex& factor) { return factor.text().size(); };
      const Regex longest = std::ranges::max(factors_of(fit->language), {}, size);
      adopters_.push_back(
          {index, std::move(fit->matcher), encode_utf8(longest.text()),
           group.members.size() / (is_open_ended(fit->language) ? lines_per_adopted_text : 1)});
    }
    result_.formats.push_back({std::move(fit->pattern), group.members,
                               std::string(texts_[group.members[0]]),
                               std::string(fit->format != nullptr ? fit->format->name() : "")});
    return true;
  }

  [[nodiscard]] bool is_odd(const Group& group) const {
    const std::size_t size = group.members.size();
    if (size == 1) return texts_.size() > 1;
    return group.holds_values && size <= max_odd_copies &&
           size * values_per_odd_one <= texts_.size();
  }

  /// Messages that the regex of a larger format matches belong to it.
  bool adopt(const Group& group) {
    if (++adoption_tries_ > max_adoption_tries) return false;
    const std::string_view first = texts_[group.members[0]];
    for (auto& [index, matcher, clue, most_lines] : adopters_) {
      if (group.members.size() > most_lines || !grouping::has(first, clue) ||
          !matcher.matches(first) || matcher.first_miss(texts_of(group)) < group.members.size()) {
        continue;
      }
      grouping::Members& lines = result_.formats[index].lines;
      const auto added = lines.insert(lines.end(), group.members.begin(), group.members.end());
      std::ranges::inplace_merge(lines, added);
      result_.formats[index].example = texts_[lines[0]];
      return true;
    }
    return false;
  }

  void add_odd(std::uint32_t index, std::string_view reason) {
    result_.odd.push_back({index, std::string(texts_[index]), std::string(reason)});
  }

  [[nodiscard]] Texts texts_of(const Group& group) const {
    Texts texts(group.members.size());
    std::ranges::transform(group.members, texts.begin(), [&](auto index) { return texts_[index]; });
    return texts;
  }

  [[nodiscard]] std::optional<FormatRegex> sketch(const Group& group) const {
    return fit_by_sketch(texts_of(group), group, grouping_, request_.print, request_.stop);
  }

  /// Values of the other kinds, the rarest first.
  [[nodiscard]] Texts strangers_to(const Group& own) const {
    Texts strangers;
    for (auto group = grouping_.groups.rbegin();
         group != grouping_.groups.rend() && strangers.size() < max_strangers; ++group) {
      if (&*group == &own) continue;
      for (std::size_t i = 0; i < std::min(group->members.size(), strangers_per_kind); ++i)
        strangers.push_back(texts_[group->members[i]]);
    }
    return strangers;
  }

  /// Makes odd the few values that have the right shape and cannot be, as `2024-13-45`. If many
  /// are such, they are something else, such as versions or durations.
  void take_faulty(Group& group) {
    constexpr std::size_t values_per_fault = 10;
    const std::size_t most = std::max<std::size_t>(1, group.members.size() / values_per_fault);
    std::array<grouping::Members, 2> halves;
    in_halves(group.members.size(), [&](std::size_t half, std::size_t begin, std::size_t end) {
      for (const std::uint32_t index : std::span(group.members).subspan(begin, end - begin)) {
        throw_if_cancelled(request_.stop);
        if (!fault_of(texts_[index]).empty()) halves.at(half).push_back(index);
      }
    });
    grouping::Members& faulty = halves[0];
    faulty.insert(faulty.end(), halves[1].begin(), halves[1].end());
    if (faulty.empty()) return;
    if (faulty.size() > most || faulty.size() + 2 > group.members.size()) return;
    for (const std::uint32_t index : faulty) add_odd(index, fault_of(texts_[index]));
    std::erase_if(group.members,
                  [&](auto index) { return std::ranges::binary_search(faulty, index); });
  }

  /// Prefers a regex that matches no value of another kind, so that it can serve as a check.
  std::optional<FormatRegex> fit_values(Group& group) {
    take_faulty(group);
    const Texts texts = texts_of(group);
    if (std::optional<FormatRegex> list = fit_by_list(texts, request_.print)) return list;
    if (std::ranges::all_of(texts, is_small_count)) return sketch({group.members});
    if (++searches_ > max_searches) return sketch(group);
    std::optional<FormatRegex> plain = fit_by_search(texts, {}, request_.print, request_.stop);
    // A sketch of free text still shows how its lines start.
    if (!plain || (is_open_ended(plain->language) && factors_of(plain->language).size() == 1))
      return sketch(group);
    const Texts strangers = strangers_to(group);
    const auto matches_stranger = [&](FormatRegex& fit) {
      return std::ranges::any_of(strangers, [&](auto text) { return fit.matcher.matches(text); });
    };
    if (!matches_stranger(*plain)) return plain;
    std::optional<FormatRegex> strict =
        fit_by_search(texts, strangers, request_.print, request_.stop);
    if (!strict) strict = sketch(group);
    if (!strict || matches_stranger(*strict)) return plain;
    if (strict->format == nullptr) strict->format = plain->format;
    return strict;
  }

  Lines texts_;
  const AuditRequest& request_;
  grouping::Grouping grouping_;
  /// Of the first groups, if they hold messages.
  std::vector<std::optional<FormatRegex>> sketches_;
  std::size_t searches_ = 0;
  std::vector<Adopter> adopters_;
  std::size_t adoption_tries_ = 0;
  Audit result_;
};

void renumber(Audit& result, std::span<const std::uint32_t> numbers) {
  if (numbers.empty()) return;
  for (LineFormat& format : result.formats) {
    for (std::uint32_t& line : format.lines) line = numbers[line];
  }
  for (OddEntry& odd : result.odd) odd.line = numbers[odd.line];
}

/// A row of units, a total or a rule line holds no value of the column.
void drop_frame(TableColumn& column, std::vector<OddLine> frame) {
  std::erase_if(frame, [](const OddLine& odd) {
    return odd.kind == Oddity::wrapped || odd.kind == Oddity::trace;
  });
  const auto is_frame = [&](std::size_t line) {
    return std::ranges::binary_search(frame, line, {}, &OddLine::index);
  };
  std::erase_if(column.bad_rows, [&](const auto& row) { return is_frame(row.line); });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < column.lines.size(); ++i) {
    if (is_frame(column.lines[i])) continue;
    column.cells[kept] = column.cells[i];
    column.lines[kept++] = column.lines[i];
  }
  column.cells.resize(kept);
  column.lines.resize(kept);
}

Audit audit_column(const ColumnChoice& choice, const AuditRequest& request) {
  TableColumn column = read_column(request.lines, choice, request.stop);
  check_input(column.cells, request.stop);
  drop_frame(column, frame_of_table(request.lines, request.stop).odd_lines);
  Audit result = Auditor(column.cells, request).run();
  renumber(result, column.lines);
  for (auto& [line, reason] : column.bad_rows)
    result.odd.push_back({line, std::string(request.lines[line]), std::move(reason)});
  result.total += column.bad_rows.size();
  result.column = std::move(column.name);
  return result;
}

/// What frames a table's rows is neither a format nor a fault.
Audit audit_lines(const AuditRequest& request) {
  Untidy untidy = frame_of_table(request.lines, request.stop);
  if (untidy.kept.empty()) return Auditor(request.lines, request).run();
  Audit result = Auditor(untidy.kept, request).run();
  std::vector<std::uint32_t> numbers;
  auto odd = untidy.odd_lines.begin();
  for (std::uint32_t line = 0; line < request.lines.size(); ++line) {
    if (odd != untidy.odd_lines.end() && odd->index == line) {
      ++odd;
    } else {
      numbers.push_back(line);
    }
  }
  renumber(result, numbers);
  std::erase_if(untidy.odd_lines, [&](const OddLine& each) {
    if (each.kind != Oddity::wrapped && each.kind != Oddity::trace) return false;
    result.odd.push_back({static_cast<std::uint32_t>(each.index),
                          std::string(request.lines[each.index]),
                          each.kind == Oddity::wrapped ? "a cell holds a line break" : ""});
    ++result.total;
    return true;
  });
  result.skipped = in_words(untidy.odd_lines, request.lines);
  return result;
}

}  // namespace

Audit audit(const AuditRequest& request) {
  const CancellationScope scope(request.stop);
  check_input(request.lines, request.stop);
  Audit result = request.column ? audit_column(*request.column, request) : audit_lines(request);
  std::ranges::sort(result.odd, {}, &OddEntry::line);
  renumber(result, request.numbers);
  return result;
}

}  // namespace inferex
