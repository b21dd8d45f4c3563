#include "engine/rewrite/edges.h"

#include <algorithm>
#include <array>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/costs.h"
#include "engine/rewrite/ends.h"

namespace inferex::rewriting {
namespace {

using Base = SimpleClass::Base;

/// Tokens before and after the edit that may be context one by one.
constexpr std::size_t left_context_tokens = 24;
constexpr std::size_t right_context_tokens = 8;
/// A wide run leaves no more than so many tokens of its segment on either side, unless it fills
/// a pair of brackets.
constexpr std::size_t margin_tokens = 5;
/// Longer words are seldom of a fixed length.
constexpr std::size_t longest_counted_word = 3;
constexpr std::string_view delimiters = ",;|\t:/";

struct NarrowClass {
  Base base;
  std::string_view listed;
  float cost;
};

constexpr auto narrow_classes = std::to_array<NarrowClass>({
    {Base::digit, "", costs::digits},
    {Base::word, "", costs::word},
    {Base::upper, "", costs::capitals},
    {Base::letter, "", costs::letters},
    {Base::lower, "", costs::letters},
    {Base::space, "", costs::spaces},
    {Base::digit, ".", costs::letters},
    {Base::digit, ",.", costs::word_with_marks},
    {Base::word, ".", costs::word_with_marks},
    {Base::word, "-", costs::word_with_marks},
    {Base::none, " ./-", costs::separators},
});

/// Whether it is one token and a space, after any indentation.
bool is_first_token(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t");
  return start != std::string_view::npos && text.find(' ', start) == text.size() - 1;
}

class EdgeMaker {
 public:
  EdgeMaker(const Alignment& alignment, Vocabulary& vocabulary)
      : alignment_(alignment),
        vocabulary_(vocabulary),
        neighbours_(vocabulary.neighbours),
        line_(alignment.line) {}

  std::vector<Edge> all() && {
    add_part({0, alignment_.begin, true}, true);
    for (const std::size_t at : places_) add_ends(alignment_, vocabulary_, at, true, edges_);
    for (const Alignment::Segment& segment : alignment_.segments) add_part(segment, false);
    add_part({alignment_.end, line_.size(), true}, true);
    for (const std::size_t at : places_) add_ends(alignment_, vocabulary_, at, false, edges_);
    return std::move(edges_);
  }

 private:
  /// Adds the edges within a segment, or within the context on one side.
  void add_part(const Alignment::Segment& part, bool is_context) {
    part_ = part;
    is_context_ = is_context;
    places_.clear();
    for (std::size_t at = part.begin; at < part.end; at = next_character(line_, at)) {
      if (at == part.begin || cut_at(line_, at) != Cut::inside) places_.push_back(at);
    }
    places_.push_back(part.end);
    const bool is_left = is_context && part.end == alignment_.begin && part.begin == 0;
    for (std::size_t i = 0; i + 1 < places_.size(); ++i) {
      const bool is_near =
          !is_context || (is_left ? places_.size() - i <= left_context_tokens || i < margin_tokens
                                  : i < right_context_tokens);
      if (!is_near) continue;
      add_literal(places_[i], places_[i + 1]);
      add_narrow_runs(i);
      add_wide_runs(i);
    }
    if (part.begin == 0) add_fields();
  }

  void add(Edge edge, std::size_t from, std::size_t to) {
    if (part_.is_padded && edge.is_open) edge.cost += costs::padded_to_any_length;
    const bool takes_marks = edge.is_wide || !vocabulary_[edge.members].listed.empty();
    if (part_.follows_dot && takes_marks) edge.cost += costs::no_name_after_dot;
    edge.overwrites = part_.is_overwritten && edge.kind != Edge::Kind::text &&
                      has_alphanumeric(line_.substr(from, to - from));
    edge.from = static_cast<std::uint16_t>(from);
    edge.to = static_cast<std::uint16_t>(to);
    edges_.push_back(edge);
  }

  /// Whether the token belongs to a word that the edit cuts into.
  [[nodiscard]] bool shares_word_with_edit(std::size_t from, std::size_t to) const {
    const bool is_left = to <= alignment_.begin;
    const std::size_t edge = is_left ? alignment_.begin : alignment_.end;
    if (cut_at(line_, edge) == Cut::clean) return false;
    for (std::size_t at = is_left ? to : edge; at < (is_left ? edge : from);
         at = next_character(line_, at)) {
      if (!is_word(sort_at(line_, at))) return false;
    }
    return true;
  }

