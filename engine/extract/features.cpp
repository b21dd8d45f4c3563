#include "engine/extract/features.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <utility>

#include "engine/extract/layout.h"

namespace inferex::extraction {
namespace {

using Bag = std::bitset<512>;

/// Lines at least this like a marked one are taken for rows of its table, or for the same message.
constexpr float like_layout = 0.6F;
constexpr float kin_words = 0.7F;
/// Values are compared with this many marks at most.
constexpr std::size_t max_compared_marks = 6;
/// How much of a long value is read for its shape.
constexpr Offset shape_bytes = 96;
/// The cost at which a kind of rule counts for 1/e.
constexpr float cost_scale = 4;

float share(float part, float whole) { return whole > 0 ? part / whole : 0; }

float likeness(const Bag& a, const Bag& b) {
  return share(static_cast<float>((a & b).count()), static_cast<float>((a | b).count()));
}

/// One character for all digits, one for all letters, and punctuation as itself.
char label_at(const View& view, Offset at) {
  const Kinds its = view.kinds[at];
  return its == kind::digit                           ? '0'
         : (its & (kind::word | kind::unspaced)) != 0 ? 'a'
                                                      : view.text[at];
}

/// The nearest word that follows, with all numbers alike.
std::uint64_t key_at(const View& view, Offset at) {
  at = view.skip(at, kind::space | kind::punctuation);
  std::uint64_t hash = 0;
  for (const Offset end = view.after_token(at); at < end; ++at) {
    if (view.is(at, kind::digit)) return 1;
    hash = hash * 31 + static_cast<unsigned char>(view.text[at]);
  }
  return hash;
}

/// Whether the text goes on in the same token after `at`, as `1` does in `1.5` or `1-a`.
bool is_cut_at(const View& view, Offset at) {
  if (!view.is(at - 1, kind::word))
    return view.is(at, kind::word) && view.is_one_of(at - 1, ".-/:@") &&
           view.is(at - 2, kind::word);
  return view.is(at, kind::word) || (view.is_one_of(at, ".-/:@") && view.is(at + 1, kind::word));
}

/// Records start with a number, a mark or a padded cell, or have delimiters. Sentences start with
/// plain words, and then place says nothing.
float looseness_of(const Sample& sample) {
  const View& view = sample.forward;
  const auto outline_of = [&](Span line) {
    constexpr std::size_t compared = 4;
    std::string outline;
    for (Offset at = line.start; at < line.end && outline.size() < compared;
         at = view.after_token(at))
      outline += label_at(view, at);
    return outline;
  };
  const auto spaces_in = [&](Span line) { return std::ranges::count(view.slice(line), ' '); };
  const Span marked = sample.lines[sample.line_of(sample.marks[0].start)];
  const std::string outline = outline_of(marked);
  const bool is_worded = outline.starts_with("a a");
  const auto spaces = spaces_in(marked);
  const auto loose = std::ranges::count_if(sample.lines, [&](Span line) {
    return line.size() > 0 && spaces_in(line) != spaces &&
           (is_worded || outline_of(line) != outline);
  });
  const bool has_cells = view.slice(marked).find_first_of("\t|") != std::string_view::npos ||
                         view.slice(marked).find("  ") != std::string_view::npos;
  return has_cells ? 0
                   : share(static_cast<float>(loose), static_cast<float>(sample.lines.size() - 1));
}

/// Whether the text has the character, and not escaped by a backslash or by doubling.
bool holds_bare(std::string_view text, char c) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool escapes =
        at + 1 < text.size() && text[at + 1] == c && (text[at] == '\\' || text[at] == c);
    if (text[at] == c && !escapes) return true;
    at += escapes ? 1 : 0;
  }
  return false;
}

/// Reads backwards from a value.
bool starts_with_label(const View& view, Offset at) {
  at = view.skip(at + (view.is_one_of(at, "\"'") ? 1 : 0), kind::space);
  const bool is_quoted_key = view.is_one_of(at, ":") && view.is_one_of(at + 1, "\"'");
  return is_quoted_key ||
         (view.is_one_of(at, "=") && view.is(view.skip(at + 1, kind::space), kind::letter));
}

}  // namespace

