// What a substitution may pay for, roughly in nats. Each feature has three variants, and each
// variant a price: its prior here, and the fitted weights of the circumstances that hold. No price
// is negative, so a part of a pattern never costs more than the whole.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace inferex::rewriting {

inline constexpr std::size_t variants = 3;

struct Prior {
  std::string_view name;
  std::array<float, variants> prices;
};

inline constexpr auto priors = std::to_array<Prior>({
    // Of an alignment: if it covers the whole edit, if only its first place, and if it was carried
    // over from another pair.
    {"alignment", {0, 0.3F, 0.5F}},
    {"cost_of_stretches", {1, 1, 1}},
    {"widens_edit", {0.6F, 0.6F, 0.6F}},
    {"kept_segment", {0, 0, 0}},
    {"cut_in_token", {0, 0, 0}},
    {"typed_word", {0, 0, 0}},
    {"reorders", {0, 0, 0}},
    {"repeats", {0.8F, 0.8F, 0.8F}},
    {"retypes", {0.8F, 0.8F, 0.8F}},
    {"early_insertion", {0.7F, 0.7F, 0.7F}},
    {"types_unpaired", {0.8F, 0.8F, 0.8F}},
    // For taking another pair for several edits: if no one match explains it, and if one does.
    {"recurs_in_other", {1.2F, 2.2F}},

    // Of an atom: as context, as kept text, and as dropped text.
    {"word", {0.3F, 1.0F, 0.2F}},
    {"rest_of_word", {0, 0, 0}},
    {"number", {2.2F, 2.2F, 0.8F}},
    {"mark", {0.25F, 0.05F, 0.05F}},
    {"space", {0.15F, 0.05F, 0.05F}},
    {"choice", {3, 3, 2.5F}},
    {"again", {0, 0, 0.3F}},
    {"word_apart", {0.2F, 0, 0}},
    {"word_far", {0.2F, 0, 0}},
    {"word_is_no_label", {0.4F, 0.2F, 0}},
    {"word_is_capitalised", {0.2F, 0.3F, 0.2F}},
    {"word_is_short", {0.5F, 0.1F, 0}},
    {"several_spaces", {1, 1, 1}},
    {"class", {0.3F, 0, 0.3F}},
    {"wide_class", {0.1F, 0, 0.2F}},
    {"class_for_word", {0.3F, 0, 0.6F}},
    {"class_for_label", {0.5F, 0.3F, 0.6F}},
    {"part_of_word", {1, 1, 1}},
    {"several_tokens", {0.1F, 0.1F, 0.1F}},
    {"many_tokens", {0.3F, 0.3F, 0.3F}},
    {"overwrites_number", {0, 0, 2.5F}},
    {"overwrites_word", {0, 0, 5}},
    {"class_in_new_name", {0, 1, 0}},
    // `3` to `03` is not meant for `12`, and only a name may follow the dot of `config.host`.
    {"padded_to_any_length", {0, 5, 0}},
    {"no_name_after_dot", {0, 3, 0}},

    // These mostly choose between spellings that do the same to the document, so they are a matter
    // of taste and are not fitted.
    {"digits", {0.25F, 0.2F, 0.25F}},
    {"word_characters", {0.35F, 0.3F, 0.35F}},
    {"capitals", {0.55F, 0.5F, 0.55F}},
    {"letters", {0.8F, 0.75F, 0.8F}},
    {"small_letters", {0.75F, 0.7F, 0.75F}},
    {"spaces", {0.3F, 0.3F, 0.3F}},
    {"decimal", {0.55F, 0.5F, 0.55F}},
    {"signed_or_grouped", {0.8F, 0.8F, 0.8F}},
    {"dotted_name", {0.7F, 0.7F, 0.7F}},
    {"other_name", {0.9F, 0.9F, 0.9F}},
    {"code_characters", {1.2F, 1.1F, 1.2F}},
    {"separators", {1.5F, 1.5F, 1.2F}},
    {"zeros", {0, 0, 0.1F}},
    {"non_digits", {0.8F, 0.8F, 0.7F}},
    {"non_spaces", {0.45F, 0.45F, 0.45F}},
    {"up_to_delimiter", {0.55F, 0.5F, 0.55F}},
    {"up_to_closer", {0.2F, 0.2F, 0.3F}},
    {"column", {0.2F, 0.2F, 0.2F}},
    {"anything", {0.7F, 0.6F, 0.55F}},
    {"nested", {1.0F, 0.9F, 1.5F}},
    {"fields", {0.9F, 0.9F, 0.9F}},
    {"optional_mark", {2.8F, 2.3F, 2.5F}},
    {"optional_text", {3.5F, 3.5F, 3}},
    {"class_for_one_space", {0.8F, 0.6F, 0.6F}},
    {"class_for_number", {0.2F, 0.2F, 0.2F}},
    {"counted_number", {0.3F, 0.2F, 0.4F}},
    {"counted_word", {2.4F, 2.2F, 2.6F}},
    {"counted_part_of_word", {0.2F, 0.05F, 0.2F}},
    {"open_part_of_token", {0.6F, 0.6F, 0.5F}},
    {"narrow_may_be_empty", {1.2F, 1.3F, 0.9F}},
    {"wide_may_be_empty", {0, 0.1F, 0}},
    {"wide_is_filled", {0.1F, 0, 0.1F}},
    {"lazy", {0.3F, 0.25F, 0.3F}},
    {"stops_early", {0.35F, 0.35F, 0.45F}},
    {"refuses_mark", {1, 1, 1}},
    {"unpaired", {0.6F, 0.9F, 0.8F}},
    {"ragged", {0.4F, 0.7F, 0.3F}},
    {"torn", {0.3F, 0.3F, 0.3F}},
    // What is moved is a value, even if the document has no other.
    {"text_is_moved", {0, 1.5F, 0}},
    // Whoever types a part of a line means all of it, the more so if no word is replaced.
    {"ends_within_part", {8, 8}},
    {"ends_within_part_at_word", {3.5F, 3.5F}},
    {"class_for_key_in_part", {3, 0, 0}},
    {"class_for_marks_in_part", {4, 0, 0}},
    // At an end: the `1` of `10.0.0.1` is not that of `10.0.0.17`.
    {"no_edge_of_number", {3, 3}},
    // Whatever the role.
    {"anything_again", {0.2F}},
    {"adjacent_runs", {0.8F}},
    {"adjacent_wide_runs", {0.7F}},
    {"leaves_row_open", {1.2F}},
    {"further_class_as_context", {0.5F}},

    // Of an end: at the start of the pattern, and at its finish.
    {"anchor", {0.3F, 0.3F}},
    {"no_anchor", {0.2F, 0.2F}},
    {"no_context", {0, 0}},
    {"no_word_edge", {0.5F, 0.5F}},
    {"ends_at_hump", {0.7F, 0.7F}},
    {"ends_at_digit", {0.5F, 0.3F}},
    {"ends_in_word", {1.2F, 1.2F}},
    {"ends_in_number", {1.5F, 1.5F}},
    {"ends_in_compound", {0.2F, 0.2F}},
    {"ends_with_space", {0, 0}},
    {"ends_with_class", {0, 0}},
    {"ends_with_wide_class", {0.7F, 0.7F}},
    {"leaves_key", {0.3F, 0}},
    {"leaves_bracket", {0, 0}},
    {"refuses_what_is_added", {1.2F, 1.2F}},
    {"refuses_marks", {2.3F, 2.3F}},
    {"refuses_words", {2.8F, 2.8F}},
    {"refuses_more", {0.7F, 0.7F}},

    // Of the pattern as a whole.
    {"no_word", {0}},
    {"no_mark_or_word", {0.2F}},
    {"matches_unpaired", {0.1F}},
    // For changing no other line, at most one, and at most two.
    {"few_changes", {3, 0.2F, 0.1F}},
    {"few_changes_of_many", {1, 0.5F, 0.4F}},

    // Of the other lines: if there is any, for the logarithm of their count, and for their share.
    // First those that a pattern misses, by what they have in common with an edited line.
    {"missed_line", {0, 0.2F, 0.5F}},
    {"missed_like_line", {0, 0.2F, 0.5F}},
    {"missed_same_shape", {0.2F, 0.2F, 0.5F}},
    {"missed_same_head", {0, 0, 0}},
    {"missed_core", {0, 0.2F, 0.2F}},
    {"missed_core_in_marks", {0.2F, 0.2F, 0.2F}},
    {"missed_core_after_word", {0.2F, 0.2F, 0.2F}},
    {"missed_core_before_word", {0.2F, 0.2F, 0.2F}},
    {"missed_core_shape", {0.2F, 0.2F, 0.2F}},
    {"missed_token_shape", {0, 0, 0}},
    {"missed_lost_word", {0, 0.2F, 0.2F}},
    {"missed_left_word", {0, 0, 0}},
    {"missed_right_word", {0, 0, 0}},
    {"missed_callee", {0, 0, 0}},
    {"missed_previewed", {0, 0, 0}},
    {"missed_passed", {2.5F, 0.5F, 0}},
    {"missed_after_word", {0, 0.8F, 0}},
    // Then those that it changes, by how the change differs from every edit.
    {"other_left_word", {0, 0, 0.1F}},
    {"other_right_word", {0, 0, 0.1F}},
    {"other_left_mark", {0, 0.1F, 0.1F}},
    {"other_right_mark", {0, 0.1F, 0.1F}},
    {"other_head", {0, 0, 0}},
    {"other_callee", {0, 0, 0}},
    {"other_zone", {0, 0.1F, 0}},
    {"other_start", {0, 0.2F, 0}},
    {"other_end", {0, 0.2F, 0}},
    {"other_column", {0, 0.4F, 0}},
    {"other_field", {0, 0, 0}},
    {"other_token_shape", {0, 0, 0}},
    {"other_old_text", {0, 0, 0}},
    {"other_old_shape", {0, 0, 0.2F}},
    {"other_old_lengths", {0, 0, 0}},
    {"other_old_symbols", {0, 0, 0.2F}},
    {"other_old_first", {0, 0.1F, 0}},
    {"other_new_shape", {0, 0, 0}},
    {"other_result_shape", {0, 0, 0}},
    {"other_result_symbols", {0, 0, 0}},
    {"other_result_ends", {0, 0, 0}},
    {"other_lost_words", {0, 0.2F, 0.2F}},
    {"other_lost_count", {0, 0.2F, 0.2F}},
    {"other_lost_marks", {0, 0.1F, 0.1F}},
    {"other_growth", {0, 0, 0}},
    {"other_indentation", {0.3F, 0.5F, 0}},
    {"other_balance", {0.5F, 1, 0}},
    {"other_match_count", {0, 0.2F, 0}},
    {"other_match_pairing", {0.2F, 0.5F, 0}},
    {"other_group_pairing", {0.5F, 1, 0}},
    {"other_group_numbers", {0, 0.5F, 0}},
    {"other_group_spaces", {0, 0, 0}},
    {"other_word_cuts", {0.5F, 1, 0}},
    {"other_need", {0.5F, 1, 0}},
    {"other_words_around", {0, 0, 0.2F}},
    {"other_marks_around", {0, 0.1F, 0.2F}},
    {"other_result_of_like_line", {0.3F, 0.5F, 0}},
    {"other_token_edges", {2.5F, 1, 0}},
    // And by what else is known of them.
    {"changed_line", {0, 0.05F, 0}},
    {"changed_by_shape", {0, 0.3F, 0}},
    {"changed_unlike_line", {0, 0.2F, 0}},
    {"changed_aside", {0.5F, 1, 0}},
    {"changed_heading", {0.5F, 0, 0}},
    {"changed_done_line", {0.5F, 0.5F, 0}},
    {"changed_like_refused", {0.2F, 0.5F, 0}},
    {"changed_anew", {0, 0.3F, 0}},
    {"changed_above_first_edit", {0.7F, 0.2F, 0}},
    {"changed_passed", {2.5F, 0.5F, 0}},
    {"changed_with_effort", {1, 1, 0}},
    // Where some changes differ from the edit in one of these, those that agree with it. Each says
    // that it is no accident.
    {"same_left_word", {0, 0, 0.3F}},
    {"same_right_word", {0, 0, 0.3F}},
    {"same_left_mark", {0, 0, 0.2F}},
    {"same_right_mark", {0, 0, 0.2F}},
    {"same_head", {0, 0, 0}},
    {"same_callee", {0, 0, 0.3F}},
    {"same_old_text", {0, 0, 0.3F}},
    {"same_old_lengths", {0, 0, 0}},
    {"same_lost_words", {0, 0, 0.3F}},
    {"same_token_shape", {0, 0, 0}},
});

