#include "engine/explain/examples.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/automata/compare.h"
#include "engine/source/lower.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using source::Anchor;
using source::Group;
using source::Node;

constexpr std::size_t examples_wanted = 3;
constexpr std::uint32_t max_seeds = 60;
/// Nodes that one walk may visit, which also bounds its text.
constexpr std::size_t max_sampler_steps = 20'000;
/// A string that was made to match has no need to backtrack far.
constexpr std::uint32_t example_steps = 50'000;
constexpr std::size_t example_states = 1000;
constexpr std::size_t max_calls = 3;

constexpr auto filler_words = std::to_array<std::u32string_view>(
    {U"foo", U"bar", U"demo", U"alpha", U"beta", U"test", U"item", U"hello"});

/// The classes to draw from, the most readable first.
const std::array<CharSet, 6>& tiers() {
  static const std::array<CharSet, 6> all{chars::lower(),           chars::upper(),
                                          chars::digit(),           CharSet::of(' '),
                                          CharSet::range('!', '~'), CharSet::of('\n')};
  return all;
}

}  // namespace

Sampler::Sampler(const source::Source& source, std::uint32_t seed,
                 std::span<const KnownStretch> known)
    : source_(source),
      seed_(seed),
      known_(known),
      random_(seed * 7919 + 1),
      runs_(std::size_t{seed} * 2) {
  random_.discard(2);
}

std::u32string Sampler::text_of(std::span<const Node> nodes) && {
  add_items(nodes);
  return text_ + ahead_;
}

std::u32string Sampler::text_before(const Node& node) && {
  goal_ = &node;
  add(source_.root);
  return std::move(text_);
}

bool Sampler::leads_to_goal(const Node& node) const {
  return goal_ != nullptr && node.span.start <= goal_->span.start &&
         goal_->span.end <= node.span.end;
}

void Sampler::add_items(std::span<const Node> items) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    const KnownStretch* stretch = starting_at(items[i], known_);
    if (stretch == nullptr) {
      add(items[i]);
      continue;
    }
    if (++steps_ > max_sampler_steps) return;
    text_ += stretch->examples[seed_ % stretch->examples.size()];
    i += stretch->nodes.size() - 1;
  }
}

void Sampler::add(const Node& node) {
  if (&node == goal_) steps_ = max_sampler_steps;
  if (++steps_ > max_sampler_steps || text_.size() > max_sampler_steps) return;
  // A lone dot is most often meant as one.
  if (node.is_class())
    return add_one(node.members,
                   seed_ == 0 && node.named == source::Named::any ? '.' : node.character);
  const auto children = std::span(node.children);
  switch (node.kind) {
    case source::Kind::sequence:
      return add_items(children);
    case source::Kind::alternation: {
      auto branch =
          std::ranges::find_if(children, [&](const Node& one) { return leads_to_goal(one); });
      if (branch == children.end())
        branch = children.begin() + static_cast<std::ptrdiff_t>(seed_ < examples_wanted
                                                                    ? seed_ % children.size()
                                                                    : below(children.size()));
      return add_items({branch, 1});
    }
    case source::Kind::repeat:
      return add_repeat(node);
    case source::Kind::group:
      return add_group(node);
    case source::Kind::anchor:
      return add_anchor(node);
    case source::Kind::reference:
      text_ += captured_[node.number];
      break;
    case source::Kind::call:
      if (const Node* group = ++calls_ <= max_calls ? source_.group(node.number) : nullptr)
        add(*group);
      break;
    case source::Kind::conditional: {
      const bool holds = children[0].kind == source::Kind::reference
                             ? captured_.contains(children[0].number)
                             : seed_ % 2 == 0 && children[0].is_lookaround();
      if (holds || children.size() > 2) add(children[holds ? 1 : 2]);
      break;
    }
    case source::Kind::special:
      if (node.special <= source::Special::grapheme)
        text_ += node.special == source::Special::line_break ? U'\n' : U'é';
      break;
    default:
      break;
  }
}

std::u32string Sampler::aside(const Node& node) {
  std::u32string text = std::exchange(text_, {});
  std::u32string ahead = std::exchange(ahead_, {});
  add(node);
  std::swap(text, text_);
  std::swap(ahead, ahead_);
  return text + ahead;
}

void Sampler::add_group(const Node& node) {
  if (node.group == Group::ahead) {
    // After `.*` the wanted text can stand anywhere, so it goes after what other lookaheads want.
    auto items = items_of(node.body());
    const bool floats =
        items.size() > 1 && items[0].kind == source::Kind::repeat && items[0].counts.min == 0;
    std::u32string wanted;
    for (const Node& item : items.subspan(floats ? 1 : 0)) wanted += aside(item);
    if (floats || ahead_.empty()) ahead_ += wanted;
  } else if (node.group == Group::behind) {
    if (text_.empty()) text_ = aside(node.body());
  } else if (!node.is_lookaround() && node.group != Group::absent) {
    const std::size_t start = text_.size();
    add_items({&node.body(), 1});
    if (node.group == Group::capture)
      captured_[node.number] = text_.substr(std::min(start, text_.size()));
  }
}

