// Rough beliefs about regexes, in nats. They let the first round find right answers to learn from,
// and stand wherever the suites are silent.
#include <initializer_list>
#include <utility>

#include "engine/model/known_formats.h"
#include "tools/train_costs/parameters.h"

namespace inferex::train_costs {
namespace {

using namespace full;
using enum Table;

constexpr int every = -1;

/// An index on one axis, or all of them.
struct Axis {
  template <typename Index>
  Axis(Index index) : value(static_cast<int>(index)) {}
  [[nodiscard]] bool covers(std::uint32_t index) const {
    return value == every || std::cmp_equal(value, index);
  }
  int value;
};

class Beliefs {
 public:
  void add(float nats, Table table, Axis a = every, Axis b = every, Axis c = every,
           Scope scope = Scope::shared) {
    const auto& sizes = table_layouts[static_cast<std::size_t>(table)].sizes;
    for (std::uint32_t i = 0; i < sizes[0]; ++i) {
      for (std::uint32_t j = 0; j < sizes[1]; ++j) {
        for (std::uint32_t k = 0; k < sizes[2]; ++k) {
          if (a.covers(i) && b.covers(j) && c.covers(k)) {
            parameters.at({table, i, j, k}, scope) += nats;
          }
        }
      }
    }
  }

  /// One figure for each index of the first axis.
  void along(Table table, std::initializer_list<float> nats, Axis b = every, Axis c = every) {
    int index = 0;
    for (const float figure : nats) add(figure, table, index++, b, c);
  }

