#include "engine/rewrite/edges.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/rewrite/characters.h"
#include "engine/rewrite/ends.h"

namespace inferex::rewriting {
namespace {

using Base = SimpleClass::Base;

/// Tokens before and after the edit that may be context one by one.
constexpr std::size_t left_context_tokens = 24;
constexpr std::size_t right_context_tokens = 8;
/// `.*` leaves no more than so many tokens of its segment after it, unless it fills a pair of
/// brackets.
constexpr std::size_t margin_tokens = 5;
/// A run up to a delimiter takes no more than so many.
constexpr std::size_t longest_field = 16;
constexpr std::size_t longest_optional = 3;
/// Words from the edit, up to which a choice is looked for.
constexpr std::size_t farthest_choice = 2;
/// Longer words are seldom of a fixed length.
constexpr std::size_t longest_counted_word = 3;
constexpr std::size_t most_refused_marks = 3;
constexpr std::string_view delimiters = ",;|\t:/ ";

struct NarrowClass {
  Base base;
  std::string_view listed;
  Feature feature;
};

constexpr auto narrow_classes = std::to_array<NarrowClass>({
    {Base::digit, "", "digits"_f},
    {Base::word, "", "word_characters"_f},
    {Base::upper, "", "capitals"_f},
    {Base::letter, "", "letters"_f},
    {Base::lower, "", "small_letters"_f},
    {Base::space, "", "spaces"_f},
    {Base::digit, ".", "decimal"_f},
    {Base::digit, ",.", "signed_or_grouped"_f},
    {Base::digit, ".-", "signed_or_grouped"_f},
    {Base::word, ".", "dotted_name"_f},
    {Base::word, "-", "other_name"_f},
    {Base::upper, "0123456789", "code_characters"_f},
    {Base::none, " ./-", "separators"_f},
    {Base::none, "0", "zeros"_f},
});

/// The marks that a line which must stay has, and no edited line.
std::string marks_of_spared(std::span<const LinePair> pairs) {
  std::string marks;
  for (const LinePair& spared : pairs) {
    for (const char c : spared.is_edit() ? "" : spared.before) {
      if (!is_ascii(c) || sort_at({&c, 1}, 0) != Sort::mark || is_one_of(c, marks)) continue;
      if (std::ranges::none_of(pairs, [c](const LinePair& pair) {
            return pair.is_edit() && is_one_of(c, pair.before);
          }))
        marks += c;
    }
  }
  return marks.substr(0, most_refused_marks);
}

/// The word that has `skipped` others between it and the start of the text, or its end.
std::string_view nth_word(std::string_view text, std::size_t skipped, bool from_end) {
  for (;; --skipped) {
    const std::size_t near = from_end ? start_of(text, text.size(), false) : end_of(text, 0, false);
    const std::size_t far = from_end ? start_of(text, near, true) : end_of(text, near, true);
    if (skipped == 0) return from_end ? slice(text, far, near) : slice(text, near, far);
    text = from_end ? text.substr(0, far) : text.substr(far);
  }
}

class EdgeMaker {
 public:
  EdgeMaker(const Plan& plan, Vocabulary& vocabulary)
      : plan_(plan),
        alignment_(plan.alignment),
        vocabulary_(vocabulary),
        neighbours_(vocabulary.neighbours),
        line_(alignment_.line),
        refused_marks_(marks_of_spared(neighbours_.pairs())) {
    for (std::size_t i = 0; i < narrow_.size(); ++i)
      narrow_[i] = vocabulary.index_of(narrow_classes[i].base, narrow_classes[i].listed);
  }

  std::vector<Edge> all() && {
    constexpr std::size_t edges_for_each_byte = 12;
    edges_.reserve(edges_for_each_byte * line_.size());
    add_part({0, alignment_.begin, true}, context_role, true);
    for (const std::size_t at : near_places_) add_ends(alignment_, vocabulary_, at, true, edges_);
    for (const Alignment::Segment& segment : alignment_.segments)
      add_part(segment, segment.is_kept ? kept_role : dropped_role, false);
    add_part({alignment_.end, line_.size(), true}, context_role, false);
    for (const std::size_t at : near_places_) add_ends(alignment_, vocabulary_, at, false, edges_);
    return std::move(edges_);
  }

