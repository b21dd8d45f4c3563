#include "engine/rewrite/ends.h"

#include <algorithm>

#include "engine/rewrite/characters.h"

namespace inferex::rewriting {
namespace {

/// In tokens, and for each place.
constexpr std::size_t longest_lookaround = 8;
constexpr std::size_t most_lookarounds = 12;
constexpr std::size_t most_refused_together = 3;

std::string_view token_at(std::string_view text, std::size_t at) {
  std::size_t end = std::min(next_character(text, at), text.size());
  while (is_word(sort_at(text, end)) && cut_at(text, end) != Cut::clean)
    end = next_character(text, end);
  return text.substr(at, end - at);
}

std::string_view token_before(std::string_view text, std::size_t at) {
  std::size_t begin = at == 0 ? 0 : previous_character(text, at);
  while (is_word(sort_at(text, begin)) && cut_at(text, begin) != Cut::clean)
    begin = previous_character(text, begin);
  return text.substr(begin, at - begin);
}

/// What stands beside the token in the pairs' results, where it is not to change again.
std::vector<std::string_view> other_surroundings(std::span<const LinePair> pairs,
                                                 std::string_view line, std::string_view token,
                                                 std::size_t here, bool is_left) {
  std::vector<std::string_view> found;
  for (const LinePair& pair : pairs) {
    const std::string_view text = pair.after;
    const std::size_t most_tokens = pair.before == pair.after ? longest_lookaround : 2;
    for (auto at = text.find(token); at != text.npos; at = text.find(token, at + 1)) {
      const std::size_t end = at + token.size();
      if (cut_at(text, is_left ? at : end) == Cut::inside) continue;
      for (std::size_t size = 0, tokens = 0;
           tokens < most_tokens && found.size() < most_lookarounds; ++tokens) {
        size += (is_left ? token_before(text, at - size) : token_at(text, end + size)).size();
        const std::string_view side = text.substr(is_left ? at - size : end, size);
        const bool is_here =
            is_left ? line.substr(0, here).ends_with(side) : line.substr(here).starts_with(side);
        // Only a line that is much like the edited ones needs a long one.
        const bool is_tried = tokens < 4 || tokens % 4 == 3;
        if (is_tried && !is_here && !side.empty() && std::ranges::find(found, side) == found.end())
          found.push_back(side);
      }
    }
  }
  return found;
}

/// Whether the text ends in a name that labels what follows: `user=`, `"user": "`.
bool ends_with_key(std::string_view text) {
  const std::size_t gap = start_of(text, text.size(), false);
  return gap > 0 && is_letter(sort_before(text, gap)) &&
         text.find_first_of("=:", gap) != std::string_view::npos;
}

/// Whether `at` lies beside the mark that joins two words or numbers, as in `10.0.0.1`.
bool is_in_compound(std::string_view line, std::size_t at) {
  const auto joins = [&](std::size_t mark) {
    return mark < line.size() && is_one_of(line[mark], ".-/:@") &&
           is_word(sort_before(line, mark)) && is_word(sort_at(line, mark + 1));
  };
  return joins(at) || joins(at - 1);
}

class EndMaker {
 public:
  EndMaker(const Alignment& alignment, Vocabulary& vocabulary, std::size_t at, bool is_start,
           std::vector<Edge>& edges)
      : alignment_(alignment),
        vocabulary_(vocabulary),
        line_(alignment.line),
        at_(at),
        is_start_(is_start),
        edges_(edges) {}

  void add_all() {
    using enum Edge::Kind;
    const Neighbours& neighbours = vocabulary_.neighbours;
    const bool is_outermost = at_ == (is_start_ ? 0 : line_.size());
    Bill bill = bill_for_place();
    // A part is anchored only if it looks like a whole row.
    if (is_outermost && (!neighbours.has_parts() ||
                         neighbours.circumstances().degrees[Circumstances::table] == 1)) {
      offer(is_start_ ? line_start : line_end, Bill().add("anchor"_f));
      bill.add("no_anchor"_f);
    }
    if (neighbours.has_parts() && !is_outermost) {
      const bool replaces_word = std::ranges::any_of(alignment_.segments, [&](const auto& segment) {
        return segment.is_overwritten && is_letter(sort_at(line_, segment.begin));
      });
      bill.add(replaces_word ? "ends_within_part_at_word"_f : "ends_within_part"_f);
    }
    offer(text, bill);
    if (cut_at(line_, at_) != Cut::clean) return;
    if (is_word(inner())) offer(is_start_ ? word_start : word_end, bill);
    if (vocabulary_.abilities.lookaround) add_lookarounds(bill);
  }

