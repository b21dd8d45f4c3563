#include "engine/candidates/skeleton.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "engine/candidates/generalise.h"
#include "engine/candidates/parts.h"
#include "engine/regex/properties.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using Kind = Regex::Kind;

constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
/// In choosing where to cut, a change costs as much as this many slots gain.
constexpr std::size_t slots_per_change = 4;

CharSet word_characters() { return chars::word() | CharSet::of(U".-") | ~chars::ascii(); }

bool is_wordlike(const Regex& regex) {
  const CharSet alphabet = characters_used(regex);
  return has_alphanumerics(alphabet) && word_characters().includes(alphabet);
}

Regex relaxed(const Regex& regex, Slack slack) {
  const CharSet alphabet = characters_used(regex);
  if (!has_alphanumerics(alphabet)) {
    const bool is_spacing = chars::space().includes(alphabet);
    const bool is_run = regex.kind() == Kind::repeat && regex.max() > 1 && as_run(regex);
    return is_spacing || is_run ? CharRun{alphabet, 1, Regex::unbounded}.regex() : Regex::nothing();
  }
  if (slack == Slack::token) {
    return CharRun{alphabet | ~chars::space(), 0, Regex::unbounded}.regex();
  }
  if (!is_wordlike(regex) && !as_run(regex) && !is_enum(regex)) return Regex::nothing();
  return CharRun{alphabet | word_characters(), 1, Regex::unbounded}.regex();
}

/// The best way found to take the line up to `position` with the slots so far.
struct Step {
  std::size_t position = 0;
  std::size_t changes = 0;
  std::size_t changed_bytes = 0;
  /// In the layer before.
  std::size_t parent = none;

  [[nodiscard]] bool beats(const Step& other) const {
    return std::tie(changes, changed_bytes) < std::tie(other.changes, other.changed_bytes);
  }
};

using Layer = std::vector<Step>;

/// Keeps the best step to each position.
void prune(Layer& layer) {
  std::stable_sort(layer.begin(), layer.end(), [](const Step& a, const Step& b) {
    return a.position != b.position ? a.position < b.position : a.beats(b);
  });
  const auto same_position = [](const Step& a, const Step& b) { return a.position == b.position; };
  layer.erase(std::unique(layer.begin(), layer.end(), same_position), layer.end());
}

Alignment trace(const std::vector<Layer>& layers, std::size_t depth, const Step& last,
                std::string_view line) {
  Alignment alignment{.depth = depth};
  const Step* step = &last;
  for (std::size_t slot = depth; slot-- > 0;) {
    const Step& from = layers[slot][step->parent];
    if (step->changes > from.changes) {
      alignment.changes.push_back(
          {slot, line.substr(from.position, step->position - from.position)});
    }
    step = &from;
  }
  return alignment;
}

}  // namespace

Skeleton::Skeleton(const Format& format, Slack slack) : slack_(slack) {
  for (std::size_t origin = 0; origin < format.size(); ++origin) {
    const Piece& part = format[origin];
    for (const Regex& token : tokens_of(part.regex)) {
      // The pieces of a word such as `amd\d+` share a slot, or each would take a shred of "all".
      const Slot* last = slots_.empty() ? nullptr : &slots_.back();
      if (last != nullptr && is_wordlike(last->part.regex) && is_wordlike(token) &&
          (last->origin == origin || (last->part.name.empty() && part.name.empty()))) {
        replace(slots_.size() - 1,
                {Regex::concat({last->part.regex, token}), part.name, part.meaning});
      } else {
        slots_.push_back(slot_for({token, part.name, part.meaning}, origin));
      }
    }
  }
}

Skeleton::Slot Skeleton::slot_for(Piece part, std::size_t origin) const {
  const Regex loose = relaxed(part.regex, slack_);
  Matcher exact(part.regex);
  return {std::move(part), origin, loose, std::move(exact), Matcher(loose)};
}

