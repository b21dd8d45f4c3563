#include "engine/explain/difference.h"

#include <algorithm>
#include <span>
#include <vector>

#include "engine/dialects/print.h"
#include "engine/explain/diff.h"
#include "engine/explain/wording.h"
#include "engine/formats/catalogue.h"
#include "engine/regex/properties.h"
#include "engine/template/fields.h"
#include "engine/template/names.h"
#include "engine/template/template_of.h"
#include "engine/template/tokens.h"
#include "engine/text/excerpt.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

/// Past this length, a piece of regex is easier to read than its description.
constexpr std::size_t max_phrase = 48;
constexpr std::size_t max_noun = 24;
/// What a negated class gains or loses can be most of Unicode, which has no name.
constexpr std::size_t max_nameable_set = 50'000;

std::string label_of(const Part& field) {
  return field.named_by == NameSource::key ? excerpt(field.name) : "the " + field.name;
}

bool is_well_named(const Part& field) { return field.named_by >= NameSource::format; }

/// A layout as tokens, which remember their fields.
class Tokens {
 public:
  explicit Tokens(const Parts& layout) : fields_(fields_of(layout)) {
    for (const Part& field : fields_) {
      const std::vector<Regex> tokens = tokens_of(field.regex);
      extents_.push_back({tokens_.size(), tokens_.size() + tokens.size()});
      tokens_.insert(tokens_.end(), tokens.begin(), tokens.end());
    }
  }

  [[nodiscard]] std::span<const Regex> tokens() const { return tokens_; }

  /// With its format, if it is a whole field.
  [[nodiscard]] Part part(Stretch stretch) const {
    const auto whole = std::find(extents_.begin(), extents_.end(), stretch);
    if (whole != extents_.end()) return fields_[static_cast<std::size_t>(whole - extents_.begin())];
    const auto factors = tokens().subspan(stretch.begin, stretch.size());
    return {Regex::concat({factors.begin(), factors.end()})};
  }

  /// Where the stretch stands, unless that is plain.
  [[nodiscard]] std::string place_of(Stretch stretch) {
    const auto varies = [](const Regex& token) { return token.kind() != Kind::literal; };
    const auto before = tokens().first(stretch.begin);
    const auto after = tokens().subspan(stretch.end);
    if (std::none_of(before.begin(), before.end(), varies) &&
        std::none_of(after.begin(), after.end(), varies)) {
      return "";
    }
    name_fields(fields_);
    const std::size_t field = field_at(stretch.begin);
    if (stretch.size() > 0 && stretch.end <= extents_[field].end && fields_.size() > 1 &&
        is_well_named(fields_[field])) {
      return part(stretch).named_by == NameSource::format ? "" : " in " + label_of(fields_[field]);
    }
    if (before.empty()) return " at the start";
    for (auto token = before.rbegin(); token != before.rend() && !varies(*token); ++token) {
      const std::u32string_view text = token->text();
      if (text.size() > 1 && chars::letter().contains(text[0])) return " after " + excerpt(text);
    }
    return after.empty() ? " at the end" : place_by_count(field);
  }

 private:
  [[nodiscard]] std::size_t field_at(std::size_t token) const {
    std::size_t field = 0;
    while (field + 1 < fields_.size() && extents_[field].end <= token) ++field;
    return field;
  }

  [[nodiscard]] std::string place_by_count(std::size_t field) const {
    const Part* latest = nullptr;
    std::size_t count = 0;
    for (const Part& each : std::span(fields_).first(field + 1)) {
      if (each.name.empty()) continue;
      latest = &each;
      ++count;
    }
    if (latest == nullptr) return " near the start";
    if (fields_.size() == 1) return " in the middle";
    const std::string preposition = latest == &fields_[field] ? " in " : " after ";
    return preposition +
           (is_well_named(*latest) ? label_of(*latest) : "field " + std::to_string(count));
  }

  Parts fields_;
  std::vector<Stretch> extents_;
  std::vector<Regex> tokens_;
};

std::string phrase_for(const Part& part, Dialect dialect) {
  std::string words = in_words(part);
  if (words.size() <= max_phrase) return words;
  if (is_enum(part.regex)) return "a list of " + counted(part.regex.children().size(), "value");
  try {
    const std::string pattern = print(part.regex, {.dialect = dialect, .anchors = false}).text;
    return pattern.size() <= max_phrase ? "/" + pattern + "/" : "a long pattern";
  } catch (const Inexpressible&) {
    return "another pattern";
  }
}

bool is_simple(const Regex& regex) { return as_run(regex) || is_enum(regex); }

bool is_group(const Regex& regex) { return regex.kind() == Kind::repeat && !as_run(regex); }

std::string change_in(const Parts& alternative, const Parts& first, Dialect dialect);

/// "exactly 4 digits instead of one or more"
std::string change_of_count(const CharRun& now, const CharRun& before) {
  const std::string plural = plural_for(now.members);
  const bool is_brief = plural.size() < max_noun && plural.find(" or ") == std::string::npos;
  std::string noun = is_brief ? plural : "characters";
  if (now.max == 1 && noun.ends_with('s')) noun.pop_back();
  return count_in_words(now.min, now.max) + " " + noun + " instead of " +
         count_in_words(before.min, before.max);
}