Judge::Judge(const Sample& sample, const Readings& readings)
    : sample_(sample),
      spans_(readings.spans()),
      lines_(sample.lines.size()),
      values_(spans_.size()),
      key_sites_(readings.key_sites()),
      has_label_(
          !key_sites_.empty() &&
          starts_with_label(sample.backward, sample.forward.opposite(sample.marks[0].start))) {
  for (const Span mark : sample.marks) {
    Offset& first = lines_[sample.line_of(mark.start)].first_mark;
    first = std::min(first, mark.start);
  }
  for (const Span line : heading_of(sample)) lines_[sample.line_of(line.start)].is_heading = true;
  column_ = cells_like_marks(sample);
  std::erase_if(column_, [&](Span cell) {
    return lines_[sample.line_of(cell.start)].is_heading || sample.is_struck(cell);
  });
  const std::optional<Cell> cell = cell_of(sample);
  is_aligned_ = cell && cell->is_aligned;
  for (const SpanId id : readings.shaped) values_[id].is_shaped = true;
  if (!readings.shaped.empty())
    shaped_values_ = static_cast<float>(readings.shaped.size() - sample.marks.size());
  compare_lines();
  looseness_ = looseness_of(sample);
  const std::size_t stride = (sample.marks.size() + max_compared_marks - 1) / max_compared_marks;
  for (std::size_t i = 0; i < sample.marks.size(); i += stride)
    marks_.push_back(look_of(sample.marks[i], sample.line_of(sample.marks[i].start)));
}

void Judge::compare_lines() {
  const View& view = sample_.forward;
  fields_.resize(view.text.size());
  cells_.resize(view.text.size());
  std::vector<Bag> words(lines_.size());
  std::vector<Bag> layouts(lines_.size());
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const Span line = sample_.lines[i];
    std::uint8_t field = 0;
    std::uint8_t cell = 0;
    std::uint32_t labels = 0;
    bool is_quoted = false;
    for (Offset at = line.start; at < line.end;) {
      const Offset end =
          view.is(at, kind::space) ? view.skip(at, kind::space) : view.after_token(at);
      std::fill(fields_.begin() + at, fields_.begin() + end, field);
      std::fill(cells_.begin() + at, cells_.begin() + end, cell);
      const char label = label_at(view, at);
      field += view.is(at, kind::space) && at > line.start ? 1 : 0;
      is_quoted ^= label == '"';
      cell += !is_quoted && (label == ',' || label == ';' || label == '|' || label == '\t') ? 1 : 0;
      labels = labels << 8 | static_cast<unsigned char>(label);
      layouts[i].set(mixed(labels & 0xFFFF) % Bag().size());
      if (label == 'a') words[i].set(mixed(key_at(view, at)) % Bag().size());
      at = end;
    }
  }
  std::size_t compared = 0;
  for (std::size_t marked = 0; marked < lines_.size() && compared < max_compared_marks; ++marked) {
    if (lines_[marked].first_mark == nowhere) continue;
    ++compared;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      lines_[i].words = std::max(lines_[i].words, likeness(words[i], words[marked]));
      lines_[i].layout = std::max(lines_[i].layout, likeness(layouts[i], layouts[marked]));
    }
  }
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (lines_[i].is_heading) continue;
    filled_lines_ += view.skip(sample_.lines[i].start, kind::space) < sample_.lines[i].end ? 1 : 0;
    if (lines_[i].first_mark != nowhere) continue;
    like_lines_ += lines_[i].layout >= like_layout ? 1 : 0;
    kin_lines_ += lines_[i].words >= kin_words ? 1 : 0;
  }
}