Alignment Skeleton::align(std::string_view line, std::size_t max_changes, std::size_t& budget) {
  std::vector<Layer> layers{{Step{}}};
  std::vector<std::size_t> lengths;
  for (Slot& slot : slots_) {
    Layer next;
    for (std::size_t parent = 0; parent < layers.back().size() && budget > 0; ++parent) {
      const Step from = layers.back()[parent];
      const auto extend = [&](Matcher& matcher, std::size_t changes) {
        matcher.prefix_lengths(line.substr(from.position), lengths);
        budget -= std::min(budget, 1 + lengths.size());
        for (const std::size_t length : lengths) {
          next.push_back({from.position + length, from.changes + changes,
                          from.changed_bytes + changes * length, parent});
        }
      };
      extend(slot.exact_matcher, 0);
      if (from.changes < max_changes) extend(slot.relaxed_matcher, 1);
    }
    if (next.empty()) break;
    prune(next);
    layers.push_back(std::move(next));
  }

  if (layers.size() > slots_.size() && layers.back().back().position == line.size()) {
    Alignment alignment = trace(layers, slots_.size(), layers.back().back(), line);
    alignment.complete = true;
    return alignment;
  }
  // A cut falls after a separator, and never after free text, which could hide any mismatch.
  std::size_t best_depth = 0;
  const Step* best = layers.front().data();
  for (std::size_t depth = 1; depth < layers.size(); ++depth) {
    const CharSet alphabet = characters_used(slots_[depth - 1].part.regex);
    if (alphabet.includes(chars::dot())) break;
    if (has_alphanumerics(alphabet)) continue;
    const Step& step = *std::min_element(layers[depth].begin(), layers[depth].end(),
                                         [](const Step& a, const Step& b) { return a.beats(b); });
    if (depth + slots_per_change * best->changes > best_depth + slots_per_change * step.changes) {
      best_depth = depth;
      best = &step;
    }
  }
  return trace(layers, best_depth, *best, line);
}

std::size_t Skeleton::strangeness(const Change& change) const {
  const Regex& regex = slots_[change.slot].part.regex;
  const CharSet alphabet = characters_used(regex);
  const bool is_number = chars::digit().includes(alphabet);
  const bool is_word = (regex.kind() == Kind::literal || is_enum(regex)) && !is_number;
  if (is_word && has_alphanumerics(alphabet)) return change.text.size();
  const CharSet familiar =
      alphabet.intersects(chars::digit()) ? alphabet | chars::digit() : alphabet;
  std::size_t strange = 0;
  for (std::string_view rest = change.text; !rest.empty();) {
    const std::size_t size = rest.size();
    if (!familiar.contains(take_character(rest))) strange += size - rest.size();
  }
  return strange;
}

std::optional<Piece> Skeleton::apply(const Change& change) {
  if (slots_[change.slot].exact_matcher.matches(change.text)) return std::nullopt;
  Piece old = slots_[change.slot].part;
  replace(change.slot, {generalised(old.regex, change.text), old.name});
  return old;
}

void Skeleton::replace(std::size_t slot, const Piece& part) {
  slots_[slot] = slot_for(part, slots_[slot].origin);
}

void Skeleton::cut(std::size_t depth) {
  if (depth < slots_.size()) {
    for (Slot& slot : slots_) {
      if (slot.origin == slots_[depth].origin) slot.part = {slot.part.regex};
    }
  }
  slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(depth), slots_.end());
  slots_.push_back(slot_for({CharRun{chars::dot(), 1, Regex::unbounded}.regex()}, none));
}

Format Skeleton::format() const {
  Format format;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Piece& part = slots_[i].part;
    if (i == 0 || slots_[i].origin != slots_[i - 1].origin) {
      format.push_back(part);
      continue;
    }
    format.back().regex = Regex::concat({format.back().regex, part.regex});
    if (part.meaning.empty()) format.back().meaning = {};
  }
  return format;
}

Regex Skeleton::outline() const {
  std::vector<Regex> factors;
  factors.reserve(slots_.size());
  for (const Slot& slot : slots_) factors.push_back(Regex::either({slot.part.regex, slot.relaxed}));
  return Regex::concat(std::move(factors));
}

}  // namespace inferex