 private:
  /// Adds the edges within a segment, or within the context on one side.
  void add_part(const Alignment::Segment& part, Role role, bool is_left) {
    part_ = part;
    role_ = role;
    is_left_ = is_left;
    places_.clear();
    near_places_.clear();
    for (std::size_t at = part.begin; at < part.end; at = next_character(line_, at)) {
      if (at == part.begin || cut_at(line_, at) != Cut::inside) places_.push_back(at);
    }
    places_.push_back(part.end);
    for (std::size_t i = 0; i + 1 < places_.size(); ++i) {
      const bool is_near = role != context_role ||
                           (is_left ? places_.size() - i <= left_context_tokens || i < margin_tokens
                                    : i <= right_context_tokens || i + 2 == places_.size());
      if (!is_near) continue;
      near_places_.push_back(places_[i]);
      add_literal(places_[i], places_[i + 1]);
      add_optional(i);
      add_narrow_runs(i);
      add_wide_runs(i);
      if (role == dropped_role) add_again(places_[i]);
    }
    near_places_.push_back(part.end);
    if (vocabulary_.edits.size() > 1) add_choices();
    if (part.begin == 0) add_fields();
  }

  /// Whether some other edit shows that the marks of the edited part vary.
  [[nodiscard]] bool has_varied_marks() const {
    const auto marks_of = [](std::string_view text) {
      std::string marks;
      std::ranges::copy_if(text, std::back_inserter(marks),
                           [](char c) { return is_ascii(c) && !is_word(sort_at({&c, 1}, 0)); });
      return marks;
    };
    const std::string own = marks_of(slice(line_, alignment_.begin, alignment_.end));
    for (std::size_t i = 0; i < vocabulary_.edits.size(); ++i) {
      if (plan_.ways[i].empty()) continue;
      const Borders& way = plan_.ways[i].front();
      if (marks_of(slice(vocabulary_.edits[i].before, way.front(), way.back())) != own) return true;
    }
    return false;
  }

  void add(Edge edge, std::size_t from, std::size_t to) {
    edge.bill.add("padded_to_any_length"_f, part_.is_padded && edge.is_open);
    edge.bill.add("no_name_after_dot"_f,
                  part_.follows_dot && (edge.is_wide || !vocabulary_[edge.members].listed.empty()));
    edge.from = static_cast<std::uint16_t>(from);
    edge.to = static_cast<std::uint16_t>(to);
    edge.variant = role_;
    edges_.push_back(edge);
  }

  /// Whether one of the marks follows the word at that place, past any quote or space.
  [[nodiscard]] bool is_followed_by(std::size_t at, std::string_view marks) const {
    const std::size_t next = line_.find_first_not_of("\"' ", end_of(line_, at, true));
    return next != line_.npos && is_one_of(line_[next], marks);
  }

  /// Whether the word names what follows it: a call, a key, or the first of its line.
  [[nodiscard]] bool is_label(std::size_t at) const {
    const bool is_first = start_of(line_, start_of(line_, at, true), false) == 0;
    return is_followed_by(at, "(=:[") || (is_first && sort_at(line_, at) == Sort::lower);
  }

  void add_literal(std::size_t from, std::size_t to) {
    Edge edge{.text = slice(line_, from, to)};
    Bill& bill = edge.bill;
    const Sort sort = sort_at(line_, from);
    const std::size_t border = is_left_ ? alignment_.begin : alignment_.end;
    const std::size_t word_begin = start_of(line_, from, true);
    const std::size_t word_end = end_of(line_, from, true);
    const bool goes_on = from > part_.begin && cut_at(line_, from) != Cut::clean;
    if (sort == Sort::space) {
      bill.add("space"_f).add("several_spaces"_f, to - from > 1);
    } else if (sort == Sort::mark) {
      bill.add("mark"_f);
    } else if (sort == Sort::digit && !goes_on) {
      bill.add("number"_f).add("text_is_moved"_f, alignment_.reorders);
    } else if (goes_on || sort == Sort::underscore ||
               (role_ == context_role && word_begin < border && border < word_end)) {
      bill.add("rest_of_word"_f);
    } else {
      const std::string_view between = role_ != context_role ? ""
                                       : is_left_ ? slice(line_, std::min(word_end, border), border)
                                                  : slice(line_, border, from);
      bill.add("word"_f)
          .add("word_apart"_f, !between.empty())
          .add("word_far"_f, has_alphanumeric(between))
          .add("word_is_no_label"_f, !is_label(from))
          .add("word_is_capitalised"_f,
               sort == Sort::upper && sort_at(line_, next_character(line_, from)) == Sort::lower)
          .add("word_is_short"_f, word_end - word_begin <= 2)
          .add("text_is_moved"_f, alignment_.reorders);
    }
    edge.is_word = is_letter(sort) && word_end - word_begin > (role_ == dropped_role ? 0U : 1U);
    add(edge, from, to);
  }

