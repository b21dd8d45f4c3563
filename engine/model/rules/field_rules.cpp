// Rules that narrow one field. They reach into groups, lists and formats, down to a class or a
// number.
#include <algorithm>

#include "engine/model/grammar/grammar.h"
#include "engine/model/grammar/recognise.h"
#include "engine/model/rules/rules.h"
#include "engine/regex/offsets.h"

namespace inferex::model {
namespace {

using enum RuleKind;
using Kind = Regex::Kind;

/// The most characters that a rule takes out of a class, or treats as separators.
constexpr std::size_t most_named = 6;

const CharSet& alphanumerics() {
  static const CharSet members = chars::letter() | chars::digit();
  return members;
}

template <typename Piece>
CharSet characters_of(const Column& column, Piece piece) {
  CharSet members;
  for (const Value& value : column.values) members = members | CharSet::of(piece(value.text()));
  return members;
}

/// Rules on what a run may start and end with, and on its separators.
void offer_arrangements(const ClassRun& run, const Column& column, Narrowings& narrowings) {
  const auto led_by = [&](const CharSet& lead) {
    return ClassRun{run.lead & lead, run.members, run.min, run.max}.regex();
  };
  if (run.members == chars::digit()) {
    const Regex nonzero = led_by(CharSet::range('1', '9'));
    narrowings.offer(nonzero, {no_leading_zero});
    if (run.min == 1)
      narrowings.offer(Regex::either({Regex::literal(U"0"), nonzero}), {no_leading_zero_but_zero});
  }
  if (run.max == 1) return;
  for (const CharSet& lead : {chars::letter() | CharSet::of('_'), chars::letter(), chars::lower(),
                              chars::upper(), alphanumerics()}) {
    narrowings.offer(led_by(lead), {.kind = first_letter,
                                    .size = lead.contains('a') && lead.contains('A') ? 0U : 1U});
  }
  const CharSet firsts =
      characters_of(column, [](std::u32string_view text) { return text.substr(0, 1); });
  const auto repeats = static_cast<unsigned>(column.present - firsts.size());
  if (repeats >= firsts.size())
    narrowings.offer(led_by(firsts), {.kind = first_as_seen, .size = repeats});
  if (run.lead == run.members) {
    narrowings.offer(
        Regex::repeat(Regex::repeat(Regex::set(run.members), 2, 2), 1, Regex::unbounded),
        {even_length});
  }

  const CharSet marks = run.members - alphanumerics();
  const CharSet solid = run.members - marks;
  if (marks.empty() || solid.empty() || marks.size() > most_named || run.max != Regex::unbounded)
    return;
  const Regex word = Regex::repeat(Regex::set(solid), 1, Regex::unbounded);
  const Regex first_word = ClassRun{run.lead & solid, solid, 1, Regex::unbounded}.regex();
  const Regex next = Regex::concat({Regex::set(marks), word});
  narrowings.offer(Regex::concat({first_word, Regex::repeat(next, 0, Regex::unbounded)}),
                   {single_separators});
  const Regex rest = Regex::concat(
      {Regex::repeat(Regex::set(run.members), 0, Regex::unbounded), Regex::set(solid)});
  narrowings.offer(Regex::concat({Regex::set(run.lead & solid), Regex::optional(rest)}),
                   {last_not_a_mark});
}

/// Rules that take characters out of a run's class.
void offer_classes(const ClassRun& run, const Column& column, const Texts& unwanted,
                   Narrowings& narrowings) {
  const auto without = [&](const CharSet& banned, const Rule& rule) {
    narrowings.offer(ClassRun{run.lead - banned, run.members - banned, run.min, run.max}.regex(),
                     rule);
  };
  const CharSet seen = characters_of(column, [](std::u32string_view text) { return text; });
  CharSet strange;
  for (const std::u32string_view text : unwanted) strange = strange | (CharSet::of(text) - seen);
  for (const CharSet* kind :
       {&chars::digit(), &chars::lower(), &chars::upper(), &chars::letter(), &chars::space()}) {
    if (!seen.intersects(*kind)) without(*kind, {without_kind});
  }
  without(~CharSet::range(' ', '~'), {ascii_only});
  for (const CharSet& banned :
       {strange - alphanumerics(), strange & alphanumerics(), CharSet::of(unwanted[0]) - seen}) {
    const auto size = static_cast<unsigned>(banned.size());
    // A code may leave out a letter. A word lacks one by chance.
    const bool are_words = !any_of(column.in_every_value, atom::digit);
    if (size > most_named || (are_words && banned.intersects(chars::lower()))) continue;
    without(banned,
            {.kind = banned.intersects(alphanumerics()) ? without_characters : without_marks,
             .size = size});
  }
  for (const CharSet* kind : {&chars::digit(), &chars::lower(), &chars::upper()}) {
    const CharSet used = seen & *kind;
    if (used.empty() || !strange.intersects(*kind)) continue;
    // Counted from the kind's first character, so that `F` and `7` look as ordinary as they are.
    const char32_t origin = kind->ranges()[0].first;
    std::vector<std::uint64_t> beyond;
    const Range inside{used.ranges().front().first - origin, used.ranges().back().last - origin};
    for (char32_t c = origin; kind->contains(c); ++c) {
      if (strange.contains(c) && (c - origin < inside.low || c - origin > inside.high))
        beyond.push_back(c - origin);
    }
    if (beyond.empty()) continue;
    for (const auto& [low, high, rule] :
         ranges_between(inside, {0, kind->size() - 1}, beyond, span)) {
      without(*kind - CharSet::range(origin + low, origin + high), rule);
    }
  }
}

/// `(?:\d+\.){3}` written out, so that a rule can narrow one turn.
std::optional<Regex> unrolled(const Regex& regex) {
  constexpr std::uint32_t most_turns = 5;
  if (regex.kind() != Kind::repeat || regex.min() != regex.max() || regex.max() > most_turns)
    return std::nullopt;
  return Regex::concat(std::vector(regex.max(), regex.body()));
}

/// Finds the narrowings of a regex that matches all the values and all that is unwanted.
class FieldRules {
 public:
  FieldRules(Workspace& workspace, const Setting& setting)
      : workspace_(workspace), setting_(setting) {}