  Parameters parameters;
};

void about_boundaries(Beliefs& b) {
  b.along(arrival, {0, 0, 0.3F, 0.8F, 3, 5, 4, 2, 8}, every, 0);
  b.along(arrival, {0, 0, 0, 0.8F, 3, 4, 3, 2, 8}, every, 1);
  b.add(1, arrival, every, Agreement::separators, 0);
  b.add(1.5F, arrival, every, Agreement::mixed, 0);
  b.add(0.5F, arrival, every, Agreement::text_or_end, 0);
  b.add(-2, arrival, Boundary::inside_word, every, every, Scope::deliberate);
  b.add(-2, arrival, Boundary::inside_number, every, every, Scope::deliberate);
  b.add(2, optional_by_share);
  b.add(2, optional_by_agreement, Agreement::mixed);
  b.add(2, optional_by_agreement, Agreement::text_or_end);
  b.add(1, nested_optionals);
  b.add(2.5F, optional_parts_ways);
  b.add(2, arrival_by_content, Boundary::joint, Broad::text);
}

void about_fields(Beliefs& b) {
  b.along(open_chars, {0.3F, 0.5F, 0.2F, 0.5F});
  b.add(0.8F, mixing);
  b.add(0.35F, widening);
  b.add(1.5F, field);
  b.add(1.5F, field_by_shapes, every, Shapes::same_short);
  b.add(4, field_by_shapes, every, Shapes::same_long);
  b.add(-3, field_by_shapes, Content::hex, Shapes::same_long);
  for (const Content text : {Content::words, Content::prose}) {
    b.add(1.5F, field_by_shapes, text);
    b.add(3, field_by_alignment, text, Alignment::equal);
    b.add(-1, field_by_alignment, text, Alignment::ragged_prose, 1);
    b.add(1, field_by_alignment, text, every, 0);
  }
  for (const Content word :
       {Content::lower, Content::letters, Content::capitalised, Content::name}) {
    b.add(1, field_by_alignment, word, Alignment::ragged);
    b.add(1.5F, field_by_alignment, word, Alignment::ragged_prose);
    b.add(1.5F, field_by_alignment, word, Alignment::equal_prose);
    b.add(2, field_by_evidence, word, Evidence::same_many);
  }
  b.along(class_kind, {0,    0,    0,    0.3F, 0.3F, 0.6F, 0.6F, 0.6F, 0.9F, 1.1F,
                       0.3F, 0.5F, 0.5F, 0.3F, 1.2F, 1.2F, 1.2F, 2.5F, 2.5F, 1.5F});
  for (auto kind = ClassKind::digit; kind <= ClassKind::any_letter;
       kind = static_cast<ClassKind>(static_cast<int>(kind) + 1)) {
    for (int extras = 1; extras < 6; ++extras) {
      b.add(0.3F * static_cast<float>(extras * extras), class_by_extras, kind, extras);
    }
    b.add(2, class_by_content, kind, Content::prose);
  }
  b.add(1, class_overlap);
  b.along(count_kind, {0.6F, 0.8F, 3, 2.5F, 3.5F, 3.2F, 4, 4, 4});
  b.add(-2, count_by_digits, CountKind::exact, Digits::padded);
  b.add(-2, count_by_digits, CountKind::exact, Digits::year);
  b.add(1, count_by_evidence, CountKind::exact, every, Evidence::same_many);
  b.add(1, count_by_evidence, CountKind::exact, every, Evidence::lone);
  b.add(-0.7F, count_by_evidence, CountKind::exact, every, Evidence::several);
}

void about_lost_structure(Beliefs& b) {
  for (const Lump lump :
       {Lump::alnum, Lump::text, Lump::prose, Lump::known, Lump::list, Lump::alternation}) {
    for (int shared = 1; shared <= 4; ++shared) {
      const auto amount = static_cast<float>(shared);
      for (const Table end : {lost_lead, lost_trail}) {
        b.add(0.5F * (amount - 1), end, lump, shared);
        b.add(1.2F * amount, end, lump, every, shared);
      }
      if (lump != Lump::list) b.add(0.8F * amount, lost_marks, lump, shared);
      b.add(2 * amount, lost_words, lump, shared, 0);
    }
  }
  b.add(2, lost_stutter, every, 2, every, Scope::deliberate);
  b.add(-1.5F, class_among_hex, ClassKind::hex);
  b.add(3, lost_balance);
  b.add(1.5F, lost_separator);
  b.add(-1, class_by_content, ClassKind::hex, Content::hex);
}

void about_constants(Beliefs& b) {
  b.along(literal_chars, {1, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.2F, 0.2F});
  b.add(3, literal_token, Token::number);
  b.add(3, literal_token, Token::padding);
  for (const Token word : {Token::lower, Token::upper, Token::word, Token::foreign}) {
    b.add(0.5F, literal_token, word);
    b.add(2.5F, literal_token, word, Evidence::lone, every, Scope::single);
    b.add(2, optional_literal, word);
    b.add(0.4F, optional_literal_chars, word);
  }
  b.add(2, optional_literal, Token::number);
  b.add(-1, optional_literal, Token::sign);
  for (int repeats = 0; repeats < 5; ++repeats) {
    b.add(4.5F - 0.6F * static_cast<float>(repeats), choice_by_repeats, every, repeats);
  }
  b.along(choice_by_repeats, {0, 0.5F, 1, 2, 3, 4, 5});
  b.add(5, choice_by_content, Content::digits);
  b.add(4, choice_by_content, Content::numeric);
  b.add(0.25F, choice_chars);
}

void about_structure(Beliefs& b) {
  b.add(1.2F, known);
  b.add(2, known_unwitnessed);
  b.add(4, known_embedded);
  b.add(-0.4F, known_chars);
  int index = 0;
  for (const KnownFormat& format : known_formats()) {
    const bool is_broad = format.trust == KnownFormat::broad || format.name == "number" ||
                          format.name == "name" || format.name == "word";
    const bool is_word = !is_broad && any_of(format.starts, atom::letter) && format.name != "level";
    if (is_broad) b.add(1.5F, known_format, index);
    if (is_word) b.add(-3.5F, known_constant, index);
    if (is_word) b.add(-1, known_format, index);
    if (!format.follows.empty()) b.add(-8, known_constant, index);
    if (!format.follows.empty()) b.add(-2, known_unwitnessed, index);
    ++index;
  }
  b.add(1, group);
  b.along(group_size, {0, 0, 0.5F, 1, 1.5F, 2});
  b.add(2, list_by_separator);
  b.along(list_by_variety, {4, 0.5F, 0, 0});
  b.add(0.5F, list_by_items, every, every, 1);
  b.add(-2, list_by_items, every, every, 2);
  b.along(alternation, {3, 4});
  b.add(-2, alternation_by_fit, 0, 0, 1);
  b.add(-4, alternation_by_fit, 0, 0, 2);
  b.add(2, alternation_by_fit, every, 1, 0);
  b.add(2, alternation, every, 1);
  b.add(5, alternation, every, 2);
  b.along(alternation_by_contrast, {3, 2, 1, 0, -0.5F, -1, -1, -1});
  b.add(1, calibration, 0);
  b.add(1, calibration, 1);
}

}  // namespace

Parameters prior() {
  Beliefs beliefs;
  about_boundaries(beliefs);
  about_fields(beliefs);
  about_lost_structure(beliefs);
  about_constants(beliefs);
  about_structure(beliefs);
  return std::move(beliefs.parameters);
}

}  // namespace inferex::train_costs
