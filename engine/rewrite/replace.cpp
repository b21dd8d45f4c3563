#include "engine/rewrite/replace.h"

#include <algorithm>
#include <vector>

#include "engine/rewrite/characters.h"

namespace inferex::rewriting {
namespace {

constexpr std::size_t no_match = std::string_view::npos;
/// Short lines get the steps of one this long.
constexpr std::size_t least_line_bytes = 64;

}  // namespace

Replacing::Replacing(const Substitution& substitution, std::size_t effort, bool wide_words)
    : substitution_(substitution), effort_(effort), wide_words_(wide_words) {
  using enum Atom::Kind;
  for (const Atom& atom : substitution.pattern) {
    is_anchored_ |= atom.kind == line_start;
    may_skip_runs_ &= atom.kind != not_after && atom.kind != word_start && atom.kind != again;
    if (atom.kind == open) ++match_.group_count;
    if (leader_ == nullptr && atom.kind <= nested) leader_ = &atom;
    if (atom.kind == text && atom.text.size() > required_.size()) required_ = atom.text;
  }
  may_skip_runs_ &= leader_ != nullptr && leader_->kind == run && leader_->is_open;
}

bool Replacing::start(std::string_view line) {
  line_ = line;
  steps_left_ = static_cast<std::ptrdiff_t>(effort_ * std::max(line.size(), least_line_bytes));
  return is_anchored_ || line.find(required_) != no_match;
}

bool Replacing::find(std::size_t from) {
  for (std::size_t at = from; at <= line_.size() && !gave_up(); at = next_character(line_, at)) {
    if (!is_anchored_ && leader_ != nullptr && leader_->kind == Atom::Kind::text) {
      at = line_.find(leader_->text, at);
      if (at == no_match) return false;
    }
    match_.whole.begin = at;
    if (match(0, at, 0)) return true;
    if (is_anchored_) return false;
    // A start further into the same run has only fewer ways to go on.
    if (may_skip_runs_) at = end_of_run(leader_->members, line_, at, wide_words_);
  }
  return false;
}

bool Replacing::is_word_at(std::size_t at) const {
  return at < line_.size() && (wide_words_ || is_ascii(line_[at])) && is_word(sort_at(line_, at));
}

/// For an atom that can match in one way only.
std::size_t Replacing::after(const Atom& atom, std::size_t at) const {
  using enum Atom::Kind;
  const auto provided = [at](bool holds) { return holds ? at : no_match; };
  switch (atom.kind) {
    case text:
      return line_.substr(at).starts_with(atom.text) ? at + atom.text.size() : no_match;
    case again: {
      const std::string_view taken = match_.groups[atom.count - 1].in(line_);
      return line_.substr(at).starts_with(taken) ? at + taken.size() : no_match;
    }
    case run:
      for (std::size_t i = 0; i < atom.count; ++i, at = next_character(line_, at)) {
        if (at == line_.size() || !takes(atom.members, line_, at, wide_words_)) return no_match;
      }
      return at;
    case fields:
      for (std::size_t i = 0; i < atom.count; ++i, at += atom.text.size()) {
        at = line_.find(atom.text, at);
        if (at == no_match) break;
      }
      return at;
    case line_start:
      return provided(at == 0);
    case line_end:
      return provided(at == line_.size());
    case word_start:
      return provided(at == 0 || !is_word_at(previous_character(line_, at)));
    case word_end:
      return provided(!is_word_at(at));
    case not_after:
      return provided(!line_.substr(0, at).ends_with(atom.text));
    case not_before:
      return provided(!line_.substr(at).starts_with(atom.text));
    default:
      return at;
  }
}

// Each call goes one atom further, so the pattern's length bounds the depth.
// NOLINTBEGIN(misc-no-recursion)
bool Replacing::match(std::size_t index, std::size_t at, std::size_t groups) {
  using enum Atom::Kind;
  if (--steps_left_ < 0) return false;
  for (; index < substitution_.pattern.size(); ++index) {
    const Atom& atom = substitution_.pattern[index];
    if (atom.kind == open) {
      match_.groups[groups].begin = at;
    } else if (atom.kind == close) {
      match_.groups[groups++].end = at;
    } else if (atom.kind == nested) {
      return match_nested(index, at, groups);
    } else if (atom.kind == choice) {
      return any_part(atom.text, '|', [&](std::string_view word) {
        return line_.substr(at).starts_with(word) && match(index + 1, at + word.size(), groups);
      });
    } else if (atom.kind == optional) {
      if (line_.substr(at).starts_with(atom.text) &&
          match(index + 1, at + atom.text.size(), groups)) {
        return true;
      }
    } else {
      at = after(atom, at);
      if (at == no_match) return false;
      if (atom.is_open) return match_run(index, at, groups);
    }
  }
  match_.whole.end = at;
  return true;
}

/// The run has taken its least count, up to `at`.
bool Replacing::match_run(std::size_t index, std::size_t at, std::size_t groups) {
  const Atom& atom = substitution_.pattern[index];
  if (atom.is_lazy) {
    for (; !match(index + 1, at, groups); at = next_character(line_, at)) {
      if (at == line_.size() || gave_up() || !takes(atom.members, line_, at, wide_words_))
        return false;
    }
    return true;
  }
  for (std::size_t end = end_of_run(atom.members, line_, at, wide_words_);
       !match(index + 1, end, groups); end = previous_character(line_, end)) {
    if (end == at || gave_up()) return false;
  }
  return true;
}

bool Replacing::match_nested(std::size_t index, std::size_t at, std::size_t groups) {
  const Atom& atom = substitution_.pattern[index];
  std::vector<std::size_t> ends;
  for (; at < line_.size(); ends.push_back(at)) {
    if (!takes(atom.members, line_, at, wide_words_)) {
      const std::size_t opener = atom.text.find(line_[at]);
      if (opener == no_match || opener % 2 != 0) break;
      at = line_.find_first_of(std::string_view(atom.text).substr(opener, 2), at + 1);
      if (at == no_match || line_[at] != atom.text[opener + 1]) break;
    }
    at = next_character(line_, at);
  }
  for (; !ends.empty(); ends.pop_back()) {
    if (match(index + 1, ends.back(), groups)) return true;
  }
  return false;
}
// NOLINTEND(misc-no-recursion)

void Replacing::append_replacement(std::string& out) const {
  for (const Substitution::Part& part : substitution_.replacement) {
    append_in_case(out, part.group == 0 ? part.text : match_.groups[part.group - 1].in(line_),
                   part.letter_case);
  }
}

}  // namespace inferex::rewriting