  /// A mark, or a few tokens that some edited line lacks.
  void add_optional(std::size_t first) {
    const std::size_t from = places_[first];
    for (std::size_t i = first + 1; i < places_.size() && i <= first + longest_optional; ++i) {
      const std::string_view text = slice(line_, from, places_[i]);
      const bool is_mark = text.size() == 1 && !is_word(sort_at(text, 0));
      const auto lacks = [&](const LinePair& edit) { return !holds(edit.before, text); };
      if (is_mark || (has_alphanumeric(text) &&
                      (first == 0 || i + 1 == places_.size() || role_ == dropped_role) &&
                      std::ranges::any_of(vocabulary_.edits, lacks))) {
        add({.kind = Edge::Kind::optional,
             .text = text,
             .bill = Bill()
                         .add(is_mark ? "optional_mark"_f : "optional_text"_f)
                         .add(!is_mark      ? "word"_f
                              : text == " " ? "space"_f
                                            : "mark"_f)},
            from, places_[i]);
      }
    }
  }

  /// The second name of `user && user.id`.
  void add_again(std::size_t from) {
    if (!vocabulary_.abilities.backreferences || !is_letter(sort_at(line_, from)) ||
        cut_at(line_, from) != Cut::clean) {
      return;
    }
    for (std::size_t to = end_of(line_, from, true); to <= part_.end;
         to = end_of(line_, to + 1, true)) {
      const std::string_view name = slice(line_, from, to);
      const std::size_t source = line_.substr(0, part_.begin).rfind(name);
      if (source == line_.npos) return;
      add({.kind = Edge::Kind::again,
           .text = name,
           .count = static_cast<std::uint16_t>(source),
           .bill = Bill().add("again"_f)},
          from, to);
      if (character_at(line_, to) != "." || !is_letter(sort_at(line_, to + 1))) return;
    }
  }

  /// What stands for the part at hand in another edited line.
  [[nodiscard]] std::string_view counterpart(std::size_t edit) const {
    const std::string_view line = vocabulary_.edits[edit].before;
    if (plan_.ways[edit].empty()) return {};
    const Borders& way = plan_.ways[edit].front();
    if (role_ == context_role)
      return is_left_ ? line.substr(0, way.front()) : line.substr(way.back());
    const auto end = std::ranges::lower_bound(plan_.borders, part_.end) - plan_.borders.begin();
    return slice(line, way[end - 1], way[end]);
  }

  /// The words that the edited lines have at one place, as in `(?:FROM|JOIN)`.
  void add_choices() {
    for (std::size_t skipped = 0; skipped < farthest_choice; ++skipped) {
      const std::string_view own = nth_word(alignment_.text_of(part_), skipped, is_left_);
      const auto from = static_cast<std::size_t>(own.data() - line_.data());
      // The rest of a word is a value, as in `Jan|uary`.
      if (cut_at(line_, from) == Cut::inside || cut_at(line_, from + own.size()) == Cut::inside)
        return;
      std::vector<std::string_view> words;
      for (std::size_t i = 0; i < vocabulary_.edits.size(); ++i) {
        const std::string_view word =
            i == plan_.edit ? own : nth_word(counterpart(i), skipped, is_left_);
        if (word.empty() || sort_at(word, 0) == Sort::digit) return;
        if (std::ranges::find(words, word) == words.end()) words.push_back(word);
      }
      if (words.size() < 2) continue;
      // Engines differ on which branch they take, unless the longest comes first.
      std::ranges::stable_sort(words, std::greater(), &std::string_view::size);
      std::string text;
      for (const std::string_view word : words) text.append(text.empty() ? "" : "|").append(word);
      add({.kind = Edge::Kind::choice,
           .text = vocabulary_.kept(std::move(text)),
           .is_word = true,
           .bill = Bill()
                       .add("choice"_f)
                       .add("word_far"_f, skipped > 0)
                       .add("word_is_no_label"_f, !is_label(from))
                       .add("text_is_moved"_f, alignment_.reorders)},
          from, from + own.size());
    }
  }