inline constexpr std::size_t feature_count = priors.size() * variants;

/// Stands for its first variant.
enum class Feature : std::uint16_t {};

/// A name that is not in `priors` does not compile.
consteval Feature operator""_f(const char* name, std::size_t size) {
  std::size_t row = 0;
  while (priors.at(row).name != std::string_view(name, size)) ++row;
  return static_cast<Feature>(row * variants);
}

[[nodiscard]] constexpr std::size_t index_of(Feature feature) {
  return static_cast<std::size_t>(feature);
}

[[nodiscard]] constexpr Feature operator+(Feature feature, std::size_t variant) {
  return static_cast<Feature>(index_of(feature) + variant);
}

/// How many features lie from the one up to the other.
[[nodiscard]] constexpr std::size_t rows_between(Feature first, Feature last) {
  return (index_of(last) - index_of(first)) / variants;
}

[[nodiscard]] constexpr bool is_fitted(std::size_t index) {
  return index < index_of("digits"_f) || index >= index_of("anchor"_f);
}

/// How far each holds of a request, from 0 to 1.
struct Circumstances {
  enum : std::uint8_t {
    always,
    table,
    renames,
    inserts,
    refused,
    no_document,
    parts,
    short_document,
    count
  };
  std::array<float, count> degrees{1};
};

