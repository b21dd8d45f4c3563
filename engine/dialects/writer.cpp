#include "engine/dialects/writer.h"

#include <algorithm>
#include <utility>

#include "engine/dialects/classes.h"
#include "engine/dialects/group_names.h"
#include "engine/regex/properties.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::printing {
namespace {

using Kind = Regex::Kind;

/// What may stand in a place without a group around it.
enum class Level { alternation, sequence, atom };
enum class Look { ahead, not_ahead, behind, not_behind };

/// From Devanagari on, with the scripts of South East Asia.
constexpr CharSet::Range indic_scripts{0x900, 0x1FFF};
constexpr std::size_t max_vim_captures = 9;
/// RE2 and Rust compile each copy of a Unicode class, and refuse a program past a size.
constexpr std::uint32_t max_intricate_copies = 200;

bool is_any_text(const Regex& regex) {
  return regex.kind() == Kind::repeat && regex.min() == 0 && regex.max() == Regex::unbounded &&
         regex.body().members().includes(chars::dot());
}

// Vim leaves a large count to its old engine, which refuses a wide range, unless told otherwise.

bool holds_large_count(const Regex& regex) {
  constexpr std::uint32_t large = 200;
  return (regex.max() > large && regex.max() != Regex::unbounded) ||
         std::any_of(regex.children().begin(), regex.children().end(), holds_large_count);
}

bool holds_wide_range(const Regex& regex) {
  constexpr std::size_t wide = 256;
  const std::size_t members = regex.members().size();
  return std::min(members, CharSet::last_code_point + 1 - members) > wide ||
         std::any_of(regex.children().begin(), regex.children().end(), holds_wide_range);
}

class Writer {
 public:
  Writer(const Syntax& syntax, const PrintOptions& options)
      : options_(options), dialect_(options.dialect), syntax_(syntax) {}

  Pattern whole(const Regex& regex, Anchors anchors) && {
    if (dialect_ == Dialect::vim && holds_wide_range(regex) && holds_large_count(regex))
      out_ += "\\%#=2";
    out_ += syntax_.prefix;
    const bool on_lines = options_.run_on != RunOn::values;
    if (options_.run_on == RunOn::crlf_lines) end_ = syntax_.carriage_return;
    end_ += on_lines ? syntax_.line_end : syntax_.end;
    if (end_ != syntax_.end && dialect_ != Dialect::ere)
      before_line_break_ = last_characters(regex);
    if (anchors.start) out_ += on_lines ? syntax_.line_start : syntax_.start;
    if (!anchors.end && regex.kind() == Kind::empty) group([] {});
    node(regex, anchors.start || anchors.end ? Level::sequence : Level::alternation);
    if (anchors.end) out_ += end_;
    if (!numbered_groups_.empty()) {
      note(title() + " has no named groups; by number they are " + numbered_groups_ + ".");
    }
    pattern_.text = std::move(out_);
    return std::move(pattern_);
  }

 private:
  [[nodiscard]] std::string title() const { return std::string(syntax_.title); }

  void note(std::string text) {
    auto& notes = pattern_.notes;
    if (std::find(notes.begin(), notes.end(), text) == notes.end())
      notes.push_back(std::move(text));
  }

  template <class Body>
  void group(Body body) {
    out_ += syntax_.group;
    if (dialect_ == Dialect::ere) ++group_count_;
    body();
    out_ += ')';
  }

  [[nodiscard]] Level level_of(const Regex& regex) const {
    switch (regex.kind()) {
      case Kind::either:
        return Level::alternation;
      case Kind::set:
      case Kind::capture:
        return Level::atom;
      case Kind::literal: {
        const bool two_units = dialect_ == Dialect::dotnet && is_astral(regex.text().front());
        return regex.text().size() == 1 && !two_units ? Level::atom : Level::sequence;
      }
      default:
        return Level::sequence;
    }
  }

  void node(const Regex& regex, Level place) {
    if (level_of(regex) < place) return group([&] { node(regex, Level::alternation); });
    switch (regex.kind()) {
      case Kind::nothing:
        throw Inexpressible("no line can match this");
      case Kind::empty:
        return;
      case Kind::literal:
        return literal(regex.text());
      case Kind::set:
        return lone_set(regex.members());
      case Kind::concat:
        return sequence(regex.children());
      case Kind::either:
        return alternatives(regex.children());
      case Kind::repeat:
        return repeat(regex);
      case Kind::capture:
        return capture(regex);
      case Kind::both:
        return conditions(regex.children());
      case Kind::negation:
        return conditions({&regex, 1});
      case Kind::boundary:
        return boundary({}, {});
    }
  }

  void literal(std::u32string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char32_t c = text[i];
      if (c >= 0x80) wide_literal(c);
      if (dialect_ == Dialect::ere && is_unwritable_in_ere(c)) {
        set(CharSet::of(c), false);
      } else if (is_combining_mark(c) && keeps_mark_attached(text.substr(0, i))) {
        append_utf8(out_, c);
      } else {
        append_character(out_, c, dialect_);
      }
    }
  }