  /// What any class pays for the text that it stands for.
  [[nodiscard]] Bill bill_for_class(std::size_t from, std::size_t to) const {
    std::size_t first = from;
    while (first < to && !is_letter(sort_at(line_, first))) first = next_character(line_, first);
    const bool has_letter = first < to;
    const auto splits_word = [&](std::size_t at) {
      return cut_at(line_, at) == Cut::inside && is_letter(sort_at(line_, at));
    };
    // A class for marks or spaces pays as their text would, so that it is never the cheaper.
    const Sort sort = sort_at(line_, from);
    const bool has_value = has_alphanumeric(slice(line_, from, to));
    Bill bill;
    bill.add(has_value ? "class"_f : sort == Sort::space ? "space"_f : "mark"_f);
    bill.add("class_for_marks_in_part"_f,
             neighbours_.has_parts() && end_of(line_, from, true) < to);
    if (part_.is_overwritten && has_value)
      bill.add(has_letter && first == from ? "overwrites_word"_f : "overwrites_number"_f);
    if (!has_letter || (alignment_.changes_case && role_ != dropped_role)) return bill;
    return bill.add("class_for_word"_f)
        .add("class_for_label"_f, is_label(first))
        .add("class_for_key_in_part"_f, neighbours_.has_parts() && is_followed_by(first, "=:"))
        .add("part_of_word"_f, splits_word(from) || splits_word(to))
        .add("class_in_new_name"_f, part_.is_renamed);
  }

  void add_narrow_runs(std::size_t first) {
    const std::size_t from = places_[first];
    for (std::size_t k = 0; k < narrow_.size(); ++k) {
      const NarrowClass& narrow = narrow_classes[k];
      if (narrow.feature == "separators"_f && !varies_marks_) continue;
      if (narrow.feature == "zeros"_f && role_ != dropped_role) continue;
      if (narrow.base == Base::word && neighbours_.has_combining_marks()) continue;
      const std::size_t end = end_of_run(vocabulary_[narrow_[k]], line_, from);
      const bool has_marks = narrow.base != Base::none && !narrow.listed.empty();
      // `(\w+)_id` stops early, but nobody writes `([a-z]+)Name`.
      const bool may_stop_early = narrow.base == Base::word || has_marks;
      for (std::size_t i = first + 1; i < places_.size() && places_[i] <= end; ++i) {
        const std::size_t to = places_[i];
        const bool is_whole = to == end || to == part_.end;
        if (!is_whole && (!may_stop_early || i + margin_tokens < places_.size())) continue;
        if (!is_whole && has_marks && is_word(sort_at(line_, to))) continue;
        // The marks of `[\d,.]+` stand within a number, or are its sign.
        const bool is_signed =
            line_[from] == '-' && narrow.base == Base::digit && !is_word(sort_before(line_, from));
        if (has_marks &&
            !((is_signed || is_word(sort_at(line_, from))) && is_word(sort_before(line_, to)))) {
          continue;
        }
        add_narrow_run(
            {.kind = Edge::Kind::run,
             .members = narrow_[k],
             .bill = bill_for_class(from, to).add(narrow.feature).add("stops_early"_f, !is_whole)},
            narrow, from, to);
      }
    }
  }

