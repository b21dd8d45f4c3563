#include "engine/untidy/untidy.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/regex/parse.h"
#include "engine/template/catch_all.h"
#include "engine/template/listing.h"
#include "engine/text/excerpt.h"
#include "engine/text/utf8.h"
#include "engine/untidy/finders.h"

namespace inferex {
namespace {

constexpr std::size_t most_named = 3;
/// Enough for the titles, the header and the rows that it is compared with.
constexpr std::size_t lines_at_top = 60;
/// Fewer stray lines than this are listed, and not generalised.
constexpr std::size_t fewest_generalised = 3;

constexpr std::array<std::string_view, 5> trace_patterns{
    R"([ \t]+[^ \t].*)", R"((?:Caused by: )?[\w.$]*(?:Error|Exception)(?:: .*)?)",
    R"(Traceback \(most recent call last\):)", R"(#\d+ .+)", R"(at .+\))"};

/// Takes more lines out. Their indices count only the lines that were still in.
void leave_out(const std::vector<OddLine>& more, Lines lines, Untidy& untidy) {
  if (more.empty()) return;
  const std::vector<OddLine> earlier = std::exchange(untidy.odd_lines, {});
  untidy.kept.clear();
  auto old = earlier.begin();
  auto next = more.begin();
  for (std::size_t i = 0, still_in = 0; i < lines.size(); ++i) {
    if (old != earlier.end() && old->index == i) {
      untidy.odd_lines.push_back(*old++);
    } else if (const std::size_t place = still_in++; next != more.end() && next->index == place) {
      untidy.odd_lines.push_back({i, next++->kind});
    } else {
      untidy.kept.push_back(lines[i]);
    }
  }
}

std::string phrase_for(Oddity kind, const std::vector<std::string_view>& texts) {
  const std::string first = excerpt(texts.front());
  if (kind == Oddity::rule)
    return texts.size() == 1 ? "a rule line" : counted(texts.size(), "rule line");
  if (kind == Oddity::empty)
    return texts.size() == 1 ? "an empty row" : counted(texts.size(), "empty row");
  if (kind == Oddity::wrapped)
    return counted(texts.size(), "line") + " whose cells hold line breaks, from " + first;
  if (kind == Oddity::trace)
    return counted(texts.size(), "line") + " of stack trace, from " + first;
  if (kind == Oddity::header && texts.size() > 1) {
    return with_commas(texts.size()) + " copies of the header " + first;
  }
  const std::string noun = kind == Oddity::stray ? "stray line" : std::string(name_of(kind));
  if (texts.size() == 1) return "the " + noun + " " + first;
  std::vector<std::string_view> named;
  std::string list;
  for (const std::string_view text : texts) {
    if (std::ranges::count(named, text) > 0) continue;
    list += named.empty() ? "" : ", ";
    list += named.size() < most_named ? excerpt(text) : "…";
    named.push_back(text);
    if (named.size() > most_named) break;
  }
  return counted(texts.size(), kind == Oddity::title ? "title line" : noun) + " (" + list + ")";
}

std::vector<std::string_view> lines_of_kind(Oddity kind, const std::vector<OddLine>& odd_lines,
                                            Lines lines) {
  std::vector<std::string_view> texts;
  for (const OddLine& odd : odd_lines) {
    if (odd.kind == kind) texts.push_back(lines[odd.index]);
  }
  return texts;
}

}  // namespace

std::string_view name_of(Oddity oddity) {
  constexpr std::array<std::string_view, 8> names{"title", "header",  "rule",  "total",
                                                  "empty", "wrapped", "trace", "stray"};
  return names.at(static_cast<std::size_t>(oddity));
}

Untidy find_odd_lines(Lines lines, std::size_t confirmed, const Generaliser& generalise,
                      const std::stop_token& stop) {
  const Lines selected = lines.first(lines.size() - confirmed);
  Untidy untidy;
  const auto still_in = [&] { return untidy.odd_lines.empty() ? selected : Lines(untidy.kept); };
  leave_out(traces_in(selected, stop), selected, untidy);
  leave_out(broken_rows_in(still_in(), stop), selected, untidy);
  Margins frame = frame_of(still_in(), stop);
  untidy.table = std::move(frame.table);
  leave_out(frame.odd_lines, selected, untidy);
  if (generalise) leave_out(strays_in(still_in(), generalise, stop), selected, untidy);
  if (!untidy.odd_lines.empty()) {
    std::ranges::copy(lines.last(confirmed), std::back_inserter(untidy.kept));
  }
  return untidy;
}

Untidy frame_of_table(Lines lines, const std::stop_token& stop) {
  const Untidy top = find_odd_lines(lines.first(std::min(lines.size(), lines_at_top)), 0, {}, stop);
  return top.table && top.table->mark != ' ' && top.table->mark != ':'
             ? find_odd_lines(lines, 0, {}, stop)
             : Untidy();
}

std::string in_words(const std::vector<OddLine>& odd_lines, Lines lines) {
  using enum Oddity;
  std::vector<std::string> phrases;
  for (const Oddity kind : {title, header, rule, total, empty, wrapped, trace, stray}) {
    const std::vector<std::string_view> texts = lines_of_kind(kind, odd_lines, lines);
    if (!texts.empty()) phrases.push_back(phrase_for(kind, texts));
  }
  std::string words;
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    words += (i == 0 ? "" : i + 1 < phrases.size() ? ", " : " and ") + phrases[i];
  }
  return words;
}

Regex regex_for(const std::vector<OddLine>& odd_lines, Lines lines, const Generaliser& generalise) {
  std::set<std::string_view> uncovered;
  for (const OddLine& odd : odd_lines) uncovered.insert(lines[odd.index]);
  std::vector<Regex> branches;
  const auto add_if_useful = [&](const Regex& regex) {
    Matcher matcher(regex);
    if (std::erase_if(uncovered, [&](std::string_view line) { return matcher.matches(line); }) >
        0) {
      branches.push_back(regex);
    }
  };
  if (std::ranges::count(odd_lines, Oddity::trace, &OddLine::kind) > 0) {
    for (const std::string_view pattern : trace_patterns) add_if_useful(parse_regex(pattern));
  }
  const std::vector<std::string_view> strays = lines_of_kind(Oddity::stray, odd_lines, lines);
  if (std::set(strays.begin(), strays.end()).size() >= fewest_generalised) {
    const std::optional<Regex> regex = generalise(strays);
    if (regex && !starts_with_free_text(*regex)) add_if_useful(*regex);
  }
  std::vector<std::u32string> listed;
  listed.reserve(uncovered.size());
  for (const std::string_view line : uncovered) listed.push_back(decode_utf8(line));
  // A few lines read best as they stand.
  if (listed.size() > most_named * 2) {
    branches.push_back(listing(listed));
  } else {
    std::ranges::transform(listed, std::back_inserter(branches), Regex::literal);
  }
  return Regex::either(std::move(branches));
}

}  // namespace inferex