  std::vector<Narrowing> of(const Regex& regex, std::vector<Value> values, Texts unwanted,
                            const formats::Format* format = nullptr) {
    const auto is_a_value = [&](std::u32string_view text) {
      return std::ranges::count(values, text, &Value::text) > 0;
    };
    if (regex.kind() == Kind::literal || is_a_value(unwanted[0])) return {};
    std::erase_if(unwanted, is_a_value);
    if (regex.kind() == Kind::repeat && regex.min() == 0 && regex.max() == 1)
      return of_optional(regex.body(), values, unwanted, format);
    const bool may_be_empty =
        std::erase_if(values, [](const Value& value) { return value.size == 0; }) > 0;
    if (values.empty()) return {};
    const Column& column = workspace_.add_column(values, setting_);
    Narrowings narrowings(workspace_, column, unwanted);
    if (format != nullptr) offer_variants(*format, column, unwanted, narrowings);
    // A negative that the format's own checks reject means those, in all its parts.
    const auto is_check = [&](const Narrowing& narrowing) {
      return std::get<Rule>(workspace_.factor(narrowing.rule).shape).kind == checked_format;
    };
    if (!may_be_empty && std::ranges::any_of(narrowings.found, is_check))
      return std::move(narrowings.found);
    offer_numbers(regex, column, unwanted, narrowings);
    offer_closed_set(column, narrowings);
    if (const std::optional<ClassRun> run = as_class_run(regex)) {
      for (const auto& [min, max, rule] :
           length_ranges(column, {run->min, run->max}, unwanted, length)) {
        narrowings.offer(
            ClassRun{run->lead, run->members, std::uint32_t(min), std::uint32_t(max)}.regex(),
            rule);
      }
      offer_arrangements(*run, column, narrowings);
      offer_classes(*run, column, unwanted, narrowings);
    } else if (const std::optional<Regex> turns = unrolled(regex)) {
      offer_shared_ends(*turns, column, narrowings);
      add_for_children(*turns, column, unwanted, narrowings.found);
    } else if (const std::optional<Separated> list = as_separated(regex)) {
      add_for_list(*list, column, unwanted, narrowings);
    } else if (regex.kind() == Kind::concat || regex.kind() == Kind::either) {
      offer_shared_ends(regex, column, narrowings);
      add_for_children(regex, column, unwanted, narrowings.found);
    }
    for (Narrowing& narrowing : narrowings.found) {
      if (may_be_empty) narrowing.regex = Regex::optional(narrowing.regex);
    }
    return std::move(narrowings.found);
  }