  void add_narrow_run(Edge edge, const NarrowClass& narrow, std::size_t from, std::size_t to) {
    std::uint16_t count = 0;
    for (std::size_t at = from; at < to; at = next_character(line_, at)) ++count;
    const bool is_part = cut_at(line_, from) == Cut::inside || cut_at(line_, to) == Cut::inside;
    const bool is_number = sort_at(line_, from) == Sort::digit;
    edge.bill.add("class_for_one_space"_f, narrow.base == Base::space && count == 1)
        .add("class_for_number"_f, is_number && narrow.base > Base::digit);
    const Bill bill = edge.bill;
    edge.count = count;
    const bool is_plain = narrow.listed.empty() || narrow.base == Base::upper;
    if (narrow.base != Base::space &&
        (is_plain || (count == 1 && narrow.feature == "separators"_f))) {
      const bool is_initials = count <= longest_counted_word &&
                               cut_at(line_, from) != Cut::inside &&
                               (is_part || narrow.base == Base::upper);
      edge.bill.add(is_number     ? "counted_number"_f
                    : is_initials ? "counted_part_of_word"_f
                                  : "counted_word"_f);
      add(edge, from, to);
    }
    edge.is_open = true;
    edge.count = 1;
    edge.bill = bill.with("open_part_of_token"_f,
                          narrow.base != Base::none && narrow.base != Base::space &&
                              (cut_at(line_, to) == Cut::inside || (is_part && is_number)));
    const bool is_indentation = narrow.base == Base::space && from == 0;
    if (!is_indentation) add(edge, from, to);
    if (!is_plain && narrow.base != Base::none) return;
    edge.count = 0;
    edge.bill.add("narrow_may_be_empty"_f, !is_indentation);
    add(edge, from, to);
    if (!is_indentation) return;
    edge.count = 1;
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
    if (first > 0 && cut_at(line_, from) != Cut::clean) return;
    // Far into a part, only what a mark or a space opens.
    if (first >= margin_tokens && (is_word(sort_before(line_, from)) || line_[from] == ' ')) return;
    const std::size_t closer = end_of_brackets(from);
    for (std::size_t i = first + 1; i < places_.size(); ++i) {
      const std::size_t to = places_[i];
      if (to != part_.end && (cut_at(line_, to) != Cut::clean || is_letter(sort_at(line_, to))))
        continue;
      const std::size_t left_over = places_.size() - 1 - i;
      const bool is_broad = to == closer || left_over < (first < margin_tokens ? margin_tokens : 2);
      if (is_broad || i - first <= longest_field)
        add_wide_run(from, to, i - first, is_broad, closer);
    }
  }

  [[nodiscard]] Bill bill_for_wide(std::size_t from, std::size_t to, std::size_t tokens) const {
    constexpr std::size_t several = 2;
    constexpr std::size_t many = 6;
    const std::string_view text = slice(line_, from, to);
    const auto is_glue = [&](std::size_t at) { return is_one_of(line_[at], " ,;:=.-/"); };
    const auto tears = [&](std::size_t at) {
      return at > part_.begin && at < part_.end && is_word(sort_before(line_, at)) &&
             is_one_of(line_[at], ".-/:@") && is_word(sort_at(line_, at + 1));
    };
    return bill_for_class(from, to)
        .add("wide_class"_f)
        .add("several_tokens"_f, tokens > several)
        .add("many_tokens"_f, tokens > many)
        .add("class_for_number"_f, tokens == 1 && sort_at(text, 0) == Sort::digit)
        .add("unpaired"_f, tokens > 1 && !is_balanced(text))
        .add("ragged"_f, is_glue(from) || is_glue(to - 1) || line_[from] == '(')
        .add("space"_f, text.starts_with(' ') || text.ends_with(' '))
        .add("torn"_f, tears(to) || (from > 0 && tears(from - 1)));
  }

  void add_wide_run(std::size_t from, std::size_t to, std::size_t tokens, bool is_broad,
                    std::size_t closer) {
    const std::string_view text = slice(line_, from, to);
    const Sort next = sort_at(line_, to);
    std::optional<Bill> bill;
    const auto offer = [&](Base base, std::string_view listed, Feature feature,
                           std::optional<Feature> extra = {}) {
      const std::uint16_t members = vocabulary_.index_of(base, listed, true);
      if (end_of_run(vocabulary_[members], text, 0) < text.size()) return;
      if (!bill) bill = bill_for_wide(from, to, tokens);
      Edge edge{.kind = Edge::Kind::run,
                .members = members,
                .is_open = true,
                .is_lazy = extra == "lazy"_f,
                .is_wide = true};
      for (const std::uint16_t count : {0, 1}) {
        edge.count = count;
        edge.bill = bill->with(feature).add(extra.value_or(feature), extra.has_value());
        const bool is_token = base == Base::space;
        edge.bill.add(count == 1 ? "wide_is_filled"_f
                      : is_token ? "narrow_may_be_empty"_f
                                 : "wide_may_be_empty"_f,
                      count == 0 || !is_token);
        add(edge, from, to);
      }
    };
    if (next == Sort::digit && sort_before(line_, to) != Sort::digit &&
        (varies_marks_ || has_alphanumeric(text)))
      offer(Base::digit, "", has_alphanumeric(text) ? "non_digits"_f : "separators"_f);
    if (!has_alphanumeric(text) || (next == Sort::digit && to != part_.end)) return;
    const std::string_view opener = from == 0 ? "" : delimiter_at(previous_character(line_, from));
    const std::string_view delimiter = to == line_.size() ? opener : delimiter_at(to);
    const bool is_column =
        delimiter == neighbours_.delimiter() && (from == 0 || opener == delimiter);
    const Feature up_to = is_column      ? "column"_f
                          : to == closer ? "up_to_closer"_f
                                         : "up_to_delimiter"_f;
    if (!delimiter.empty()) offer(Base::none, delimiter, up_to);
    const bool ends_token = next == Sort::space || next == Sort::none;
    if (is_broad || ends_token) {
      offer(Base::space, "", "non_spaces"_f,
            ends_token ? std::nullopt : std::optional("stops_early"_f));
    }
    if (next == Sort::space && sort_at(line_, to + 1) == Sort::digit)
      offer(Base::digit, "", "non_digits"_f, "stops_early"_f);
    if (!is_broad) return;
    offer(Base::none, "", "anything"_f);
    if (vocabulary_.abilities.lazy_runs && to < line_.size())
      offer(Base::none, "", "anything"_f, "lazy"_f);
    if (from == part_.begin || to == part_.end || to == closer) {
      for (const char mark : refused_marks_)
        offer(Base::none, std::string(delimiter) + mark, up_to, "refuses_mark"_f);
    }
    add_nested(from, to, bill.value_or(Bill()));
  }

