#include <bit>
#include <cmath>

#include "engine/model/features/features.h"
#include "engine/regex/properties.h"

namespace inferex::model {
namespace {

using enum Family;

Token token_at(const Value& value, Position start) {
  const Value token = value.first(value.token_end(start)).from(start);
  const Atoms atoms = token.all_atoms();
  if (atoms == atom::digit) return Token::number;
  if (within(atoms, atom::lower)) return Token::lower;
  if (within(atoms, atom::upper)) return Token::upper;
  if (within(atoms, atom::ascii_letter)) return Token::word;
  if (within(atoms, atom::letter)) return Token::foreign;
  if (within(atoms, atom::blank)) return token.size == 1 ? Token::space : Token::padding;
  const bool is_sign = within(atoms, atom::of("+-")) && !any_of(token.before(), atom::alnum) &&
                       any_of(token.after(), atom::digit | atom::of("$."));
  return is_sign ? Token::sign : Token::punctuation;
}

ClassKind negated_kind(Atoms excluded) {
  if (any_of(excluded, atom::alnum)) return ClassKind::complement;
  if (!any_of(excluded, atom::space)) return excluded == 0 ? ClassKind::any : ClassKind::up_to;
  return any_of(excluded, atom::punctuation) ? ClassKind::up_to_or_space : ClassKind::non_space;
}

/// How much a regex says, and how much it leaves open.
struct Spread {
  Atoms marks = atom::none;
  bool has_free_text = false;
  unsigned leaves = 1;

  void add(const Regex& regex) {
    for (const Regex& child : regex.children()) add(child);
    leaves += regex.children().empty() ? 1 : 0;
    for (const char32_t c : regex.text()) marks |= atom_of(c) & ~atom::alnum;
    if (regex.kind() != Regex::Kind::set) return;
    if (regex.members().ranges().back().last == CharSet::last_code_point) {
      has_free_text = true;
      return;
    }
    for (const CharSet::Range& range : regex.members().ranges())
      marks |= (atom_of(range.first) | atom_of(range.last)) & ~atom::alnum;
  }
};

class Labeller {
 public:
  Labeller(const Column& column, const Samples& samples, Terms& terms)
      : column_(column), weight_(samples.weight), terms_(terms) {}

  void operator()(const Text& /*text*/) {
    add_kind(ShapeKind::text);
    std::array<std::array<float, 2>, of_enum<Token>.size> counts{};
    const Value& value = column_.first_present();
    for (Position start = 0, end = 0; start < value.size; start = end) {
      end = value.token_end(start);
      auto& [tokens, characters] = counts[static_cast<std::size_t>(token_at(value, start))];
      ++tokens;
      characters += static_cast<float>(end - start);
    }
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
      terms_.add_amount(std::sqrt(counts[kind][0]), text_tokens, kind)
          .add_amount(counts[kind][1], text_characters, kind);
    }
  }

  void operator()(const Choice& /*choice*/) {
    add_field(ShapeKind::choice);
    const auto listed = static_cast<float>(column_.char_count() * column_.distinct) /
                        static_cast<float>(column_.present);
    terms_.add(choice_size, column_.distinct - 2).add_amount(std::sqrt(listed), choice_characters);
  }

  void operator()(const Run& run) {
    add_field(ShapeKind::run);
    const ClassKind kind = class_kind(run, column_);
    terms_.add(run_class, kind);
    if (run.members == Run::Members::atoms) add_unseen(run);
    if (run.lead != atom::none) terms_.add(lead, lead_of(run));
    const bool is_open = run.max == Regex::unbounded;
    const Low low = run.min == 0                                        ? Low::zero
                    : run.min == 1 && (is_open || column_.shortest > 1) ? Low::one
                    : run.min < column_.shortest                        ? Low::shorter
                                                                        : Low::seen;
    const High high = is_open                     ? High::open
                      : run.min == run.max        ? High::exact
                      : run.max > column_.longest ? High::longer
                                                  : High::seen;
    terms_.add(count, low, high).add(bounds, run.min, is_open ? 0 : run.max);
    if (!is_open) terms_.add(class_bounded, kind);
  }