Judge::Look Judge::look_of(Span span, std::size_t line) const {
  const View& view = sample_.forward;
  Look look{
      .left_key = key_at(sample_.backward, view.opposite(span.start)),
      .right_key = key_at(view, span.end),
      .text = view.slice(span),
      .column = span.start - sample_.lines[line].start,
      .field = fields_[span.start],
      .cell = cells_[span.start],
      .first = view.is(span.start, kind::upper) ? 'A' : label_at(view, span.start),
      .left = label_at(view, span.start - 1),
      .right = label_at(view, span.end),
      .is_foreign = view.is(span.start, kind::foreign | kind::unspaced),
      .ends_at_delimiter = view.is_one_of(span.end, ",;|\t\"'<)]}&"),
      .is_followed_by_word = view.is_one_of(span.end, " ") && view.is(span.end + 1, kind::word),
      .cuts_left = is_cut_at(view, span.start),
      .cuts_right = is_cut_at(view, span.end)};
  int depth = 0;
  int quotes = 0;
  char last = 0;
  for (Offset at = span.start; at < std::min(span.end, span.start + shape_bytes); ++at) {
    const char label = label_at(view, at);
    look.kinds |= view.kinds[at];
    if (label == last && view.kinds[at] != kind::punctuation) continue;
    last = label;
    look.shape = look.shape * 31 + static_cast<unsigned char>(label);
    depth += (label == '(' || label == '[' || label == '{') -
             (label == ')' || label == ']' || label == '}');
    quotes += label == '"' ? 1 : 0;
  }
  const bool leaves_string =
      (look.left == '"') != (look.right == '"') || view.is_one_of(span.end - 1, "\\");
  look.is_unbalanced =
      leaves_string || (span.size() <= shape_bytes && (depth != 0 || quotes % 2 != 0));
  look.is_padded = view.is(span.start, kind::space) || view.is(span.end - 1, kind::space) ||
                   view.is_one_of(span.end - 1, ",;:|") ||
                   (look.kinds & (kind::word | kind::unspaced)) == 0;
  return look;
}

const Judge::Value& Judge::value_of(SpanId id) {
  Value& value = values_[id];
  if (value.is_known) return value;
  const Span span = spans_[id];
  value.is_known = true;
  value.line = static_cast<std::uint32_t>(sample_.line_of(span.start));
  value.is_mark =
      lines_[value.line].first_mark != nowhere && std::ranges::binary_search(sample_.marks, span);
  value.is_at_key = std::ranges::binary_search(key_sites_, span.start, {}, &Span::end);
  if (value.is_mark) return value;
  value.fills_cell = std::ranges::binary_search(column_, span);
  const Look look = look_of(span, value.line);
  const auto coarse = [](Kinds kinds) {
    return (kinds & kind::letter) != 0 ? kinds | kind::letter | kind::underscore : kinds;
  };
  value.traits.fill(1);
  for (const Look& mark : marks_) {
    const auto lower = [&](Trait trait, float to) {
      value.traits[trait] = std::min(value.traits[trait], to);
    };
    const auto flag = [&](Trait trait, bool holds) { lower(trait, holds ? 1 : 0); };
    const auto [shorter, longer] = std::minmax({look.text.size(), mark.text.size()});
    flag(other_shape, look.shape != mark.shape);
    flag(other_kinds, coarse(look.kinds) != coarse(mark.kinds));
    flag(wider_kinds, (look.kinds & kind::space & ~mark.kinds) != 0 ||
                          (look.kinds & kind::digit) != (mark.kinds & kind::digit));
    lower(other_length, 1 - static_cast<float>(shorter + 1) / static_cast<float>(longer + 1));
    flag(other_start,
         look.first != mark.first && (!look.is_foreign || (mark.kinds & kind::letter) == 0));
    flag(other_left, look.left != mark.left);
    flag(other_right, look.right != mark.right);
    flag(stops_short, mark.ends_at_delimiter && look.is_followed_by_word);
    flag(other_left_key, look.left_key != mark.left_key);
    flag(other_right_key, look.right_key != mark.right_key);
    flag(other_keys, look.left_key != mark.left_key && look.right_key != mark.right_key);
    flag(other_place, look.column != mark.column &&
                          look.column + look.text.size() != mark.column + mark.text.size() &&
                          (look.cell != mark.cell || (look.field != mark.field && mark.cell == 0)));
    flag(other_column, is_aligned_ &&
                           (look.column >= mark.column + mark.text.size() ||
                            mark.column >= look.column + look.text.size()) &&
                           look.column != mark.column);
    flag(cuts_token, (look.cuts_left && !mark.cuts_left) || (look.cuts_right && !mark.cuts_right));
    flag(unbalanced, look.is_unbalanced && !mark.is_unbalanced);
    const auto gains = [&](char c) {
      return holds_bare(look.text, c) && !holds_bare(mark.text, c);
    };
    flag(holds_delimiter, mark.ends_at_delimiter && look.right == mark.right &&
                              (gains(mark.right) || (has_label_ && gains('"'))));
    flag(padded, look.is_padded && !mark.is_padded);
  }
  value.traits[same_text] = look.text == marks_[0].text ? 1 : 0;
  value.traits[other_words] = 1 - lines_[value.line].words;
  value.traits[other_layout] = 1 - lines_[value.line].layout;
  return value;
}