  [[nodiscard]] std::string_view delimiter_at(std::size_t at) const {
    const std::string_view character = character_at(line_, at);
    return character == " " || is_alphanumeric(sort_at(line_, at)) ? "" : character;
  }

  /// An argument or a quoted field: it ends at a comma or a bracket, but not at an inner one.
  void add_nested(std::size_t from, std::size_t to, Bill bill) {
    const std::string& brackets = neighbours_.brackets();
    const std::string_view next = character_at(line_, to);
    if (brackets.empty() && next != ")") return;
    const bool ends_a_row = next.empty() && from > 0 && line_[from - 1] == ',';
    if (next != "," && next != ")" && !ends_a_row) return;
    if (!is_balanced(slice(line_, from, to))) return;
    const std::string_view pairs = brackets.empty() ? "()" : std::string_view(brackets);
    const std::string_view before = line_.substr(0, from);
    const bool is_item = next != ")" || before.ends_with(',') || before.ends_with(", ");
    add({.kind = Edge::Kind::nested,
         .text = pairs,
         .members =
             vocabulary_.index_of(Base::none, std::string(pairs) + (is_item ? "," : ""), true),
         .count = 1,
         .is_wide = true,
         .bill = bill.add("nested"_f)},
        from, to);
  }

  void add_fields() {
    for (std::size_t i = 0; i < delimiters.size(); ++i) {
      const std::string_view delimiter = delimiters.substr(i, 1);
      if (line_.starts_with(' ') && delimiter == " ") continue;
      std::uint16_t count = 0;
      for (auto at = line_.find(delimiter); at < part_.end; at = line_.find(delimiter, at + 1)) {
        if (++count < 2) continue;
        add({.kind = Edge::Kind::fields,
             .text = delimiter,
             .members = vocabulary_.index_of(Base::none, delimiter, true),
             .count = count,
             .is_wide = true,
             .bill = bill_for_class(0, at)
                         .add("fields"_f)
                         .add("up_to_delimiter"_f, delimiter != neighbours_.delimiter())},
            0, at + 1);
      }
    }
  }

  const Plan& plan_;
  const Alignment& alignment_;
  Vocabulary& vocabulary_;
  const Neighbours& neighbours_;
  std::string_view line_;
  std::string refused_marks_;
  /// Without that, a class for the `/` of a date would take phone numbers too.
  bool varies_marks_ = has_varied_marks();
  std::array<std::uint16_t, narrow_classes.size()> narrow_{};
  std::vector<Edge> edges_;
  /// The part at hand, the places in it where an edge may end, and those where one may start.
  Alignment::Segment part_;
  Role role_ = context_role;
  bool is_left_ = false;
  std::vector<std::size_t> places_;
  std::vector<std::size_t> near_places_;
};

}  // namespace

std::vector<Edge> edges_of(const Plan& plan, Vocabulary& vocabulary) {
  return EdgeMaker(plan, vocabulary).all();
}

}  // namespace inferex::rewriting
