// Finds each place where a line first parts from the regex, and the text that would have to be
// taken there. Counts, optional parts, new parts and new branches are made here.
#include <algorithm>
#include <cmath>

#include "engine/repair/moves.h"

namespace inferex::repair {
namespace {

namespace widening {
constexpr float usual_count = 3;
constexpr float other_count = 3.8F;
constexpr float rare_count = 5.5F;
constexpr float optional_mark = 2.6F;
constexpr float optional_part = 3.3F;
constexpr float each_optional_item = 0.15F;
/// For each end of a part that is not where one field meets another.
constexpr float odd_cut = 1.5F;
constexpr float loose_end = 4;
constexpr float insertion = 3.2F;
constexpr float list = 4;
/// Beside a part that takes any word, one word is only an example.
constexpr float accidental_word = 4;
constexpr float branch = 3.6F;
constexpr float word_in_list = 3;
constexpr float dropped_assertion = 6;
constexpr float regrouping = 2.5F;
/// A fault is followed up only if the whole line could then cost at most this much more than the
/// best.
constexpr float slack = 3.5F;
constexpr std::size_t most_takes = 3;
constexpr std::ptrdiff_t most_starts = 12;
constexpr std::uint32_t longest_halved = 6;
constexpr std::size_t longest_site = 24;
/// How far past its count a group is tried.
constexpr std::uint32_t most_extra_turns = 8;
}  // namespace widening

/// Text that a site would have to take.
struct Take {
  std::u32string_view text;
  float rest = 0;
  float estimate = 0;
};

class Widener {
 public:
  Widener(Moves& moves, Alignment& line)
      : moves_(moves), spell_(moves.spell), line_(line), text_(line.line()) {}

  void run() {
    line_.find_starts();
    for (const Row& row : moves_.outline.rows) {
      if (row.is_negated) {
        drop_forbidden(row);
        continue;
      }
      regroup(row);
      for (std::size_t first = 0; first <= row.items.size(); ++first) {
        starts_ = line_.starts(row, first);
        if (starts_.empty()) break;
        insert({&row, first, first});
        if (first < row.items.size()) mend_from(row, first);
      }
    }
  }

 private:
  /// Whether a move that leaves this much to mend is progress, and not far from the best.
  [[nodiscard]] bool helps(float rest, float price) const {
    return rest < line_.cost() && rest + price <= line_.cost() + widening::slack;
  }

  [[nodiscard]] bool splits_token(std::size_t at) const {
    return at > 0 && at < text_.size() && continues_token(text_[at - 1], text_[at]);
  }

  /// The few best texts for the site. `price` is given each with its start, and returns 0 to pass.
  template <class Price>
  std::vector<Take> takes(const Site& site, Price price) const {
    const std::span rest = line_.rest(*site.row, site.end);
    std::vector<Take> best;
    for (std::size_t end = starts_.front(); end < rest.size(); ++end) {
      if (!helps(rest[end], widening::optional_mark)) continue;
      // Where a run before it could end anywhere, the nearest starts tell the most.
      const auto nearest = std::ranges::upper_bound(starts_, end);
      for (auto start = nearest;
           start != starts_.begin() && nearest - start < widening::most_starts;) {
        --start;
        const std::u32string_view text = text_.substr(*start, end - *start);
        const float cost = price(text, *start);
        if (cost > 0 && helps(rest[end], cost)) best.push_back({text, rest[end], rest[end] + cost});
      }
    }
    std::ranges::stable_sort(best, {}, &Take::estimate);
    if (best.size() > widening::most_takes) best.resize(widening::most_takes);
    return best;
  }

  [[nodiscard]] float price_of_cuts(std::u32string_view text, std::size_t start) const {
    return (splits_token(start) ? widening::odd_cut : 0) +
           (splits_token(start + text.size()) ? widening::odd_cut : 0);
  }

  [[nodiscard]] float price_of_text(std::u32string_view text, std::size_t start) const {
    float price = widening::insertion + price_of_cuts(text, start);
    for (std::size_t i = 1; i < text.size() && price < 2 * widening::insertion; ++i)
      price += continues_token(text[i - 1], text[i]) ? 0 : widening::each_optional_item;
    return text.empty() ? 0 : price;
  }

  [[nodiscard]] std::size_t start_of(const Take& take) const {
    return static_cast<std::size_t>(take.text.data() - text_.data());
  }

