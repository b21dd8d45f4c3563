#include "engine/template/template_of.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/formats/catalogue.h"
#include "engine/regex/offsets.h"
#include "engine/regex/properties.h"
#include "engine/template/tokens.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

/// `split` can be quadratic, so a longer sample gives no values.
constexpr std::size_t max_sample_length = 500;
/// A shorter value fits some rare format by chance.
constexpr std::size_t shortest_rare = 32;
/// What a format must save, in nats, before its name is believed. By `formats::Frequency`.
constexpr std::array<double, 3> price_of_name{4, 10, 16};

/// -ln P(value) for text of no format: digits, letters and marks, which tend to come in runs.
double plain_surprise(std::u32string_view value) {
  constexpr double same_kind_odds = 2.0 / 3;
  constexpr double other_kind_odds = 1.0 / 6;
  double total = 0;
  int last_choices = 0;
  for (const char32_t c : value) {
    const int choices = chars::digit().contains(c) ? 10 : chars::letter().contains(c) ? 26 : 33;
    total -= std::log((choices == last_choices ? same_kind_odds : other_kind_odds) / choices);
    last_choices = choices;
  }
  return total;
}

/// How many tokens at the front make the longest field of a known format, and which format.
std::pair<std::size_t, const formats::Format*> format_at(std::span<const Part> tokens,
                                                         bool starts_line) {
  std::pair<std::size_t, const formats::Format*> best{1, nullptr};
  if (tokens[0].values.empty() || tokens[0].values[0].empty()) return best;
  std::u32string text;
  std::vector<std::size_t> ends;
  for (const Part& token : tokens) ends.push_back((text += token.values[0]).size());
  double best_support = 0;
  for (const formats::Format* row :
       formats::starting(std::array{std::u32string_view(text)}, starts_line)) {
    const formats::Format& format = *row;
    // Optional tokens that the first sample skips may belong to the field, or to what follows.
    const auto [first, last] = std::ranges::equal_range(ends, formats::longest_sign(format, text));
    for (auto end = first; end != last; ++end) {
      const auto length = static_cast<std::size_t>(end - ends.begin()) + 1;
      if (length < best.first || (format.use() == formats::Use::alone && length < tokens.size())) {
        continue;
      }
      const Part field = joined(tokens.first(length));
      const double support = support_for(format, field);
      if (field.regex.kind() != Kind::literal &&
          support > (length == best.first ? best_support : 0)) {
        best = {length, &format};
        best_support = support;
      }
    }
  }
  return best;
}

Parts parts_of(const Regex& regex, std::span<const std::u32string> samples, bool is_line,
               const formats::Format* except = nullptr);

void add_branches(Part& part, bool is_line) {
  const Regex& choice = is_optional(part.regex) ? part.regex.body() : part.regex;
  if (choice.kind() == Kind::either && !is_enum(choice)) {
    for (const Regex& branch : choice.children()) {
      part.branches.push_back(parts_of(branch, part.values, is_line));
    }
  } else if (choice.kind() == Kind::concat) {
    part.branches.push_back(parts_of(choice, part.values, false));
  }
}

/// Samples that the regex does not match are passed over.
Parts parts_of(const Regex& regex, std::span<const std::u32string> samples, bool is_line,
               const formats::Format* except) {
  const std::vector<Regex> factors = tokens_of(regex);
  Parts tokens;
  for (const Regex& factor : factors) tokens.push_back({factor});
  for (const std::u32string& sample : samples) {
    if (sample.size() > max_sample_length || is_boolean(regex)) continue;
    const auto pieces = split(factors, sample);
    for (std::size_t i = 0; pieces && i < tokens.size(); ++i) {
      tokens[i].values.emplace_back((*pieces)[i]);
    }
  }
  Parts parts;
  for (std::span<const Part> rest = tokens; !rest.empty();) {
    auto [length, format] = format_at(rest, is_line && parts.empty());
    if (format == except) {
      length = 1;
      format = nullptr;
    }
    Part part = joined(rest.first(length));
    rest = rest.subspan(length);
    part.format = format;
    if (format == nullptr) add_branches(part, is_line && tokens.size() == 1);
    if (!parts.empty() && !parts.back().regex.text().empty() && !part.regex.text().empty()) {
      parts.back() = joined(Parts{std::move(parts.back()), std::move(part)});
    } else {
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

}  // namespace

Parts parts_within(const Part& field) {
  return parts_of(field.regex, field.values, false, field.format);
}

const formats::Format* format_of(const Part& field) {
  Part filled{.regex = field.regex, .values = field.values};
  std::erase(filled.values, U"");
  if (filled.values.empty()) return nullptr;
  const std::vector<std::u32string_view> values(filled.values.begin(), filled.values.end());
  const formats::Format* best = nullptr;
  double best_support = 0;
  for (const formats::Format* format : formats::starting(values, false)) {
    if (format->frequency() == formats::Frequency::rare && values[0].size() < shortest_rare)
      continue;
    if (const double support = support_for(*format, filled); support > best_support) {
      best = format;
      best_support = support;
    }
  }
  return best;
}

double support_for(const formats::Format& format, const Part& field) {
  const std::optional<CharRun> run = as_run(field.regex);
  double saved = 0;
  for (const std::u32string& value : field.values) {
    const auto surprise = formats::surprise(format, value);
    if (!surprise) return 0;
    // A run's own class is a rival too: any eight hex digits are no sign of a commit.
    const double as_class =
        run ? static_cast<double>(value.size()) * std::log(run->members.size()) : HUGE_VAL;
    saved += std::min(plain_surprise(value), as_class) - *surprise;
  }
  // Neighbouring lines are far from independent, so n of them count as 1 + ln n.
  const auto count = static_cast<double>(field.values.size());
  return saved / count * (1 + std::log(count)) -
         price_of_name.at(static_cast<std::size_t>(format.frequency()));
}

Template template_of(const Regex& regex, std::span<const std::u32string> samples) {
  if (regex.kind() != Kind::both) return {parts_of(regex, samples, true)};
  // The operand with the most factors says what a line looks like, and the others are rules.
  std::vector<Regex> conditions(regex.children().begin(), regex.children().end());
  const auto main = std::ranges::max_element(conditions, {}, [](const Regex& operand) {
    return is_boolean(operand) ? 0 : factors_of(operand).size();
  });
  Parts parts = parts_of(*main, samples, true);
  conditions.erase(main);
  return {std::move(parts), std::move(conditions)};
}

}  // namespace inferex