  void operator()(const Known& known) {
    add_field(ShapeKind::known);
    const formats::Format& format = *known.format;
    const float gain = gain_of(known, column_);
    const unsigned gain_step = bucket(gain, {-12.F, -6.F, -3.F, -1.F, .3F, 2.F, 4.F, 8.F, 14.F});
    const auto values = static_cast<float>(column_.distinct);
    const float per_character = known.surprise * static_cast<float>(column_.present) /
                                static_cast<float>(column_.char_count());
    terms_.add(format_frequency, format.frequency(), format.use() == formats::Use::alone)
        .add(format_gain, gain_step)
        .add(format_gain_by_frequency, gain_step, format.frequency())
        .add(format_evidence, bucket(gain * values, {-10.F, 1.F, 4.F, 9.F, 18.F, 36.F}))
        .add(format_surprise, bucket(per_character, {.8F, 1.4F, 1.9F, 2.4F, 3.F, 3.8F}))
        .add(format_lag, bucket(known.lag, {.01F, 1.F, 2.5F, 5.F, 10.F}))
        .add_amount(std::log1p(known.lag * values), format_lag_nats)
        .add(format_variant, known.variant);
    if (known.regex) add_spelling(*known.regex);
  }

  void operator()(const Group& group) {
    if (group.branches.size() == 1) {
      add_kind(ShapeKind::group);
      terms_.add(group_size, std::max<std::size_t>(group.branches[0].size(), 1) - 1);
      return;
    }
    add_kind(ShapeKind::alternation);
    terms_.add(branches, group.branches.size() - 2, group.lone)
        .add(branch_contrast, bucket(group.contrast, {.3F, .4F, .5F, .6F, .75F}))
        .add(branch_likeness, bucket(group.likeness, {.05F, .15F, .25F, .35F}))
        .add(untidy_branches, group.untidy);
  }

  void operator()(const List& list) {
    add_kind(ShapeKind::list);
    const std::size_t solid = list.separator.find_first_not_of(U' ');
    const Atoms separator =
        solid < list.separator.size() ? atom_of(list.separator[solid]) : atom::space;
    if (within(separator, atom::punctuation | atom::blank)) {
      terms_.add(list_separator, mark_of(separator), list.separator.size() > 1);
    }
    terms_
        .add(list_count, list.max == Regex::unbounded ? std::min(list.min, 1U) : 2,
             list.separator_leads)
        .add(list_varies, list.most - list.fewest)
        .add(list_size, std::max<std::size_t>(list.item.size(), 1) - 1)
        .add(list_layout, list.layout)
        .add(list_content, list.content)
        .add(list_items, list.fewest - 1, list.most - 1);
  }

  void operator()(const Rule& narrowing) {
    const RuleKind kind = narrowing.kind;
    terms_.add(shape, ShapeKind::rule)
        .add(rule, kind)
        .add_amount(std::log1p(static_cast<float>(narrowing.size)), rule_size, kind)
        .add_amount(narrowing.rejected > 1 ? 1 : 0, rule_rejects_more, kind)
        .add_amount(narrowing.is_usual ? 1 : 0, rule_usual_word);
    if (kind >= RuleKind::no_word && kind <= RuleKind::no_end)
      terms_.add(rule_rivals, narrowing.rivals);
    unsigned side = kind == RuleKind::range || kind == RuleKind::decimal_range ? 0
                    : kind == RuleKind::span                                   ? 4
                                                                               : 2;
    for (const Bound& bound : {narrowing.low, narrowing.high}) {
      if (bound.roundness != Roundness::kept) {
        terms_.add(rule_roundness, bound.roundness, side).add(rule_touch, bound.touch, side);
      }
      ++side;
    }
  }

 private:
  void add_kind(ShapeKind kind) {
    terms_.add(factor).add(shape, kind);
    if (column_.optional()) terms_.add(optional, kind);
  }

  /// A field pays for each character that it leaves open.
  void add_field(ShapeKind kind) {
    add_kind(kind);
    unsigned index = 0;
    for (const std::uint32_t open :
         {column_.digit_count, column_.letter_count, column_.blank_count, column_.other_count}) {
      terms_.add_amount(weight_ * static_cast<float>(open), open_characters, index++);
    }
  }