/// A price, a weight or an amount for each variant of each feature.
using ByFeature = std::array<float, feature_count>;
using Weights = std::array<ByFeature, Circumstances::count>;

/// What `tools/train_rewrite` found.
[[nodiscard]] const Weights& fitted_weights();

[[nodiscard]] ByFeature prices_under(const Circumstances& circumstances, const Weights& weights);

/// Sums prices, and for the trainer also what they were paid for.
class Account {
 public:
  explicit Account(const ByFeature& prices, ByFeature* amounts = nullptr)
      : prices_(&prices), amounts_(amounts) {}

  void pay(Feature feature, float amount = 1) {
    total_ += amount * (*prices_)[index_of(feature)];
    if (amounts_ != nullptr) (*amounts_)[index_of(feature)] += amount;
  }
  /// For `count` lines out of `of`.
  void pay_for_lines(Feature feature, std::size_t count, std::size_t of);

  [[nodiscard]] float total() const { return total_; }

 private:
  const ByFeature* prices_;
  ByFeature* amounts_;
  float total_ = 0;
};

/// The few features of one edge.
class Bill {
 public:
  Bill& add(Feature feature, bool applies = true) {
    if (applies) items_.at(size_++) = feature;
    return *this;
  }
  [[nodiscard]] Bill with(Feature feature, bool applies = true) const {
    return Bill(*this).add(feature, applies);
  }
  void charge(Account& account, std::size_t variant) const {
    for (const Feature feature : std::span(items_).first(size_)) account.pay(feature + variant);
  }

 private:
  std::array<Feature, 23> items_{};
  std::uint16_t size_ = 0;
};

/// A row of weights.cpp, in hundredths: the variants under each circumstance in turn.
struct WeightRow {
  Feature feature;
  std::array<std::int16_t, variants * Circumstances::count> weights;
};

[[nodiscard]] std::span<const WeightRow> weight_rows();

}  // namespace inferex::rewriting