Features Judge::features_of(const Reading& reading) {
  Features features{};
  std::array<float, trait_count> sums{};
  std::array<float, trait_count> greatest{};
  auto count = static_cast<float>(reading.values.size());
  float lines = 0;
  float like = 0;
  float kin = 0;
  float earlier = 0;
  float keyed = 0;
  float shaped = 0;
  float filling = 0;
  std::uint32_t last_line = nowhere;
  for (const SpanId id : reading.values) {
    const Value& value = value_of(id);
    const Line& line = lines_[value.line];
    if (line.is_heading) {
      features[takes_heading] = 1;
      --count;
      continue;
    }
    for (std::size_t i = 0; i < trait_count; ++i) {
      sums[i] += value.traits[i];
      greatest[i] = std::max(greatest[i], value.traits[i]);
    }
    keyed += value.is_at_key && !value.is_mark ? 1 : 0;
    shaped += value.is_shaped && !value.is_mark ? 1 : 0;
    filling += value.fills_cell ? 1 : 0;
    const bool is_new_line = std::exchange(last_line, value.line) != value.line;
    lines += is_new_line ? 1 : 0;
    if (line.first_mark != nowhere) {
      if (!value.is_mark)
        features[spans_[id].start < line.first_mark ? skipped_in_line : later_in_line] = 1;
    } else if (is_new_line) {
      like += line.layout >= like_layout ? 1 : 0;
      kin += line.words >= kin_words ? 1 : 0;
      earlier += spans_[id].start < sample_.marks[0].start ? 1 : 0;
    }
  }

  const float unmarked = count - static_cast<float>(sample_.marks.size());
  features[rule_cost] = reading.cost;
  // Every rule that is too narrow finds only the marks, so there agreement says nothing.
  features[rule_mass] = unmarked > 0 ? std::log1p(std::log(reading.mass) + reading.cost) : 0;
  features[is_filtered] = reading.recipe.filter ? 1 : 0;
  features[value_count] = std::log(count);
  features[only_marks] = unmarked == 0 ? 1 : 0;
  features[line_share] = share(lines, filled_lines_);
  features[every_line] = lines >= filled_lines_ ? 1 : 0;
  features[every_like_line] = like >= like_lines_ ? 1 : 0;
  features[like_line_share] = share(like, like_lines_);
  features[kin_missed] = share(kin_lines_ - kin, kin_lines_);
  features[several_a_line] = 1 - lines / count;
  features[any_several] = count > lines ? 1 : 0;
  features[earlier_values] = earlier > 0 ? 1 : 0;
  features[earlier_count] = std::log1p(earlier);

  features[like_column] = features[line_share] * (1 - share(sums[other_kinds], unmarked)) *
                          (1 - share(sums[other_place], unmarked));
  if (shaped_values_ >= 0) {
    features[shape_missed] = share(shaped_values_ - shaped, shaped_values_);
    features[loose_shape_missed] = looseness_ * features[shape_missed];
    features[off_shape] = looseness_ * std::sqrt(share(unmarked - shaped, unmarked));
  }
  features[loose_position] = reading.is_positional ? looseness_ : 0;
  if (column_.size() > sample_.marks.size()) {
    const auto cells = static_cast<float>(column_.size() - sample_.marks.size());
    // One odd cell in a long column is what a rule is most often wrong about.
    const auto steeply = [](float part) { return std::sqrt(std::sqrt(part)); };
    features[cell_missed] = steeply(share(cells - filling, cells));
    features[off_cell] = steeply(share(unmarked - filling, unmarked));
  }
  if (key_sites_.size() > sample_.marks.size()) {
    const auto sites = static_cast<float>(key_sites_.size() - sample_.marks.size());
    features[has_label_ ? label_missed : key_missed] = std::sqrt(share(sites - keyed, sites));
    features[has_label_ ? off_label : off_key] = std::sqrt(share(unmarked - keyed, unmarked));
  }
  if (has_label_ && features[skipped_in_line] > 0 && keyed == 0) features[off_label] = 1;
  float* next = features.data() + fact_count;
  for (const float cost : reading.cheapest)
    *next++ = unmarked > 0 ? std::exp(-cost / cost_scale) : 0;
  for (const float sum : sums) *next++ = share(sum, unmarked);
  std::ranges::copy(greatest, next);
  return features;
}

}  // namespace inferex::extraction
