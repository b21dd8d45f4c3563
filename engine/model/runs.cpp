#include "engine/model/runs.h"

#include <bit>
#include <cmath>
#include <limits>

#include "engine/model/classes.h"
#include "engine/model/counts.h"
#include "engine/model/structure.h"

namespace inferex::full {
namespace {

/// Prices a run in three independent parts: the field, its class and its count.
class RunPricer {
 public:
  explicit RunPricer(const Offers& offers)
      : offers_(offers),
        column_(offers.column),
        broad_(column_.broad()),
        digits_(any_of(column_.atoms, atom::digit) ? column_.digits() : Digits::varied),
        width_(width_bucket(column_.longest)),
        one_length_(column_.shortest == column_.longest),
        log_size_(log_size(column_.atoms)),
        log_chars_(std::log1p(offers.weighed(column_.char_count()))) {}

  [[nodiscard]] Price field() const {
    const bool constant = column_.constant();
    Price price = offers_.base_price();
    offers_.add_open_chars(price);
    if (const float wasted = mixing(); wasted > 0) {
      price.add({Table::mixing, column_.content}, std::log1p(wasted));
    }
    add_lost_structure(price, offers_, lump());
    price.add({Table::field})
        .add({Table::field_by_shapes, column_.content, column_.shapes, constant})
        .add({Table::field_by_sequel, broad_, column_.sequel, offers_.frontier.alignment})
        .add({Table::field_by_evidence, column_.content, column_.evidence})
        .add({Table::field_by_width, broad_, width_, constant})
        .add({Table::field_by_before, broad_, column_.before, constant})
        .add({Table::field_by_after, broad_, column_.after, constant})
        .add({Table::field_by_neighbours, column_.before, column_.after, broad_ == Broad::text})
        .add({Table::field_by_alignment, column_.content, offers_.frontier.alignment,
              offers_.ends_search()});
    return price;
  }

  [[nodiscard]] Price of_class(const ClassOption& option) const {
    Price price = offers_.frontier.workspace.new_price();
    const ClassKind kind = option.kind;
    // Members that were never seen cost ever less as the evidence grows: they may yet turn up.
    if (const float wider = log_size(option.run.atoms) - log_size_; wider > 0) {
      price.add({Table::widening, broad_, option.negated()}, wider * log_chars_);
    }
    if (!option.run.is_listed() && any_of(option.run.atoms, column_.next_atoms)) {
      price.add({Table::class_overlap, broad_});
    }
    if (offers_.frontier.among_hex) price.add({Table::class_among_hex, kind, broad_});
    return price.add({Table::class_kind, kind})
        .add({Table::class_by_content, kind, column_.content})
        .add({Table::class_by_evidence, kind, column_.evidence})
        .add({Table::class_by_shapes, kind, column_.shapes})
        .add({Table::class_by_before, kind, column_.before})
        .add({Table::class_by_after, kind, column_.after})
        .add({Table::class_by_width, kind, width_})
        .add({Table::class_by_extras, kind, std::popcount(column_.atoms & ~atom::alnum)});
  }

  [[nodiscard]] Price of_count(CountKind kind) const {
    Price price = offers_.frontier.workspace.new_price();
    price.add({Table::count_kind, kind, column_.optional(), one_length_})
        .add({Table::count_by_content, kind, column_.content, one_length_})
        .add({Table::count_by_shortest, kind, column_.shortest - 1, one_length_})
        .add({Table::count_by_before, kind, broad_, column_.before})
        .add({Table::count_by_after, kind, broad_, column_.after});
    if (!one_length_) {
      price.add({Table::count_by_spread, kind, column_.longest - column_.shortest - 1,
                 column_.longest - 2});
      return price;
    }
    price.add({Table::count_by_width, kind, broad_, width_})
        .add({Table::count_by_evidence, kind, broad_, column_.evidence});
    if (broad_ == Broad::digits) price.add({Table::count_by_digits, kind, digits_, width_});
    return price;
  }

  void add_pairing(Price& price, const Count& count, ClassKind kind) const {
    price.add({Table::count_by_class, count.kind, kind, one_length_});
    if (!offers_.frontier.workspace.is_fine()) return;
    const std::uint32_t most = count.max == Regex::unbounded ? 0 : count.max;
    price.add({Table::count_bounds, count.min, most, kind == ClassKind::same_char});
  }

 private:
  [[nodiscard]] Lump lump() const {
    if (broad_ == Broad::digits) return Lump::number;
    if (within(column_.atoms, atom::letter)) return Lump::word;
    if (broad_ == Broad::alnum) return Lump::alnum;
    return any_of(column_.atoms, atom::blank) ? Lump::prose : Lump::text;
  }