/// "also allows digits". Empty unless one class holds the other, and the rest has a short name.
std::string change_of_class(const CharSet& now, const CharSet& before) {
  const bool grows = now.includes(before);
  const CharSet& narrower = grows ? before : now;
  const CharSet rest = (now | before) - narrower;
  if (narrower.size() == 1 || (!grows && !before.includes(now)) || rest.size() > max_nameable_set) {
    return "";
  }
  const std::string words = plural_for(rest);
  return words.size() > max_phrase ? "" : (grows ? "also allows " : "allows no ") + words;
}

std::string substitution(const Part& added, const Part& removed, Dialect dialect) {
  const auto run = as_run(added.regex);
  const auto old_run = as_run(removed.regex);
  if (run && old_run && run->members == old_run->members) return change_of_count(*run, *old_run);
  if (run && old_run && run->min == old_run->min && run->max == old_run->max) {
    if (auto words = change_of_class(run->members, old_run->members); !words.empty()) return words;
  }
  const std::string now = phrase_for(added, dialect);
  const std::string before = phrase_for(removed, dialect);
  return now == before ? "another pattern" : now + " instead of " + before;
}

std::string replacement(const Part& added, const Part& removed, Dialect dialect) {
  const Regex& now = added.regex;
  const Regex& before = removed.regex;
  if (before.kind() == Kind::empty) {
    return is_optional(now) ? "also allows " + phrase_for({now.body()}, dialect)
                            : "adds " + phrase_for(added, dialect);
  }
  if (now.kind() == Kind::empty) {
    return is_optional(before) ? "does not allow " + phrase_for({before.body()}, dialect)
                               : "drops " + phrase_for(removed, dialect);
  }
  if (added.format != removed.format) return substitution(added, removed, dialect);
  if (is_group(now) && is_group(before) && now.min() == before.min() && now.max() == before.max()) {
    return change_in(template_of(now.body(), {}).parts, template_of(before.body(), {}).parts,
                     dialect);
  }
  if (is_group(now) && is_group(before) && now.body() == before.body() && now.max() > 1) {
    return "a group " + count_in_words(now.min(), now.max()) + " times instead of " +
           count_in_words(before.min(), before.max());
  }
  if (added.format == nullptr || (is_simple(now) && is_simple(before))) {
    return substitution({now}, {before}, dialect);
  }
  return "another pattern for " + std::string(added.format->name());
}

std::string change_in(const Parts& alternative, const Parts& first, Dialect dialect) {
  const Tokens changed(alternative);
  Tokens original(first);
  const std::vector<Hunk> hunks = diff(changed.tokens(), original.tokens());
  if (hunks.empty()) return "the same parts, with other characters";
  const auto words_for = [&](const Hunk& hunk) {
    return replacement(changed.part(hunk.added), original.part(hunk.removed), dialect);
  };
  const Hunk& hunk = hunks.front();
  std::string words = words_for(hunk);
  const auto is_alike = [&](const Hunk& other) { return words_for(other) == words; };
  if (hunks.size() > 1 && std::all_of(hunks.begin() + 1, hunks.end(), is_alike)) {
    return words + " in " + counted(hunks.size(), "place");
  }
  const auto is_one_group = [](const Tokens& side, Stretch stretch) {
    return stretch.size() == 1 && is_group(side.tokens()[stretch.begin]);
  };
  // A change inside a group has been placed there.
  if (!is_one_group(original, hunk.removed) || !is_one_group(changed, hunk.added)) {
    words += original.place_of(hunk.removed);
  }
  if (hunks.size() > 1) words += ", and " + counted(hunks.size() - 1, "more change");
  return words;
}

std::string change_in(const std::vector<Parts>& alternative, const std::vector<Parts>& first,
                      Dialect dialect) {
  if (alternative.size() == 1 && first.size() > 1) {
    return phrase_for({regex_of(alternative.front())}, dialect) + " instead of " +
           counted(first.size(), "format");
  }
  if (alternative.size() != first.size()) {
    return counted(alternative.size(), "format") + " instead of " + std::to_string(first.size());
  }
  std::size_t i = 0;
  while (i + 1 < first.size() && regex_of(alternative[i]) == regex_of(first[i])) ++i;
  const std::string words = change_in(alternative[i], first[i], dialect);
  return first.size() == 1 ? words : "in format " + std::to_string(i + 1) + ", " + words;
}

std::string change_of_rules(const Template& alternative, const Template& first, Dialect dialect) {
  for (const Regex& rule : alternative.conditions) {
    if (std::ranges::find(first.conditions, rule) != first.conditions.end()) continue;
    return rule.kind() == Kind::negation ? "rules out " + phrase_for({rule.body()}, dialect)
                                         : "must also be " + phrase_for({rule}, dialect);
  }
  return "drops a rule for the whole line";
}

}  // namespace

std::string difference(const Template& alternative, const Template& first,
                       const Comparison& comparison, Dialect dialect) {
  const std::string relation = !comparison.gained ? "stricter: "
                               : !comparison.lost ? "looser: "
                                                  : "";
  if (regex_of(alternative.parts) == regex_of(first.parts)) {
    return relation + change_of_rules(alternative, first, dialect);
  }
  return relation + change_in(layouts_of(alternative), layouts_of(first), dialect);
}

}  // namespace inferex
