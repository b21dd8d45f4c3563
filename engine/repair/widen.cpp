// The walk over the gaps, and the moves on assertions.
#include "engine/repair/widener.h"

namespace inferex::repair {

void Widener::run() {
  line_.find_starts();
  for (const Row& row : moves_.outline.rows) {
    if (row.is_negated) {
      drop_forbidden(row);
      continue;
    }
    regroup(row);
    repeat_row(row);
    for (std::size_t first = 0; first <= row.items.size(); ++first) {
      starts_ = line_.starts(row, first);
      if (starts_.empty()) break;
      insert({&row, first, first});
      if (first < row.items.size()) mend_from(row, first);
    }
  }
}

/// Whether a move that leaves this much to mend is progress, and not far from the best.
bool Widener::helps(float rest, float price) const {
  return rest < line_.cost() &&
         rest + price <= ((1 + widening::slack_for_each_nat) * line_.cost()) + widening::slack;
}

bool Widener::splits_token(std::size_t at) const {
  return at > 0 && at < text_.size() && continues_token(text_[at - 1], text_[at]);
}

std::size_t Widener::start_of(const Take& take) const {
  return static_cast<std::size_t>(take.text.data() - text_.data());
}

/// Where the line had best be, if it passes the site by.
std::size_t Widener::best_start(const Site& site) const {
  const std::span rest = line_.rest(*site.row, site.end);
  return std::ranges::min(starts_, {}, [&](std::size_t start) { return rest[start]; });
}

void Widener::mend_from(const Row& row, std::size_t first) {
  const Site one{&row, first, first + 1};
  const Item& item = row.items[first];
  if (!item.takes_text()) return drop_assertion(one);
  if (item.shape == Shape::characters) mend_run(one);
  // A lookahead with an optional part, or another branch, asks for nothing. It had better go.
  if (row.is_in_lookahead) return;
  if (item.shape == Shape::group) mend_turns(one);
  split_run(one);
  fill_placeholder(one);
  mend_numeral(row, first);
  free_constant(row, first);
  for (std::size_t end = first + 1; end <= row.items.size(); ++end) {
    const Item& last = row.items[end - 1];
    if (last.atom->kind == source::Kind::mode ||
        (last.shape == Shape::anchor && end == row.items.size()))
      break;
    const bool ends_row = end == row.items.size() || !row.items[end].takes_text();
    if (!last.takes_text() || (end - first > widening::longest_site && !ends_row)) continue;
    const Site site{&row, first, end};
    skip(site);
    if (cut_at(row, first) < 2 && cut_at(row, end) < 2) branch(site);
  }
}

/// 0 where one field meets another, 2 inside a word or a number, and 1 in doubt.
int Widener::cut_at(const Row& row, std::size_t gap) {
  if (gap == 0 || gap == row.items.size()) return 0;
  const Item& a = row.items[gap - 1];
  const Item& b = row.items[gap];
  if (!a.takes_text() || !b.takes_text() || is_separator(a) || is_separator(b)) return 0;
  if (a.shape == Shape::group || b.shape == Shape::group) return 0;
  if (is_digits(a) && is_digits(b)) return 2;
  return a.is_character() && b.is_character() && is_letters(a) && is_letters(b) ? 2 : 1;
}

void Widener::drop_assertion(const Site& site) {
  const Item& item = site.items()[0];
  if (item.captures || item.atom->kind == source::Kind::mode) return;
  moves_.rest = line_.rest(*site.row, site.end)[best_start(site)];
  // Without its anchor, a regex would match nearly anything.
  const bool is_anchor =
      item.shape == Shape::anchor && item.atom->anchor < source::Anchor::boundary;
  if (is_anchor && splits_token(best_start(site))) return;
  if (moves_.rest < line_.cost() || item.shape == Shape::silent)
    moves_.add_with_twins(site, item.span, "",
                          item.shape == Shape::ahead
                              ? widening::dropped_rule
                              : widening::dropped_assertion * (is_anchor ? 2.0F : 1.0F));
}

/// One of several things that a negative lookahead forbids.
void Widener::drop_forbidden(const Row& row) {
  if (row.siblings.size() < 2 || line_.starts(row, row.items.size()).empty()) return;
  moves_.rest = 0;
  moves_.drop_branch(row, widening::word_in_list);
}

/// In `a\.com|org`, the branches were meant to start after the dot.
void Widener::regroup(const Row& row) {
  const std::vector<Row>& rows = moves_.outline.rows;
  if (row.siblings.size() < 2 || &row != &rows[row.siblings[0]]) return;
  const auto is_letter = [](const Item& item) {
    return item.is_character() && !is_separator(item);
  };
  const Row& last = rows[row.siblings.back()];
  const auto head =
      std::ranges::find_if_not(row.items.rbegin(), row.items.rend(), is_letter).base();
  const auto tail = std::ranges::find_if_not(last.items, is_letter);
  if (head == row.items.end() || tail == last.items.begin()) return;
  if (head == row.items.begin() && tail == last.items.end()) return;
  const Span span{head->span.start, tail[-1].span.end};
  moves_.rest = 0;
  moves_.add(
      span, spell_.group(moves_.outline.text_of(span)),
      widening::regrouping + (row.siblings == moves_.outline.branches ? 0 : 2 * widening::odd_cut));
}

void add_widenings(Moves& moves, Alignment& line) {
  moves.narrows = false;
  Widener(moves, line).run();
}

}  // namespace inferex::repair