  [[nodiscard]] bool touches_edit(std::size_t from, std::size_t to) const {
    if (from >= alignment_.end) return from == alignment_.end;
    while (to < alignment_.begin && is_word(sort_at(line_, to))) to = next_character(line_, to);
    return to == alignment_.begin;
  }

  [[nodiscard]] float literal_cost(std::size_t from, std::size_t to) const {
    const Sort sort = sort_at(line_, from);
    if (sort == Sort::space) {
      return (is_context_ ? costs::context_space : costs::edited_mark) +
             (to - from > 1 ? costs::several_spaces : 0);
    }
    if (sort == Sort::mark) return is_context_ ? costs::context_mark : costs::edited_mark;
    const bool goes_on = from > part_.begin && cut_at(line_, from) != Cut::clean;
    if (sort == Sort::digit && !goes_on)
      return part_.is_kept ? costs::kept_number : costs::dropped_number;
    if (goes_on || sort == Sort::underscore || (is_context_ && shares_word_with_edit(from, to)))
      return costs::rest_of_word;
    if (is_context_) return touches_edit(from, to) ? costs::touching_word : costs::context_word;
    if (!part_.is_kept) return costs::dropped_word;
    // A word is taken for a value if it is moved, or if there is no other line to go by.
    return neighbours_.lines().empty() || alignment_.reorders
               ? costs::kept_word_in_table
               : neighbours_.blend(costs::kept_word, costs::kept_word_in_table);
  }

  void add_literal(std::size_t from, std::size_t to) {
    const std::string_view text = line_.substr(from, to - from);
    add({.text = text, .cost = literal_cost(from, to)}, from, to);
    if (text.size() == 1 && !is_word(sort_at(text, 0)))
      add({.kind = Edge::Kind::optional, .text = text, .cost = costs::optional_mark}, from, to);
  }

  /// What any class costs for the text's part in the edit.
  [[nodiscard]] float role_cost(std::size_t from, std::size_t to, bool is_wide) const {
    if (!has_alphanumeric(line_.substr(from, to - from))) return 0;
    const auto splits_word = [&](std::size_t at) {
      return cut_at(line_, at) == Cut::inside && is_letter(sort_at(line_, at));
    };
    const bool is_suspect = (splits_word(from) || splits_word(to)) && !alignment_.changes_case &&
                            !neighbours_.lines().empty();
    return (is_suspect ? neighbours_.blend(costs::part_of_word, 0) : 0) + place_cost(from, is_wide);
  }

  [[nodiscard]] float place_cost(std::size_t from, bool is_wide) const {
    if (alignment_.changes_case && (is_context_ || part_.is_kept)) return 0;
    if (is_context_) {
      if (neighbours_.has_parts() || (!is_wide && sort_at(line_, from) == Sort::digit))
        return costs::class_as_context_in_table;
      return neighbours_.blend(is_wide ? costs::wide_class_as_context : costs::class_as_context,
                               costs::class_as_context_in_table);
    }
    if (part_.is_renamed && is_letter(sort_at(line_, from)))
      return neighbours_.blend(costs::class_in_new_name, 0);
    if (part_.is_overwritten) return 0;
    return part_.is_kept ? 0
                         : neighbours_.blend(costs::dropped_class, costs::dropped_class_in_table);
  }

  void add_narrow_runs(std::size_t first) {
    const std::size_t from = places_[first];
    for (const NarrowClass& narrow : narrow_classes) {
      if (narrow.base == Base::word && neighbours_.has_combining_marks()) continue;
      const std::uint16_t members = vocabulary_.index_of(narrow.base, narrow.listed);
      const std::size_t end = end_of_run(vocabulary_[members], line_, from);
      // `(\w+)_id` stops early, but nobody writes `([a-z]+)Name`.
      const bool may_stop_early = narrow.base == Base::word || !narrow.listed.empty();
      for (std::size_t i = first + 1; i < places_.size() && places_[i] <= end; ++i) {
        const std::size_t to = places_[i];
        const bool is_whole = to == end || to == part_.end;
        if (!is_whole && (!may_stop_early || i + margin_tokens < places_.size())) continue;
        if (!is_whole && !narrow.listed.empty() && is_word(sort_at(line_, to))) continue;
        // The marks of `[\d,.]+` stand within a number.
        if (narrow.base != Base::none && !narrow.listed.empty() &&
            !(is_word(sort_at(line_, from)) && is_word(sort_before(line_, to)))) {
          continue;
        }
        const float cost =
            narrow.cost + role_cost(from, to, false) + (is_whole ? 0 : costs::run_stops_early);
        add_narrow_run({.kind = Edge::Kind::run, .members = members, .cost = cost}, narrow, from,
                       to);
      }
    }
  }