 private:
  std::vector<Narrowing> of_optional(const Regex& body, std::vector<Value> values, Texts unwanted,
                                     const formats::Format* format) {
    const Column& line = workspace_.add_column(
        {workspace_.samples.values().begin(), workspace_.samples.values().end()}, {});
    const auto only = [&](const Regex& regex, RuleKind kind) {
      const Rule rule{kind};
      return std::vector<Narrowing>{
          {regex, workspace_.add(rule, line, Offers(workspace_, line).price(rule))}};
    };
    if (unwanted[0].empty()) return only(body, part_required);
    std::erase_if(values, [](const Value& value) { return value.size == 0; });
    if (values.empty()) return only(Regex(), part_dropped);
    std::erase(unwanted, U"");
    std::vector<Narrowing> found = of(body, values, unwanted, format);
    for (Narrowing& narrowing : found) narrowing.regex = Regex::optional(narrowing.regex);
    return found;
  }

  static void offer_variants(const formats::Format& format, const Column& column,
                             const Texts& unwanted, Narrowings& narrowings) {
    constexpr std::size_t most = 4;
    for (const auto& [regex, rank, checked, granted] :
         formats::spellings(format, column.distinct_texts(), unwanted, most)) {
      narrowings.offer(regex, {.kind = checked ? checked_format : other_variant, .size = rank});
    }
    // The days of the week, but for the two that were turned down.
    for (const formats::Spelling& spelling :
         formats::spellings(format, column.distinct_texts(), {}, most)) {
      if (spelling.regex.kind() != Kind::either) continue;
      std::vector<Regex> members(spelling.regex.children().begin(),
                                 spelling.regex.children().end());
      std::erase_if(members, [&](const Regex& member) {
        return std::ranges::count(unwanted, member.text()) > 0;
      });
      narrowings.offer(Regex::either(members),
                       {.kind = other_members,
                        .size = unsigned(members.size() -
                                         std::min<std::size_t>(members.size(), column.distinct))});
    }
  }

  /// Values that never repeat are an open set, unless they are words.
  static void offer_closed_set(const Column& column, Narrowings& narrowings) {
    constexpr std::uint32_t times_seen = 3;
    const bool are_words = !any_of(column.atoms, atom::digit | atom::blank) || column.constant();
    if (column.distinct >= Column::most_distinct ||
        (!are_words && column.present < times_seen * column.distinct))
      return;
    std::vector<Regex> members;
    for (const std::u32string_view text : column.distinct_texts())
      members.push_back(Regex::literal(text));
    narrowings.offer(Regex::either(members), {.kind = closed_set, .size = column.distinct});
  }