void Sampler::add_repeat(const Node& node) {
  const Node& body = node.body();
  const auto [min, max] = node.counts;
  std::u32string_view word;
  std::size_t turns = seed_ == 0 ? (max > 1 ? 2 : 1) : seed_ == 1 ? 0 : below(3);
  if (body.is_class() && body.members.size() > 1 && max > 1 &&
      body.members.intersects(CharSet::range('!', '~'))) {
    word = filler_words[runs_++ % filler_words.size()];
    const bool is_wordy =
        body.members.includes(chars::lower()) || body.members.includes(chars::upper());
    if (seed_ != 1)
      turns = seed_ >= tame_seeds ? below(word.size() * 3) : is_wordy ? word.size() : 2 + below(2);
    if (seed_ >= tame_seeds || !is_wordy) word = {};
    turns = std::max(turns, ahead_.size());
  } else if (body.is_class() && seed_ == 0) {
    turns = 1;
  }
  if (goal_ != nullptr) turns = leads_to_goal(body) ? 1 : 0;
  turns = std::clamp<std::size_t>(turns, min, max);
  for (std::size_t i = 0, letter = 0; i < turns && steps_ < max_sampler_steps; ++i) {
    if (word.empty()) {
      add_items({&body, 1});
      continue;
    }
    ++steps_;
    if (letter == word.size()) {
      word = filler_words[runs_++ % filler_words.size()];
      letter = 0;
    }
    add_one(body.members, word[letter++] ^ (body.members.includes(chars::lower()) ? 0 : 0x20));
  }
}

void Sampler::add_anchor(const Node& node) {
  // Text beside the match can satisfy these two.
  if (node.anchor == Anchor::not_boundary && text_.empty() && seed_ % 2 == 0) text_ += 'x';
  if (node.anchor == Anchor::line_start && !text_.empty() && text_.back() != '\n' && seed_ % 2 == 0)
    text_ += '\n';
  const bool is_boundary = node.anchor == Anchor::boundary || node.anchor == Anchor::not_boundary;
  if (is_boundary && seed_ >= tame_seeds && below(2) == 0) (text_.empty() ? text_ : ahead_) += 'x';
}

void Sampler::add_one(const CharSet& members, char32_t wished) {
  if (!ahead_.empty() && members.contains(ahead_[0])) {
    text_ += ahead_[0];
    ahead_.erase(0, 1);
    return;
  }
  if (wished != 0 && !is_surrogate(wished) && members.contains(wished))
    return text_.push_back(wished);
  CharSet choices = seed_ >= tame_seeds ? members & CharSet::range(' ', '~') : CharSet();
  // A class of digits and a few letters, such as hex digits, shows both.
  if (choices.empty() && !members.includes(chars::lower()) && members.includes(chars::digit()))
    choices = members & (chars::digit() |
                         (members.intersects(chars::lower()) ? chars::lower() : chars::upper()));
  for (const CharSet& tier : tiers()) {
    if (choices.empty()) choices = members & tier;
  }
  if (choices.empty()) choices = members - CharSet::range(0xD800, 0xDFFF);
  if (choices.empty()) return;
  // The first few of a script are its commonest.
  constexpr std::size_t max_choices = 95;
  std::size_t index = below(std::min(choices.size(), max_choices));
  for (const auto [first, last] : choices.ranges()) {
    if (index <= last - first) return text_.push_back(first + static_cast<char32_t>(index));
    index -= last - first + 1;
  }
}

std::vector<std::string> examples_of(const source::Source& source, source::Extent extent,
                                     source::Runner& runner, std::span<const KnownStretch> known) {
  std::vector<std::string> examples;
  std::vector<std::u32string> tried;
  std::size_t slow_ones = 0;
  runner.limit_steps(example_steps);
  const auto consider = [&](const std::u32string& text) {
    if (std::ranges::find(tried, text) != tried.end()) return;
    tried.push_back(text);
    try {
      if (std::string line = encode_utf8(text); runner.matches(line))
        examples.push_back(std::move(line));
    } catch (const LimitError&) {
      ++slow_ones;
    }
  };
  // The shortest string comes late, as it tells the least.
  for (std::uint32_t turn = 0;
       turn < max_seeds && examples.size() < examples_wanted && slow_ones < examples_wanted;
       ++turn) {
    if (turn >= (known.empty() ? Sampler::tame_seeds : Sampler::tame_seeds / 2) &&
        !examples.empty())
      break;
    const std::uint32_t seed = turn == 1 ? 2 : turn == 2 ? 1 : turn;
    consider(Sampler(source, seed, seed < Sampler::tame_seeds / 2 ? known : known.first(0))
                 .text_of({&source.root, 1}));
  }
  if (examples.empty()) {
    try {
      const auto lowered =
          lower(source, {.search = extent == source::Extent::search, .ascii = true});
      if (const auto text = shortest_only_in(lowered.regex, Regex::nothing(), example_states))
        consider(*text);
    } catch (const LimitError&) {
      return examples;
    }
  }
  if (examples.size() > 1) std::erase(examples, "");
  return examples;
}

}  // namespace inferex
