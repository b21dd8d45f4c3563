// What speaks for or against a reading. Unmarked lines are no negatives, but a reading that takes
// one like value from each like line is likelier than one that takes several unlike ones.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "engine/extract/readings.h"

namespace inferex::extraction {

/// How one value differs from the mark that it is most like. Each is from 0 to 1.
enum Trait : std::uint8_t {
  other_shape,
  other_kinds,
  wider_kinds,
  other_length,
  other_start,
  other_left,
  other_right,
  stops_short,
  other_left_key,
  other_right_key,
  other_keys,
  other_place,
  other_column,
  cuts_token,
  unbalanced,
  holds_delimiter,
  padded,
  same_text,
  other_words,
  other_layout,
  trait_count,
};

/// Of a reading as a whole.
enum Fact : std::uint8_t {
  rule_cost,
  rule_mass,
  is_filtered,
  value_count,
  only_marks,
  line_share,
  every_line,
  every_like_line,
  like_line_share,
  kin_missed,
  several_a_line,
  any_several,
  earlier_values,
  earlier_count,
  takes_heading,
  skipped_in_line,
  later_in_line,
  like_column,
  key_missed,
  off_key,
  label_missed,
  off_label,
  shape_missed,
  loose_shape_missed,
  off_shape,
  loose_position,
  cell_missed,
  off_cell,
  fact_count,
};

/// The facts, the strength of each kind of rule, and for each trait its mean and its greatest.
inline constexpr std::size_t feature_count = fact_count + rule_kinds + std::size_t{2} * trait_count;
using Features = std::array<float, feature_count>;

struct Weight {
  std::string_view name;
  float value;
};

/// In the order of the features. `tools/train_extract` fits them.
extern const std::array<Weight, feature_count> fitted_weights;

class Judge {
 public:
  Judge(const Sample& sample, const Readings& readings);

  [[nodiscard]] Features features_of(const Reading& reading);

 private:
  /// What a value and its surroundings look like.
  struct Look {
    std::uint64_t shape = 0;
    std::uint64_t left_key = 0;
    std::uint64_t right_key = 0;
    std::string_view text;
    Offset column = 0;
    Offset field = 0;
    Offset cell = 0;
    Kinds kinds = 0;
    char first = 0;
    char left = 0;
    char right = 0;
    /// It starts with a letter past ASCII, whose case is not told apart.
    bool is_foreign = false;
    bool ends_at_delimiter = false;
    bool is_followed_by_word = false;
    bool cuts_left = false;
    bool cuts_right = false;
    bool is_unbalanced = false;
    bool is_padded = false;
  };
  struct Value {
    std::array<float, trait_count> traits{};
    std::uint32_t line = 0;
    bool is_known = false;
    bool is_mark = false;
    bool is_at_key = false;
    bool is_shaped = false;
    bool fills_cell = false;
  };
  struct Line {
    /// How like the likest marked line it is, in its words and in its punctuation, from 0 to 1.
    float words = 0;
    float layout = 0;
    Offset first_mark = nowhere;
    bool is_heading = false;
  };

  void compare_lines();
  [[nodiscard]] Look look_of(Span span, std::size_t line) const;
  const Value& value_of(SpanId id);

  const Sample& sample_;
  const std::vector<Span>& spans_;
  std::vector<Line> lines_;
  /// For each offset, how many runs of spaces, and how many row delimiters, its line has before it.
  std::vector<std::uint8_t> fields_;
  std::vector<std::uint8_t> cells_;
  std::vector<Look> marks_;
  std::vector<Value> values_;
  std::span<const Span> key_sites_;
  /// The marks' column, if they fill cells of one. Those of the heading are left out.
  std::vector<Span> column_;
  /// The key is written as one, as in `user=` or `"user": `.
  bool has_label_ = false;
  bool is_aligned_ = false;
  /// Besides the marks, or -1 if they have no shape.
  float shaped_values_ = -1;
  /// The share of lines that do not begin as a marked line does, as in prose.
  float looseness_ = 0;
  float filled_lines_ = 0;
  float like_lines_ = 0;
  float kin_lines_ = 0;
};

}  // namespace inferex::extraction