  /// A format's first or last parts, where all the values agree: a subnet, a mail domain.
  static void offer_shared_ends(const Regex& regex, const Column& column, Narrowings& narrowings) {
    if (regex.kind() != Kind::concat || column.constant()) return;
    const auto pieces = columns_of(regex.children(), column.values);
    if (!pieces) return;
    for (const RuleKind kind : {shared_start, shared_end}) {
      std::vector<Regex> parts(regex.children().begin(), regex.children().end());
      for (std::size_t count = 0; count < parts.size(); ++count) {
        const std::size_t i = kind == shared_start ? count : parts.size() - 1 - count;
        const std::u32string_view text = (*pieces)[i][0].text();
        if (!all_of((*pieces)[i], [&](const Value& piece) { return piece.text() == text; })) break;
        parts[i] = Regex::literal(text);
      }
      narrowings.offer(Regex::concat(std::move(parts)), {.kind = kind});
    }
  }

  void add_for_list(const Separated& list, const Column& column, const Texts& unwanted,
                    Narrowings& narrowings) {
    List counted{.separator = list.separator.text(), .separator_leads = list.separator_leads};
    const std::vector<Value> items = items_of(column.values, counted);
    if (items.empty()) return;
    const std::uint32_t unseparated = list.separator_leads ? 0 : 1;
    std::vector<std::uint64_t> counts;
    std::vector<Texts> strange;
    for (std::u32string_view text : unwanted) {
      Texts& pieces = strange.emplace_back();
      for (std::size_t end = 0; end != std::u32string_view::npos;
           text.remove_prefix(std::min(text.size(), end + counted.separator.size()))) {
        end = text.find(counted.separator);
        if (end != 0) pieces.push_back(text.substr(0, end));
      }
      counts.push_back(pieces.size());
    }
    const Range widest{list.min + unseparated, add_counts(list.max, unseparated)};
    for (const auto& [fewest, most, rule] :
         ranges_between({counted.fewest, counted.most}, widest, counts, item_count)) {
      const auto max =
          most == Regex::unbounded ? Regex::unbounded : std::uint32_t(most) - unseparated;
      narrowings.offer(Separated{list.item, list.separator, list.separator_leads,
                                 std::uint32_t(fewest) - unseparated, max}
                           .regex(),
                       rule);
    }
    // Any one of the first negative's items may be what is wrong with it.
    for (const std::u32string_view piece : strange[0]) {
      if (!matches_whole(list.item, piece)) continue;
      for (const auto& [item, rule] : of(list.item, items, {piece})) {
        narrowings.found.push_back(
            {Separated{item, list.separator, list.separator_leads, list.min, list.max}.regex(),
             rule});
      }
    }
  }

  void add_for_children(const Regex& regex, const Column& column, const Texts& unwanted,
                        std::vector<Narrowing>& found) {
    const auto children = regex.children();
    std::vector<std::vector<Value>> values(children.size());
    std::vector<Texts> strange(children.size());
    if (regex.kind() == Kind::concat) {
      values = columns_of(children, column.values).value_or(values);
      strange = split_each(children, unwanted);
    }
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (regex.kind() == Kind::either) {
        if (!matches_whole(children[i], unwanted[0])) continue;
        const auto fits = [&](std::u32string_view text) {
          return matches_whole(children[i], text);
        };
        std::ranges::copy_if(column.values, std::back_inserter(values[i]), fits, &Value::text);
        std::ranges::copy_if(unwanted, std::back_inserter(strange[i]), fits);
      }
      if (strange[i].empty()) continue;
      for (const auto& [child, rule] : of(children[i], values[i], strange[i])) {
        std::vector<Regex> changed(children.begin(), children.end());
        changed[i] = child;
        found.push_back({with_children(regex, std::move(changed)), rule});
      }
    }
  }

  Workspace& workspace_;
  Setting setting_;
};

}  // namespace

std::vector<Narrowing> narrow_field(Workspace& workspace, const Factor& factor, const Regex& regex,
                                    const Texts& unwanted) {
  // A format's variants start afresh, so they must come before any other rule.
  const Known* known = std::get_if<Known>(&factor.shape);
  const formats::Format* format =
      known != nullptr && regex == factor.regex ? known->format : nullptr;
  const Column& column = *factor.column;
  return FieldRules(workspace, column.setting).of(regex, column.values, unwanted, format);
}

}  // namespace inferex::model