  /// The size principle: members that no value shows cost more, the more values there are.
  void add_unseen(const Run& run) {
    if (any_of(run.atoms, column_.next_atoms)) terms_.add(overlaps_next);
    const Atoms never_seen = run.atoms & ~column_.atoms;
    if (never_seen == atom::none) return;
    const float evidence = std::log(1 + weight_ * static_cast<float>(column_.char_count()));
    const float wider = std::max(0.F, log_size(run.atoms) - log_size(column_.atoms));
    terms_.add_amount(wider * evidence / 2, widening, run.negated());
    if (run.negated()) return;
    unsigned index = 0;
    for (const Atoms kind :
         {atom::digit, atom::lower, atom::upper, atom::of("_"), atom::of("-"), atom::of(".")}) {
      if (within(kind, never_seen)) terms_.add(unseen, index);
      ++index;
    }
  }

  /// What a format's regex allows that the values give no sign of.
  void add_spelling(const Regex& regex) {
    Spread spread;
    spread.add(regex);
    const int unseen_marks = std::popcount(spread.marks & ~column_.atoms);
    terms_.add_amount(std::sqrt(static_cast<float>(unseen_marks)), format_unseen_marks)
        .add_amount(spread.has_free_text ? 1 : 0, format_free_text)
        .add_amount(forgets_the_start(regex, column_) ? 1 : 0, format_drops_start)
        .add_amount(std::log(static_cast<float>(spread.leaves)) - 1, format_size);
  }

  static Lead lead_of(const Run& run) {
    if (!within(run.lead, run.atoms)) return Lead::capital;
    if (within(run.atoms & atom::letter, run.lead)) return Lead::letter;
    return within(run.lead, atom::upper) ? Lead::upper : Lead::lower;
  }

  const Column& column_;
  float weight_;
  Terms& terms_;
};

}  // namespace

ClassKind class_kind(const Run& run, const Column& column) {
  if (run.members == Run::Members::cell) return ClassKind::up_to;
  if (run.members == Run::Members::span) return ClassKind::span;
  if (run.members == Run::Members::seen) {
    const char32_t model = column.first_present().chars[0];
    const auto repeats_it = [&](const Value& value) {
      return value.text().find_first_not_of(model) == std::u32string_view::npos;
    };
    return all_of(column.values, repeats_it) ? ClassKind::same_char : ClassKind::seen;
  }
  if (run.negated()) return negated_kind(atom::all & ~run.atoms & ~atom::newline);
  if (any_of(run.atoms, atom::other_letter)) return ClassKind::any_letter;
  if (any_of(run.atoms, atom::foreign)) return ClassKind::script;
  if (within(atom::word, run.atoms)) return ClassKind::word;
  const Atoms letters = run.atoms & atom::ascii_letter;
  const bool has_digits = any_of(run.atoms, atom::digit);
  if (letters == atom::none) return has_digits ? ClassKind::digit : ClassKind::symbols;
  if (within(letters, atom::lower_hex | atom::upper_hex)) return ClassKind::hex;
  if (within(letters, atom::lower)) return has_digits ? ClassKind::lower_digit : ClassKind::lower;
  if (within(letters, atom::upper)) return has_digits ? ClassKind::upper_digit : ClassKind::upper;
  return has_digits ? ClassKind::alnum : ClassKind::letter;
}

bool forgets_the_start(const Regex& regex, const Column& column) {
  const auto first_token = [](const Value& value) {
    return value.first(value.token_end(0)).text();
  };
  const std::u32string_view token = first_token(column.values[0]);
  return column.first_atoms != atom::digit && !column.constant() &&
         all_of(column.values, [&](const Value& value) { return first_token(value) == token; }) &&
         !factors_of(regex).front().text().starts_with(token[0]);
}

float gain_of(const Known& known, const Column& column) {
  const float by_kind = static_cast<float>(column.digit_count) * log_size(atom::digit) +
                        static_cast<float>(column.letter_count) * log_size(atom::lower);
  return by_kind / static_cast<float>(column.present) - known.surprise;
}

void add_labels(const Shape& shape, const Column& column, const Samples& samples, Terms& terms) {
  std::visit(Labeller(column, samples, terms), shape);
}

}  // namespace inferex::model