  void wide_literal(char32_t c) {
    pattern_.needs_decoded_text |= in_repeat_ || !is_visible(c);
    if (is_astral(c) && (in_repeat_ || !is_visible(c))) need_unicode_flag();
  }

  /// Words of Indic scripts are unreadable with their vowel signs escaped, and Vim takes a letter
  /// with its marks as one character. An accent on an ASCII letter is escaped so that it shows.
  [[nodiscard]] bool keeps_mark_attached(std::u32string_view before) const {
    if (dialect_ != Dialect::vim)
      return !before.empty() && before.back() >= indic_scripts.first &&
             before.back() <= indic_scripts.last;
    if (before.empty()) refuse_counted_marks();
    return true;
  }

  [[noreturn]] static void refuse_counted_marks() {
    throw Inexpressible(
        "Vim reads a letter and its combining marks as one character, so it cannot count them "
        "apart");
  }

  void need_unicode_flag() { pattern_.needs_unicode_flag = dialect_ == Dialect::javascript; }

  void set(const CharSet& members, bool in_run) {
    PrintedClass printed = spell_class(members, in_run);
    out_ += printed.text;
    if (dialect_ == Dialect::ere && printed.text.starts_with('(')) ++group_count_;
    if (members.ranges().back().last >= 0x80) wide_set(members, in_run);
    if (dialect_ == Dialect::vim && options_.hazards.clusters && !in_run &&
        (is_intricate(members) || members.intersects(chars::unicode_mark() | emoji_joiners()))) {
      refuse_counted_marks();
    }
    if (!printed.note.empty()) note(std::string(printed.note));
  }

  /// A last `[^,]+` must not take the line break that the line was read with.
  [[nodiscard]] PrintedClass spell_class(const CharSet& members, bool in_run) const {
    const bool may_take_break = members.contains(CharSet::last_code_point) &&
                                before_line_break_.includes(members) &&
                                !members.includes(chars::dot()) && !options_.hazards.line_breaks;
    if (!may_take_break) return print_class(members, in_run, syntax_, options_);
    PrintOptions with_breaks = options_;
    with_breaks.hazards.line_breaks = true;
    return print_class(members - CharSet::of(end_.starts_with("\\r") ? U"\r\n" : U"\n"), in_run,
                       syntax_, with_breaks);
  }

  /// In Node.js 18, a negated class with no count misses a surrogate pair unless it is in a group.
  void lone_set(const CharSet& members) {
    const std::size_t start = out_.size();
    set(members, false);
    if (dialect_ == Dialect::javascript && options_.hazards.astral &&
        std::string_view(out_).substr(start).starts_with("[^")) {
      out_.insert(start, "(?:").push_back(')');
    }
  }

  void wide_set(const CharSet& members, bool in_run) {
    const CharSet::Range top = members.ranges().back();
    const bool to_the_end = top.last == CharSet::last_code_point;
    pattern_.needs_decoded_text |= !in_run || !to_the_end || top.first > 0x80;
    const bool all_astral = to_the_end && !is_astral(top.first);
    if (all_astral ? options_.hazards.astral && !in_run : is_astral(top.last)) need_unicode_flag();
    if (is_intricate(members) && (dialect_ == Dialect::re2 || dialect_ == Dialect::rust)) {
      intricate_copies_ = add_counts(intricate_copies_, copies_);
      if (intricate_copies_ > max_intricate_copies)
        refuse_count(max_intricate_copies, "copies of a Unicode class");
    }
  }

  [[noreturn]] void refuse_count(std::uint32_t limit, std::string_view what) const {
    throw Inexpressible(title() + " cannot run more than " + std::to_string(limit) + " " +
                        std::string(what));
  }