  void add_narrow_run(Edge edge, const NarrowClass& narrow, std::size_t from, std::size_t to) {
    std::uint16_t count = 0;
    for (std::size_t at = from; at < to; at = next_character(line_, at)) ++count;
    const bool is_part = cut_at(line_, from) == Cut::inside || cut_at(line_, to) == Cut::inside;
    const bool is_number = sort_at(line_, from) == Sort::digit;
    if (narrow.base == Base::space && count == 1) edge.cost += costs::one_space_as_class;

    if (narrow.base == Base::word && is_number) edge.cost += costs::other_least_count;
    const float cost = edge.cost;
    edge.count = count;
    if (narrow.base != Base::space && (narrow.listed.empty() || count == 1)) {
      const bool is_rest_of_word = cut_at(line_, from) == Cut::inside;
      edge.cost += !is_number && (count > longest_counted_word || is_rest_of_word ||
                                  !is_part && narrow.base != Base::upper)
                       ? costs::counted_word
                   : is_part ? costs::counted_part_of_token
                             : costs::counted_token;
      add(edge, from, to);
    }
    edge.is_open = true;
    edge.count = 1;
    edge.cost = cost + (is_part && is_number ? costs::open_part_of_number : 0);
    add(edge, from, to);
    edge.count = 0;
    const bool is_indentation = narrow.base == Base::space && from == 0;
    edge.cost += is_indentation ? -costs::rest_of_word : costs::narrow_run_may_be_empty;
    add(edge, from, to);
  }

  /// The bracket or quote that closes the one before `from`, if any.
  [[nodiscard]] std::size_t end_of_brackets(std::size_t from) const {
    constexpr std::string_view openers = "([{<\"'`";
    constexpr std::string_view closers = ")]}>\"'`";
    const std::size_t index = from == 0 ? openers.npos : openers.find(line_[from - 1]);
    if (index == openers.npos) return index;
    for (std::size_t at = from, depth = 0; at < line_.size(); ++at) {
      if (line_[at] == closers[index] && depth-- == 0) return at;
      if (line_[at] == openers[index]) ++depth;
    }
    return openers.npos;
  }

  void add_wide_runs(std::size_t first) {
    const std::size_t from = places_[first];
    const bool starts_part = first == 0;
    if (!starts_part && cut_at(line_, from) != Cut::clean) return;
    if (!starts_part && is_word(sort_before(line_, from)) && first >= margin_tokens) return;
    const std::size_t closer = end_of_brackets(from);
    for (std::size_t i = first + 1; i < places_.size(); ++i) {
      const std::size_t to = places_[i];
      if (to != part_.end && (cut_at(line_, to) != Cut::clean ||
                              (is_word(sort_at(line_, to)) && sort_at(line_, to) != Sort::digit))) {
        continue;
      }
      const std::string_view text = line_.substr(from, to - from);
      const bool is_broad =
          to == closer || (first < margin_tokens && i + margin_tokens >= places_.size());
      const float swallowed = std::min(costs::swallowed_token * static_cast<float>(i - first - 1),
                                       costs::swallowed_most);
      if (!is_broad && i - first > 2 * margin_tokens) continue;
      // `^import .*` picks lines by how they start.
      const bool follows_opening = is_context_ && part_.begin == 0 && to == part_.end &&
                                   first > 0 && is_first_token(line_.substr(0, from));
      if (follows_opening) add_wide_run(from, to, 0, true);
      if (has_alphanumeric(text) || sort_at(line_, to) == Sort::digit)
        add_wide_run(from, to, role_cost(from, to, to == closer || first > 0) + swallowed,
                     is_broad);
    }
  }

