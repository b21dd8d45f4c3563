// A regex is for a format when each takes the other's strings: the regex takes the format's
// examples and refuses its near misses, and the format takes strings made from the regex. A regex
// that takes the examples of many formats is for none of them.
#include "engine/explain/known.h"

#include <algorithm>
#include <utility>

#include "engine/automata/matcher.h"
#include "engine/explain/examples.h"
#include "engine/source/lower.h"
#include "engine/template/template_of.h"
#include "engine/template/tokens.h"
#include "engine/text/utf8.h"

namespace inferex {
namespace {

using source::Node;
using Nodes = std::span<const Node>;

/// Each takes about 0.1 ms.
constexpr std::size_t max_tries = 10;
constexpr std::size_t max_stretch_length = 600;
constexpr std::size_t max_rival_formats = 12;
constexpr std::size_t formats_checked = 3;
constexpr std::uint32_t strings_made = 4;
/// A shorter part of a regex, such as `\.\d+`, fits some format by chance. So do fewer bare digits.
constexpr std::uint32_t telling_length = 5;
constexpr std::uint32_t telling_digits = 12;

struct Exemplified {
  const formats::Format* format;
  std::vector<std::string_view> examples;
};

const std::vector<Exemplified>& exemplified() {
  static const auto all = [] {
    std::vector<Exemplified> rows;
    for (const formats::Format& format : formats::catalogue()) {
      if (format.use() <= formats::Use::alone) rows.push_back({&format, format.examples()});
    }
    return rows;
  }();
  return all;
}

class Recogniser {
 public:
  explicit Recogniser(const source::Source& source) : source_(source) {}

  void visit(const Node& node, bool is_root = false) {
    if (node.is_lookaround() || node.is_class()) return;
    Nodes items = items_of(node);
    const auto takes_nothing = [](const Node& item) { return width(item).max == 0; };
    while (!items.empty() && takes_nothing(items.front())) items = items.subspan(1);
    while (!items.empty() && takes_nothing(items.back())) items = items.first(items.size() - 1);
    if (items.size() == 1 && items[0].kind == source::Kind::group)
      return visit(items[0].body(), is_root);
    if (recognise(items, is_root)) return;
    if (node.kind != source::Kind::sequence) return visit_within(node);
    // Fields end at spaces and quotes.
    for (auto start = items.begin(); start != items.end();) {
      const auto end = std::find_if(start, items.end(), is_gap);
      const Nodes field(start, end);
      if (field.size() == items.size() || field.size() < 2 || !recognise(field, false)) {
        for (const Node& item : field) visit_within(item);
      }
      start = end == items.end() ? end : end + 1;
    }
  }

  std::vector<KnownStretch> found;

 private:
  static bool is_gap(const Node& item) {
    static const CharSet gaps = chars::space() | CharSet::of(U"\"'[]()<>=");
    const Node& one = item.kind == source::Kind::repeat ? item.body() : item;
    return one.is_class() && gaps.includes(one.members & chars::ascii() & CharSet::range(' ', '~'));
  }

  void visit_within(const Node& node) {
    if (node.is_lookaround() || node.is_class()) return;
    for (const Node& child : node.children) visit(child);
  }

  bool recognise(Nodes nodes, bool is_whole) {
    if (nodes.empty() || nodes.back().span.end - nodes.front().span.start > max_stretch_length ||
        tries_ == max_tries)
      return false;
    std::vector<Regex> parts;
    for (const Node& node : nodes) parts.push_back(text_taken(source_, node, true));
    const Regex regex = Regex::concat(std::move(parts));
    // Text, one run and a list of words say all there is to say themselves.
    if (regex.children().empty() || as_run(regex) || is_enum(regex) || may_be_empty(regex))
      return false;
    const std::uint32_t shortest = length_bounds(regex).min;
    const CharSet used = characters_used(regex);
    if (shortest < (chars::digit().includes(used) ? telling_digits : is_whole ? 1 : telling_length))
      return false;
    const bool needs_marks =
        !chars::word().includes(CharSet::of(Sampler(source_, 1).text_of(nodes)));
    ++tries_;
    Matcher matcher(regex);
    std::vector<std::pair<double, KnownStretch>> rivals;
    for (const auto& [format, examples] : exemplified()) {
      Part field{regex};
      for (const std::string_view example : examples) {
        if (matcher.matches(example)) field.values.push_back(decode_utf8(example));
      }
      if (field.values.empty()) continue;
      if (rivals.size() == max_rival_formats) return false;
      const double share =
          static_cast<double>(field.values.size()) / static_cast<double>(examples.size());
      // Among those that the values are a sign of, the commonest and best covered wins.
      const bool is_sign = support_for(*format, field) > 0;
      const bool is_telling = is_sign || (needs_marks && shortest >= telling_length &&
                                          format->frequency() == formats::Frequency::common);
      const double rank =
          is_telling ? share + (is_sign ? 3 : 1) - static_cast<double>(format->frequency()) : 0;
      rivals.emplace_back(rank, KnownStretch{nodes, format, std::move(field.values), is_whole});
    }
    std::ranges::stable_sort(rivals, std::greater(), [](const auto& rival) { return rival.first; });
    for (auto& [rank, stretch] :
         std::span(rivals).first(std::min(rivals.size(), formats_checked))) {
      if (rank <= 0 || !is_no_wider(stretch, matcher)) continue;
      found.push_back(std::move(stretch));
      return true;
    }
    return false;
  }

  bool is_no_wider(const KnownStretch& stretch, Matcher& matcher) const {
    const auto misses = stretch.format->near_misses();
    const auto taken =
        std::ranges::count_if(misses, [&](std::string_view miss) { return matcher.matches(miss); });
    if (2 * taken > std::ssize(misses)) return false;
    std::uint32_t fitting = 0;
    // A rarer format needs more than its shape, which `[A-Z]{3}-\d+` shares with `JAN-2024`.
    bool has_sign = stretch.format->frequency() == formats::Frequency::common;
    for (std::uint32_t seed = 0; seed < strings_made; ++seed) {
      const std::u32string made = Sampler(source_, seed).text_of(stretch.nodes);
      fitting +=
          formats::spellings(*stretch.format, std::array{std::u32string_view(made)}, {}, 1).size();
      has_sign = has_sign || formats::surprise(*stretch.format, made).has_value();
    }
    // The shortest string often falls short of the format.
    return has_sign && fitting + 1 >= strings_made;
  }

  const source::Source& source_;
  std::size_t tries_ = 0;
};

}  // namespace

std::vector<KnownStretch> known_stretches(const source::Source& source) {
  Recogniser recogniser(source);
  recogniser.visit(source.root, true);
  return std::move(recogniser.found);
}

const KnownStretch* starting_at(const Node& node, std::span<const KnownStretch> known) {
  const auto found =
      std::ranges::find(known, &node, [](const KnownStretch& one) { return one.nodes.data(); });
  return found == known.end() ? nullptr : &*found;
}

}  // namespace inferex