 private:
  [[nodiscard]] Sort inner() const {
    return is_start_ ? sort_at(line_, at_) : sort_before(line_, at_);
  }

  void offer(Edge::Kind kind, const Bill& bill, std::string_view refused = {}) {
    const auto place = static_cast<std::uint16_t>(at_);
    edges_.push_back({.kind = kind,
                      .text = refused,
                      .from = is_start_ ? Lattice::start : place,
                      .to = is_start_ ? place : Lattice::finish,
                      .variant = static_cast<std::uint8_t>(is_start_ ? 0 : 1),
                      .bill = bill});
  }

  [[nodiscard]] Bill bill_for_place() const {
    const Cut cut = cut_at(line_, at_);
    Bill bill;
    bill.add("no_context"_f, at_ == (is_start_ ? alignment_.begin : alignment_.end));
    // `_(\w)` ends inside a word, to capitalise it.
    if (alignment_.changes_case && !is_start_ && at_ == alignment_.end) return bill;
    if (inner() == Sort::space) return bill.add("ends_with_space"_f);
    if (cut == Cut::inside)
      return bill.add(inner() == Sort::digit ? "ends_in_number"_f : "ends_in_word"_f);
    // `item1` and `item2` are of one family.
    if (cut == Cut::hump)
      return bill.add(sort_at(line_, at_) == Sort::digit ? "ends_at_digit"_f : "ends_at_hump"_f);
    const std::string_view left = line_.substr(0, at_);
    const std::string_view right = line_.substr(at_);
    return bill.add("ends_in_compound"_f, is_in_compound(line_, at_))
        .add("leaves_key"_f, is_start_ && ends_with_key(left))
        .add("leaves_bracket"_f, is_start_ ? left.ends_with('(') || right.starts_with('(')
                                           : right.starts_with(')') || right.starts_with('('));
  }

  void add_lookarounds(const Bill& bill) {
    const std::size_t distance = is_start_ ? alignment_.begin - at_ : at_ - alignment_.end;
    const std::string_view token = is_start_ ? token_at(line_, at_) : token_before(line_, at_);
    if (token.empty() || distance > token.size()) return;
    const Edge::Kind kind = is_start_ ? Edge::Kind::not_after : Edge::Kind::not_before;
    const auto feature_for = [&](std::string_view refused) {
      const bool is_added = std::ranges::any_of(alignment_.outputs, [&](const auto& output) {
        return is_start_ ? output.text.ends_with(refused) : output.text.starts_with(refused);
      });
      return is_added && refused != " "  ? "refuses_what_is_added"_f
             : has_alphanumeric(refused) ? "refuses_words"_f
                                         : "refuses_marks"_f;
    };
    // The shortest for each surrounding, which may all be refused together.
    std::string all;
    Bill for_all = bill;
    std::size_t count = 0;
    std::string_view shorter;
    for (const std::string_view refused :
         other_surroundings(vocabulary_.neighbours.pairs(), line_, token, at_, is_start_)) {
      const bool extends = !shorter.empty() &&
                           (is_start_ ? refused.ends_with(shorter) : refused.starts_with(shorter));
      offer(kind,
            bill.with(feature_for(refused))
                .add("refuses_more"_f, extends && has_alphanumeric(shorter)),
            refused);
      shorter = refused;
      if (extends || count == most_refused_together) continue;
      all.append(count == 0 ? "" : "\n").append(refused);
      for_all.add(count++ == 0 ? "refuses_words"_f : "refuses_more"_f);
    }
    if (count > 1) offer(kind, for_all, vocabulary_.kept(std::move(all)));
  }

  const Alignment& alignment_;
  Vocabulary& vocabulary_;
  std::string_view line_;
  std::size_t at_;
  bool is_start_;
  std::vector<Edge>& edges_;
};

}  // namespace

void add_ends(const Alignment& alignment, Vocabulary& vocabulary, std::size_t at, bool is_start,
              std::vector<Edge>& edges) {
  EndMaker(alignment, vocabulary, at, is_start, edges).add_all();
}

}  // namespace inferex::rewriting