  void add_wide_run(std::size_t from, std::size_t to, float role, bool is_broad) {
    const std::string_view text = line_.substr(from, to - from);
    const auto offer = [&](Base base, std::string_view listed, float cost, bool is_lazy = false) {
      const std::uint16_t members = vocabulary_.index_of(base, listed, true);
      if (end_of_run(vocabulary_[members], text, 0) < text.size()) return;
      const bool usually_filled = base == Base::space || (part_.is_kept && !is_context_);
      for (const std::uint16_t count : {0, 1}) {
        const float extra = (count == 1) == usually_filled ? 0 : costs::other_least_count;
        add({Edge::Kind::run,
             {},
             members,
             count,
             true,
             is_lazy,
             true,
             false,
             0,
             0,
             role + cost + extra},
            from, to);
      }
    };
    const Sort next = sort_at(line_, to);
    if (next == Sort::digit && sort_before(line_, to) != Sort::digit)
      offer(Base::digit, "", has_alphanumeric(text) ? costs::non_digits : costs::separators);
    if (!has_alphanumeric(text)) return;
    const std::string_view stop = delimiter_at(to);
    const std::string_view opener = from == 0 ? "" : delimiter_at(previous_character(line_, from));
    const std::string_view delimiter = to == line_.size() ? opener : stop;
    const bool is_column =
        delimiter == neighbours_.delimiter() && (from == 0 || opener == delimiter);
    if (!delimiter.empty())
      offer(Base::none, delimiter, is_column ? costs::column : costs::up_to_delimiter);
    const bool is_token = (next == Sort::space || next == Sort::none) &&
                          (from == 0 || sort_before(line_, from) == Sort::space);
    if (is_broad || next == Sort::space)
      offer(Base::space, "", costs::non_spaces + (is_token ? 0 : costs::non_spaces_for_marks));
    if (!is_broad) return;
    offer(Base::none, "", costs::anything);
    if (vocabulary_.abilities.lazy_runs && to < line_.size())
      offer(Base::none, "", costs::anything + costs::lazy, true);
    add_nested(from, to, role);
  }

  [[nodiscard]] std::string_view delimiter_at(std::size_t at) const {
    const std::string_view character = character_at(line_, at);
    return character == " " || is_alphanumeric(sort_at(line_, at)) ? "" : character;
  }

  /// An argument or a quoted field: it ends at a comma or a bracket, but not at an inner one.
  void add_nested(std::size_t from, std::size_t to, float role) {
    const std::string& brackets = neighbours_.brackets();
    const std::string_view next = character_at(line_, to);
    if (brackets.empty() && next != ")") return;
    const bool ends_a_row = next.empty() && from > 0 && line_[from - 1] == ',';
    if (next != "," && next != ")" && !ends_a_row) return;
    const std::string_view pairs = brackets.empty() ? "()" : std::string_view(brackets);
    const std::string_view before = line_.substr(0, from);
    const bool is_item = next != ")" || before.ends_with(',') || before.ends_with(", ");
    add({.kind = Edge::Kind::nested,
         .text = pairs,
         .members =
             vocabulary_.index_of(Base::none, std::string(pairs) + (is_item ? "," : ""), true),
         .count = 1,
         .is_wide = true,
         .cost = role + costs::nested},
        from, to);
  }

  void add_fields() {
    for (std::size_t i = 0; i < delimiters.size(); ++i) {
      const std::string_view delimiter = delimiters.substr(i, 1);
      std::uint16_t count = 0;
      for (auto at = line_.find(delimiter); at < part_.end; at = line_.find(delimiter, at + 1)) {
        if (++count < 2) continue;
        add({.kind = Edge::Kind::fields,
             .text = delimiter,
             .members = vocabulary_.index_of(Base::none, delimiter, true),
             .count = count,
             .is_wide = true,
             .cost = costs::counted_fields + role_cost(0, at, true)},
            0, at + 1);
      }
    }
  }

  const Alignment& alignment_;
  Vocabulary& vocabulary_;
  const Neighbours& neighbours_;
  std::string_view line_;
  std::vector<Edge> edges_;
  /// The part at hand, and the places in it where an edge may start or end.
  Alignment::Segment part_;
  bool is_context_ = false;
  std::vector<std::size_t> places_;
};

}  // namespace

std::vector<Edge> edges_of(const Alignment& alignment, Vocabulary& vocabulary) {
  return EdgeMaker(alignment, vocabulary).all();
}

}  // namespace inferex::rewriting