  void sequence(std::span<const Regex> parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].kind() == Kind::boundary) {
        boundary(parts.first(i), parts.subspan(i + 1));
      } else {
        node(parts[i], Level::sequence);
      }
    }
  }

  void alternatives(std::span<const Regex> branches) {
    for (const Regex& branch : branches) {
      if (&branch != &branches.front()) out_ += '|';
      // POSIX leaves an empty branch undefined, and old Rust refuses one.
      if (branch.kind() == Kind::empty) out_ += ".{0}";
      node(branch, Level::alternation);
    }
  }

  /// A count past the dialect's cap is written as several repeats in a row.
  void repeat(const Regex& regex) {
    constexpr std::uint32_t max_pieces = 400;  // Enough for the longest line in any dialect.
    const std::uint32_t cap = syntax_.max_count;
    Bounds left{regex.min(), regex.max()};
    const bool endless = left.max == Regex::unbounded;
    const std::uint32_t count = endless ? left.min : left.max;
    if (count / max_pieces > cap) refuse_count(cap, "turns of a repeat");
    while ((endless ? left.min : left.max) > cap) {
      const Bounds piece{std::min(left.min, cap), cap};
      repeat(regex.body(), piece);
      left = {left.min - piece.min, endless ? left.max : left.max - cap};
    }
    repeat(regex.body(), left);
  }

  void repeat(const Regex& body, Bounds counts) {
    const bool endless = counts.max == Regex::unbounded;
    const std::uint32_t turns = std::max(endless ? counts.min : counts.max, 1U);
    const std::uint32_t outer_copies = std::exchange(copies_, multiply_counts(copies_, turns));
    const bool outer_in_repeat = std::exchange(in_repeat_, true);
    if (dialect_ == Dialect::re2 && copies_ > syntax_.max_count) {
      refuse_count(syntax_.max_count, "turns of nested repeats");
    }
    if (body.kind() == Kind::set) {
      set(body.members(), endless && counts.min <= 1);
    } else {
      node(body, Level::atom);
    }
    copies_ = outer_copies;
    in_repeat_ = outer_in_repeat;
    quantifier(counts);
  }

  void quantifier(Bounds counts) {
    const bool endless = counts.max == Regex::unbounded;
    if (endless && counts.min <= 1) return out_.push_back(counts.min == 0 ? '*' : '+');
    if (counts == Bounds{0, 1}) return out_.push_back('?');
    out_.append("{").append(std::to_string(counts.min));
    if (counts.max != counts.min)
      out_.append(",").append(endless ? "" : std::to_string(counts.max));
    out_ += '}';
  }

  void capture(const Regex& regex) {
    const std::string name = names_.emplace_back(group_name(regex.name(), names_, dialect_));
    if (regex.name().empty()) {
      out_ += '(';
    } else if (!syntax_.named_group.empty()) {
      out_.append(syntax_.named_group).append(name).push_back('>');
    } else if (dialect_ == Dialect::vim && group_count_ == max_vim_captures) {
      out_ += syntax_.group;
      note("Vim captures only nine groups, so the later fields are not captured.");
    } else {
      out_ += '(';
      if (!numbered_groups_.empty()) numbered_groups_ += ", ";
      numbered_groups_ += std::to_string(++group_count_) + " " + name;
    }
    node(regex.body(), Level::alternation);
    out_ += ')';
  }

  template <class Body>
  void look(Look look, Body body) {
    static constexpr std::string_view operators[] = {"=", "!", "<=", "<!"};
    const std::string_view symbol = operators[static_cast<int>(look)];
    if (dialect_ == Dialect::vim) {
      group(body);
      out_.append("@").append(symbol);
    } else {
      out_.append("(?").append(symbol);
      body();
      out_ += ')';
    }
  }

  void look_for_word(Look where) {
    const std::size_t start = out_.size();
    look(where, [this] { set(chars::word(), false); });
    if (dialect_ == Dialect::vim) out_.replace(start, std::string_view("%(\\w)").size(), "\\w");
  }

  void boundary(std::span<const Regex> before, std::span<const Regex> after) {
    if (dialect_ == Dialect::ere) {
      note("\\b is not POSIX; in GNU tools it also counts letters past ASCII as part of a word.");
    }
    if (!syntax_.boundary.empty()) return void(out_ += syntax_.boundary);
    const Regex head = concat_of(before);
    const Regex tail = concat_of(after);
    if (!may_be_empty(tail) && chars::word().includes(first_characters(tail)))
      return look_for_word(Look::not_behind);
    if (!may_be_empty(head) && chars::word().includes(last_characters(head)))
      return look_for_word(Look::not_ahead);
    group([this] {
      look_for_word(Look::behind);
      look_for_word(Look::not_ahead);
      out_ += '|';
      look_for_word(Look::not_behind);
      look_for_word(Look::ahead);
    });
  }

  /// The last condition that is no negation consumes the text, and the others look ahead.
  void conditions(std::span<const Regex> all) {
    const auto consumer = std::find_if(all.rbegin(), all.rend(), [](const Regex& condition) {
      return condition.kind() != Kind::negation;
    });
    for (const Regex& condition : all) {
      if (consumer != all.rend() && &condition == &*consumer) continue;
      const bool negated = condition.kind() == Kind::negation;
      look(negated ? Look::not_ahead : Look::ahead,
           [&] { to_end_of_line(negated ? condition.body() : condition); });
    }
    node(consumer == all.rend() ? any_text() : *consumer, Level::sequence);
  }

  void to_end_of_line(const Regex& regex) {
    const auto parts = factors_of(regex);
    if (is_any_text(parts.back()) && !is_boolean(regex))
      return node(Regex::concat({parts.begin(), parts.end() - 1}), Level::alternation);
    node(regex, Level::sequence);
    out_ += end_;
  }

  const PrintOptions& options_;
  Dialect dialect_;
  const Syntax& syntax_;
  std::string out_;
  Pattern pattern_;
  std::string end_;
  /// The last characters of a match, if a line break may follow them.
  CharSet before_line_break_;
  std::vector<std::string> names_;
  std::string numbered_groups_;
  std::size_t group_count_ = 0;
  /// How many copies of the current node the enclosing counts make.
  std::uint32_t copies_ = 1;
  std::uint32_t intricate_copies_ = 0;
  bool in_repeat_ = false;
};

}  // namespace

Pattern write(const Regex& regex, Anchors anchors, const Syntax& syntax,
              const PrintOptions& options) {
  return Writer(syntax, options).whole(regex, anchors);
}

}  // namespace inferex::printing