  /// The nats that one class for all the values wastes, against a class for each token.
  [[nodiscard]] float mixing() const {
    constexpr float log_digits = 2.31F;
    constexpr float log_letters = 3.26F;
    return offers_.weighed(column_.char_count()) * log_size_ -
           offers_.weighed(column_.digit_count) * log_digits -
           offers_.weighed(column_.letter_count) * log_letters;
  }

  const Offers& offers_;
  const Column& column_;
  Broad broad_;
  Digits digits_;
  unsigned width_;
  bool one_length_;
  float log_size_;
  float log_chars_;
};

/// Constants stay literal, unless they hold a number or stand where a value would.
bool may_be_field(const Frontier& frontier, const Column& column) {
  if (!column.constant() || frontier.workspace.scope() == Scope::deliberate ||
      frontier.workspace.out_of_budget()) {
    return true;
  }
  if (column.content == Content::blanks) {
    return column.optional() || frontier.workspace.has_padding();
  }
  if (within(column.atoms, atom::letter) && !column.optional() &&
      (any_of(column.next_atoms, atom::letter) || column.before == Neighbour::letter)) {
    return false;
  }
  if (column.content == Content::symbols) {
    return column.longest > 2 || any_of(column.atoms, atom::emoji);
  }
  if (column.before == Neighbour::quote || frontier.workspace.examples().size() == 1) return true;
  if (any_of(column.atoms, atom::blank)) return false;
  return any_of(column.atoms, atom::digit) || column.before == Neighbour::equals ||
         column.present == 1 || !frontier.workspace.has_long_lines() || column.longest == 1;
}

bool suits(const Count& count, const ClassOption& option, const Offers& offers) {
  if (option.kind == ClassKind::same_char && count.kind == CountKind::exact) {
    return offers.column.longest > 2 && offers.column.content != Content::blanks;
  }
  // Whoever writes `\w` or a wider class does not count characters, unless the text is encoded.
  const bool is_wide = option.kind >= ClassKind::word && option.kind <= ClassKind::dotted;
  if (is_wide && count.max != Regex::unbounded) {
    return offers.column.longest >= 10 && count.kind == CountKind::exact;
  }
  if (count.kind == CountKind::star) {
    return option.negated() ||
           (offers.column.before == Neighbour::letter && any_of(offers.column.atoms, atom::letter));
  }
  return count.kind == CountKind::plus || !option.negated() || offers.frontier.workspace.is_fine();
}

}  // namespace

void offer_runs(const Offers& offers) {
  const Workspace& workspace = offers.frontier.workspace;
  // A number that is joined to the next stands alone; it does not end other text.
  const bool splits_numbers =
      offers.column.boundary == Boundary::joint && offers.column.content == Content::numeric;
  if (!may_be_field(offers.frontier, offers.column) || (splits_numbers && !workspace.is_fine())) {
    return;
  }
  const RunPricer pricer(offers);
  const ClassOptions options(offers.frontier, offers.column);
  const Counts counts(offers.column, workspace.is_fine());

  // Only the options within reach of the best get an edge.
  const auto priced = [&](auto rivals, auto price_of, auto& prices) {
    float best = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < rivals.size(); ++i) {
      best = std::min(best, (prices[i] = price_of(rivals[i])).total());
    }
    return best;
  };
  std::array<Price, ClassOptions::capacity> class_prices;
  std::array<Price, static_cast<std::size_t>(CountKind::count)> count_prices;
  const float best_class = priced(
      options.all(), [&](const ClassOption& option) { return pricer.of_class(option); },
      class_prices);
  const float best_count = priced(
      counts.all(), [&](const Count& count) { return pricer.of_count(count.kind); }, count_prices);

  const Price field = pricer.field();
  for (std::size_t i = 0; i < options.all().size(); ++i) {
    const ClassOption& option = options.all()[i];
    const float class_excess = class_prices[i].total() - best_class;
    if (class_excess > offers.frontier.tolerance) continue;
    for (std::size_t j = 0; j < counts.all().size(); ++j) {
      const Count& count = counts.all()[j];
      // `+` suits every class, and is the looser reading of every count.
      const float excess =
          count.kind == CountKind::plus ? 0 : class_excess + count_prices[j].total() - best_count;
      if (excess > offers.frontier.tolerance || !suits(count, option, offers)) continue;
      Price price = field;
      pricer.add_pairing(price.add_price(class_prices[i]).add_price(count_prices[j]), count,
                         option.kind);
      Run run = option.run;
      run.min = count.min;
      run.max = count.max;
      offers.add(run, run.atoms, price);
    }
  }
}

}  // namespace inferex::full