  void mend_from(const Row& row, std::size_t first) {
    const Site one{&row, first, first + 1};
    const Item& item = row.items[first];
    if (!item.takes_text()) return drop_assertion(one);
    if (item.shape == Shape::characters) mend_run(one);
    if (item.shape == Shape::group) mend_turns(one);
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
  [[nodiscard]] int cut_at(const Row& row, std::size_t gap) const {
    if (gap == 0 || gap == row.items.size()) return 0;
    const Item& a = row.items[gap - 1];
    const Item& b = row.items[gap];
    if (!a.takes_text() || !b.takes_text() || is_separator(a) || is_separator(b)) return 0;
    if (a.shape == Shape::group || b.shape == Shape::group) return 0;
    if (is_digits(a) && is_digits(b)) return 2;
    return a.is_character() && b.is_character() && is_letters(a) && is_letters(b) ? 2 : 1;
  }

  void mend_run(const Site& site) {
    const Item& item = site.items()[0];
    const auto price = [&](std::u32string_view text, std::size_t) {
      return Alignment::fault_of_run(item, text);
    };
    for (const Take& take : takes(site, price)) {
      const bool has_members = std::ranges::all_of(
          take.text, [&](char32_t c) { return item.atom->members.contains(c); });
      const bool fits = take.text.size() >= item.counts.min && take.text.size() <= item.counts.max;
      moves_.rest = take.rest + (has_members || fits ? 0 : widening::usual_count);
      if (!has_members) {
        widen_class(moves_, site, take.text);
      } else if (!take.text.empty()) {
        recount(site, static_cast<std::uint32_t>(take.text.size()));
      }
    }
  }

  void mend_turns(const Site& site) {
    const Item& item = site.items()[0];
    const std::span rest = line_.rest(*site.row, site.end);
    std::vector<std::size_t> ends = starts_;
    const std::uint32_t last = item.counts.max == Regex::unbounded
                                   ? item.counts.min
                                   : add_counts(item.counts.max, widening::most_extra_turns);
    for (std::uint32_t turns = 1; turns <= last && turns <= text_.size(); ++turns) {
      ends = line_.ends(item, ends);
      if (ends.empty()) break;
      if (turns >= item.counts.min && turns <= item.counts.max) continue;
      moves_.rest = rest[std::ranges::min(ends, {}, [&](std::size_t end) { return rest[end]; })];
      if (helps(moves_.rest, widening::usual_count)) recount(site, turns);
    }
  }

  /// A count that is a little out is stretched, and one that is far out is opened.
  void recount(const Site& site, std::uint32_t count) {
    using namespace widening;
    const Item& item = site.items()[0];
    const auto [least, most] = item.counts;
    const bool is_part_of_number =
        is_digits(item) && (cut_at(*site.row, site.first) == 2 || cut_at(*site.row, site.end) == 2);
    const bool is_in_range = is_digits(item) && !item.atom->members.includes(chars::digit());
    const bool is_doubled_character =
        item.is_character() && !item.is_counted() && item.atom->character != ' ';
    const float extra = (is_doubled_character || is_in_range ? 2 * odd_cut : 0) +
                        (is_part_of_number ? odd_cut / 2 : 0) +
                        (item.shape == Shape::group && most == 1 ? odd_cut : 0);
    const auto offer = [&](Bounds counts, float price) {
      moves_.add_with_twins(site, item.span, spell_.counted(item, counts), price + extra);
    };
    const std::string atom = moves_.outline.text_of(item.atom->span);
    const bool is_hex = item.atom->members.intersects(chars::letter()) &&
                        !item.atom->members.intersects(CharSet::of(U"gG"));
    if (least == most && item.shape == Shape::characters && count > 1) {
      // Years and colours come at half their length, and hashes at another.
      if (2 * count == least && least <= longest_halved) {
        moves_.add(item.span,
                   spell_.group(atom + spell_.count({count, count})) + spell_.count({1, 2}),
                   usual_count + (is_hex ? -odd_cut : odd_cut / 3));
      } else if (is_hex && (count > least + 1 || count + 1 < least)) {
        moves_.add_branch(site, atom + spell_.count({count, count}), 0);
      }
    }
    if (count < least) {
      const bool is_far = 2 * count <= least && least > 4;
      offer({count, most}, is_far && count > 1 ? other_count : usual_count);
      if (count > 1) offer({1, most}, is_far ? usual_count : other_count);
      return;
    }
    const bool varies = std::ranges::any_of(moves_.excesses, [&](const auto& excess) {
      return excess.first != count && excess.second == item.span.start;
    });
    moves_.excesses.emplace_back(count, item.span.start);
    const bool is_far =
        count > most + (least == most && most > 1 ? 2 : 1) || (most == 1 && !is_digits(item));
    // Lines that pass a limit by various amounts show that there is none. Nobody writes `{2,}` for
    // decimals.
    const bool is_fraction = site.first > 0 &&
                             site.row->items[site.first - 1].atom->character == '.' &&
                             is_digits(item) && least == 2;
    if (is_fraction && (varies || is_far))
      offer({1, Regex::unbounded}, usual_count - (odd_cut / 2));
    if (varies) offer({least, Regex::unbounded}, usual_count - (odd_cut / 3));
    offer({least, count}, is_far ? other_count : usual_count);
    offer({least, Regex::unbounded}, is_far                      ? usual_count
                                     : least == most && most > 1 ? rare_count
                                                                 : other_count);
  }

  /// Whether the mark is all that tells two numbers apart, or is part of a sign such as `://`.
  [[nodiscard]] static bool holds_fields_apart(const Site& mark) {
    if (mark.first == 0 || mark.end == mark.row->items.size()) return false;
    const Item& a = mark.row->items[mark.first - 1];
    const Item& b = mark.row->items[mark.end];
    const auto varies = [](const Item& item) { return item.counts.min != item.counts.max; };
    const auto is_sign = [](const Item& item) {
      return item.is_character() && is_separator(item) && !item.is_counted() &&
             item.atom->character != ' ';
    };
    return (is_digits(a) && is_digits(b) && varies(a) && varies(b)) ||
           (is_sign(mark.items()[0]) && (is_sign(a) || is_sign(b)));
  }

  void skip(const Site& site) {
    using namespace widening;
    const std::span items = site.items();
    const std::span rest = line_.rest(*site.row, site.end);
    if (std::ranges::all_of(items, [](const Item& item) { return item.counts.min == 0; })) return;
    moves_.rest =
        rest[std::ranges::min(starts_, {}, [&](std::size_t start) { return rest[start]; })];
    if (!helps(moves_.rest, optional_mark)) return;
    const Item& item = items[0];
    const bool is_leading_zero =
        item.is_character() && item.atom->character == '0' && cut_at(*site.row, site.first) == 0;
    // In a search, an optional part at either end is as good as gone.
    const bool is_loose_end = site.row->siblings == moves_.outline.branches &&
                              ((line_.fit() == Fit::anywhere && site.first == 0) ||
                               (line_.fit() != Fit::whole && site.end == site.row->items.size()));
    const float cuts =
        (is_loose_end ? loose_end : 0) +
        (odd_cut * static_cast<float>(cut_at(*site.row, site.first) + cut_at(*site.row, site.end)) /
         2);
    if (items.size() == 1 && item.counts.min == 1) {
      const float price = is_leading_zero ? optional_mark
                          : is_separator(item)
                              ? optional_mark + (holds_fields_apart(site) ? odd_cut : 0)
                              : optional_part + cuts + (item.counts.max > 1 ? odd_cut : 0);
      return moves_.add_with_twins(site, item.span, spell_.counted(item, {0, item.counts.max}),
                                   price);
    }
    // A field goes with the separator on one side of it. Without either it leaves a gap, and with
    // both it joins its neighbours.
    const bool is_inside = site.first > 0 && site.end < site.row->items.size() &&
                           site.row->items[site.first - 1].takes_text() &&
                           site.row->items[site.end].takes_text();
    const bool is_lopsided = is_separator(item) != is_separator(items.back());
    const float price = optional_part + cuts + (is_inside && !is_lopsided ? odd_cut / 2 : 0) +
                        (each_optional_item * static_cast<float>(items.size()));
    moves_.add(site.span(), spell_.group(moves_.text_of(site)) + spell_.count({0, 1}), price);
  }

  /// Whether the item's first part, or its last, takes any word.
  [[nodiscard]] bool takes_words(const Item& item, bool at_start) const {
    if (item.shape != Shape::group)
      return item.shape == Shape::characters && item.counts.max > 2 && !item.is_character() &&
             item.atom->members.intersects(chars::letter());
    return std::ranges::any_of(item.branches, [&](std::size_t branch) {
      const std::vector<Item>& items = moves_.outline.rows[branch].items;
      return !items.empty() && takes_words(at_start ? items.front() : items.back(), at_start);
    });
  }

  [[nodiscard]] bool borders_words(const Site& site) const {
    const std::vector<Item>& items = site.row->items;
    return (site.first > 0 && takes_words(items[site.first - 1], false)) ||
           (site.end < items.size() && takes_words(items[site.end], true));
  }

  void insert(const Site& gap) {
    const std::vector<Item>& items = gap.row->items;
    const bool is_outside_anchors =
        (gap.first < items.size() && !items[gap.first].takes_text() &&
         std::ranges::none_of(std::span(items).first(gap.first), &Item::takes_text)) ||
        (gap.first == items.size() && !items.empty() && items.back().shape == Shape::anchor);
    if (is_outside_anchors) return;
    // At the edge of a group it would be captured, or be only for one branch.
    const bool is_at_edge = (gap.first == 0 || gap.first == items.size()) &&
                            gap.row->siblings != moves_.outline.branches;
    const float place = widening::odd_cut *
                        (is_at_edge ? 0.3F : static_cast<float>(cut_at(*gap.row, gap.first)) / 4);
    const auto price = [&](std::u32string_view text, std::size_t start) {
      return price_of_text(text, start);
    };
    for (const Take& take : takes(gap, price)) {
      moves_.rest = take.rest;
      // More of what its neighbour takes is a matter of that one's count.
      const bool is_more = std::ranges::any_of(
          std::span(items)
              .subspan(gap.first - std::min<std::size_t>(gap.first, 1))
              .first(std::min<std::size_t>(items.size(),
                                           gap.first > 0 && gap.first < items.size() ? 2 : 1)),
          [&](const Item& item) {
            return item.shape == Shape::characters && !item.is_character() &&
                   item.atom->members.includes(CharSet::of(take.text));
          });
      const float base = widening::insertion + place + price_of_cuts(take.text, start_of(take)) +
                         (is_more ? 2 * widening::odd_cut : 0);
      for (const Generalised& way : generalise(moves_, take.text)) {
        moves_.add(gap.span(), way.optional,
                   base + way.price +
                       (way.has_word && borders_words(gap) ? widening::accidental_word : 0));
      }
      if (gap.first > 0) continue_list(gap, take);
    }
  }

  /// Text such as `,b,c` after `a` is more of the same.
  void continue_list(const Site& gap, const Take& take) {
    const auto is_mark = [](char32_t c) {
      return kind_of(c) == CharacterKind::mark || kind_of(c) == CharacterKind::space;
    };
    const std::u32string_view separator(take.text.begin(),
                                        std::ranges::find_if_not(take.text, is_mark));
    if (separator.empty() || separator.size() == take.text.size()) return;
    const std::size_t end = start_of(take) + take.text.size();
    for (std::size_t first = gap.first;
         first-- > 0 && gap.first - first <= widening::longest_site;) {
      const Site member{gap.row, first, gap.first};
      if (member.captures() || !member.items()[0].takes_text()) return;
      if (cut_at(*gap.row, first) > 0 || is_separator(member.items()[0])) continue;
      std::size_t at = start_of(take);
      std::size_t turns = 0;
      for (; at < end && text_.substr(at).starts_with(separator); ++turns) {
        std::vector<std::size_t> ends = line_.ends(member, at + separator.size());
        std::erase_if(ends, [&](std::size_t each) { return each > end; });
        if (ends.empty()) break;
        at = ends.back();
      }
      if (at != end) continue;
      const std::string more = spell_.group(spell_.literal(separator) + moves_.text_of(member));
      const bool is_list = turns > 1 || separator[0] == ',' || separator[0] == ';' ||
                           is_letters(member.items().back());
      moves_.add(gap.span(), more + "*", widening::list + (is_list ? 0 : widening::odd_cut));
      if (turns == 1)
        moves_.add(gap.span(), more + spell_.count({0, 1}),
                   widening::list + (is_list ? widening::odd_cut : 0));
      return;
    }
  }

  [[nodiscard]] bool is_word_list(std::span<const std::size_t> branches) const {
    return branches.size() > 1 && std::ranges::all_of(branches, [&](std::size_t row) {
             return std::ranges::all_of(moves_.outline.rows[row].items, &Item::is_character);
           });
  }

  void branch(const Site& site) {
    const std::span items = site.items();
    const bool is_words =
        std::ranges::all_of(
            items, [](const Item& item) { return item.is_character() && item.counts.max == 1; }) &&
        (items.size() == 1 || std::ranges::none_of(items, is_separator));
    const bool is_list = (items.size() == 1 && is_word_list(items[0].branches)) ||
                         (site.is_whole_row() && is_word_list(site.row->siblings));
    const bool is_one_class = items.size() == 1 && items[0].shape == Shape::characters;
    const auto price = [&](std::u32string_view text, std::size_t start) {
      return text.empty()
                 ? 0
                 : widening::branch + std::min(price_of_cuts(text, start), widening::odd_cut);
    };
    for (const Take& take : takes(site, price)) {
      moves_.rest = take.rest;
      widen_case(moves_, site, take.text);
      const bool is_range = widen_range(moves_, site, take.text);
      const float cuts = price_of_cuts(take.text, start_of(take));
      const Item& first =
          items[0].shape == Shape::group && !moves_.outline.rows[items[0].branches[0]].items.empty()
              ? moves_.outline.rows[items[0].branches[0]].items[0]
              : items[0];
      const bool is_like_others =
          is_list && (!is_letters(first) || continues_token(first.atom->character, take.text[0]));
      if (is_like_others)
        moves_.add_branch(
            site, spell_.literal(take.text),
            widening::word_in_list + cuts + (is_range ? widening::odd_cut : 0) +
                (widening::each_optional_item * static_cast<float>(take.text.size())));
      if (items.size() == 1 && items[0].branches.size() > 1) copy_branch(site, take);
      // A branch for a whole new shape says that the rest of the regex was of no use for the line.
      const float size =
          widening::each_optional_item * static_cast<float>(is_words ? 0 : items.size());
      const float base = widening::branch + cuts + size + (is_range ? 2 * widening::odd_cut : 0) +
                         (is_one_class ? widening::odd_cut / 2 : 0) -
                         (is_words && !site.is_whole_row() ? widening::odd_cut : 0);
      for (const Generalised& way : generalise(moves_, take.text)) {
        if (!is_like_others || way.text != spell_.literal(take.text))
          moves_.add_branch(site, way.text,
                            base + way.price +
                                (is_list && !is_like_others ? 2 * widening::odd_cut : 0) +
                                (is_words || is_list ? widening::odd_cut / 2 : 0) +
                                (is_list && is_words ? widening::odd_cut : 0));
      }
    }
  }

  /// Another group may have the very branch that this one lacks.
  void copy_branch(const Site& group, const Take& take) {
    for (const Row& row : moves_.outline.rows) {
      const Site other{&row, 0, row.items.size()};
      if (row.siblings.size() < 2 || row.items.size() < 2 || other.captures() ||
          row.is_in_lookahead || std::ranges::all_of(row.items, is_digits))
        continue;
      if (std::ranges::binary_search(line_.ends(other, start_of(take)),
                                     start_of(take) + take.text.size()))
        return moves_.add_branch(group, moves_.text_of(other), widening::word_in_list);
    }
  }

  void drop_assertion(const Site& site) {
    const Item& item = site.items()[0];
    if (item.captures || item.atom->kind == source::Kind::mode) return;
    const std::span rest = line_.rest(*site.row, site.end);
    moves_.rest =
        rest[std::ranges::min(starts_, {}, [&](std::size_t start) { return rest[start]; })];
    // Without its anchor, a regex would match nearly anything.
    const bool is_anchor =
        item.shape == Shape::anchor && item.atom->anchor < source::Anchor::boundary;
    if (moves_.rest < line_.cost() || item.shape == Shape::silent)
      moves_.add_with_twins(site, item.span, "", widening::dropped_assertion * (is_anchor ? 2 : 1));
  }

  /// One of several things that a negative lookahead forbids.
  void drop_forbidden(const Row& row) {
    if (row.siblings.size() < 2 || line_.starts(row, row.items.size()).empty()) return;
    moves_.rest = 0;
    moves_.drop_branch(row, widening::word_in_list);
  }

  /// In `a\.com|org`, the branches were meant to start after the dot.
  void regroup(const Row& row) {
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
    moves_.add(span, spell_.group(moves_.outline.text_of(span)),
               widening::regrouping +
                   (row.siblings == moves_.outline.branches ? 0 : 2 * widening::odd_cut));
  }

  Moves& moves_;
  const Spelling& spell_;
  Alignment& line_;
  std::u32string_view text_;
  /// Where the line can be, with no fault, at the gap that is being looked at.
  std::vector<std::size_t> starts_;
};

}  // namespace

void add_widenings(Moves& moves, Alignment& line) {
  moves.narrows = false;
  Widener(moves, line).run();
}

}  // namespace inferex::repair
