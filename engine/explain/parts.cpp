#include "engine/explain/parts.h"

#include <algorithm>
#include <optional>

#include "engine/explain/class_words.h"
#include "engine/explain/wording.h"

namespace inferex {
namespace {

using source::Anchor;
using source::Group;
using source::Node;
using Nodes = std::span<const Node>;

/// A group whose meaning takes more characters than this is taken apart.
constexpr std::size_t max_part_phrase = 72;
/// And so is one with more text than this, without trying.
constexpr std::size_t max_phrased_span = 200;

std::string anchor_in_words(Anchor anchor) {
  constexpr const char* words[] = {"the start of the text",
                                   "the end of the text",
                                   "the end of the text, or just before its last line break",
                                   "the start of a line",
                                   "the end of a line",
                                   "a word boundary",
                                   "a place that is no word boundary",
                                   "the start of a word",
                                   "the end of a word",
                                   "where the last match ended"};
  return words[static_cast<std::size_t>(anchor)];
}

std::string special_in_words(const Node& node) {
  constexpr const char* words[] = {
      "a line break of any kind", "a character with its combining marks",
      "the reported match starts here", "the reported match ends here"};
  if (node.special == source::Special::outside) return node.name;
  if (node.special != source::Special::verb) return words[static_cast<std::size_t>(node.special)];
  if (node.name == "ACCEPT") return "the match succeeds here";
  if (node.name == "FAIL" || node.name == "F") return "the match fails here";
  return node.name.starts_with("MARK") || node.name.starts_with(':') ? "a mark"
                                                                     : "no backtracking past here";
}

std::string changes_in_words(const source::Flags& before, const source::Flags& after) {
  using source::Flags;
  constexpr std::tuple<bool Flags::*, const char*, const char*> rows[] = {
      {&Flags::ignore_case, "ignoring case", "minding case"},
      {&Flags::multiline, "with ^ and $ at each line", "with ^ and $ only at the ends"},
      {&Flags::dot_all, "with . taking line breaks too", "with . taking no line break"},
      {&Flags::verbose, "with spaces and # comments left out", "with spaces as they stand"},
      {&Flags::ascii, "with ASCII classes", "with Unicode classes"},
      {&Flags::unicode, "with Unicode classes", "with ASCII classes"},
      {&Flags::ungreedy, "with lazy repeats", "with greedy repeats"},
      {&Flags::named_only, "with only named groups capturing", "with all groups capturing"},
  };
  std::vector<std::string> changes;
  for (const auto& [flag, on, off] : rows) {
    if (before.*flag != after.*flag) changes.emplace_back(after.*flag ? on : off);
  }
  return listed(changes, "and");
}

std::string greed_in_words(const Node& repeat) {
  if (repeat.counts.min == repeat.counts.max || repeat.greed == source::Greed::greedy) return "";
  if (repeat.greed == source::Greed::possessive) return ", giving none back";
  return repeat.counts.max == 1 ? ", only if need be" : ", as few as possible";
}

std::string times_in_words(const Node& repeat) {
  const auto [min, max] = repeat.counts;
  return (min == 0 && max == 1 ? "optionally"
                               : count_in_words(min, max) + (max == 1 ? " time" : " times")) +
         greed_in_words(repeat);
}

class PartWriter {
 public:
  PartWriter(const source::Source& source, std::span<const KnownStretch> known)
      : source_(source), known_(known), flags_(source.flags) {}

  std::vector<TypedPart> all() && {
    add_within(source_.root, 0);
    for (const source::Span comment : source_.comments) {
      const auto next = std::ranges::find_if(
          parts_, [&](const TypedPart& part) { return part.span.start >= comment.end; });
      const std::uint32_t depth = next == parts_.begin() || next == parts_.end()
                                      ? 0
                                      : std::max(next[-1].depth, next->depth);
      if (source_.comments.size() < max_phrased_span)
        parts_.insert(next, {comment, "a comment", depth});
    }
    std::erase_if(parts_, [](const TypedPart& part) { return part.span.size() == 0; });
    if (parts_.empty() && !source_.text.empty())
      parts_.push_back({{0, static_cast<std::uint32_t>(source_.text.size())}, "the empty string"});
    return std::move(parts_);
  }

  /// Nothing if it is too long or intricate for one phrase.
  [[nodiscard]] std::optional<std::string> phrase(const Node& node) const {
    if (node.kind == source::Kind::character) return text_in_words({&node.character, 1});
    if (node.is_class()) return class_in_words(node, false);
    switch (node.kind) {
      case source::Kind::sequence:
      case source::Kind::alternation:
        return node.span.size() > max_phrased_span ? std::nullopt : series(node);
      case source::Kind::repeat:
        if (node.body().is_class()) return repeat_of_class(node);
        [[fallthrough]];
      case source::Kind::group: {
        const auto [heading, body] = heading_of(node);
        const auto inside = starting_at(*body, known_) == nullptr ? phrase(*body) : std::nullopt;
        if (!inside) return std::nullopt;
        return heading.empty() ? *inside : heading + ": " + *inside;
      }
      case source::Kind::anchor:
        return anchor_in_words(node.anchor);
      case source::Kind::reference:
        return "the same text as " + group_in_words(node.number);
      case source::Kind::call:
        return node.number == 0 ? "the whole regex again"
                                : "the pattern of " + group_in_words(node.number) + " again";
      case source::Kind::mode:
        return mode_in_words(node);
      case source::Kind::special:
        return special_in_words(node);
      default:
        return std::nullopt;
    }
  }

  /// What repeats and groups say about the first node inside them that is neither, and that node.
  [[nodiscard]] std::pair<std::string, const Node*> heading_of(const Node& outer) const {
    std::string heading;
    const Node* node = &outer;
    for (; node->kind == source::Kind::group ||
           (node->kind == source::Kind::repeat && !node->body().is_class());
         node = &node->body()) {
      if (node != &outer && starting_at(*node, known_) != nullptr) break;
      const std::string words =
          node->kind == source::Kind::repeat ? times_in_words(*node) : opening_in_words(*node);
      heading += heading.empty() || words.empty() ? words : ", " + words;
    }
    return {heading, node};
  }

 private:
  [[nodiscard]] std::string group_in_words(std::uint32_t number) const {
    const std::string& name = source_.group_names[number - 1];
    return "group " + std::to_string(number) + (name.empty() ? "" : " (" + name + ")");
  }

  [[nodiscard]] std::string opening_in_words(const Node& group) const {
    constexpr const char* words[] = {"",
                                     "",
                                     "giving nothing back",
                                     "followed by",
                                     "not followed by",
                                     "preceded by",
                                     "not preceded by",
                                     "with the same group numbers in each branch",
                                     "any text without",
                                     "as much as is there of"};
    if (group.group == Group::plain) return changes_in_words(flags_, group.flags);
    return group.group == Group::capture ? group_in_words(group.number)
                                         : words[static_cast<std::size_t>(group.group)];
  }

  [[nodiscard]] std::string mode_in_words(const Node& mode) const {
    const std::u32string_view text = source_.text_of(mode.span);
    if (text == U"\\c" || text == U"\\C") return text == U"\\c" ? "ignoring case" : "minding case";
    if (text == U"\\v") return "from here on, operators need no backslash";
    if (text == U"\\Q" || text == U"\\V") return "from here on, plain text";
    if (text == U"\\E") return "the end of the plain text";
    const std::string changes = changes_in_words(flags_, mode.flags);
    return changes.empty() ? "an option that changes no part" : "from here on, " + changes;
  }

  static std::string repeat_of_class(const Node& repeat) {
    const Node& body = repeat.body();
    const auto [min, max] = repeat.counts;
    if (max == 1) {
      const std::string one = body.kind == source::Kind::character
                                  ? text_in_words({&body.character, 1})
                                  : class_in_words(body, false);
      return (min == 0 ? "optionally " : "") + one + greed_in_words(repeat);
    }
    if (body.named == source::Named::any && min <= 1 && max == Regex::unbounded) {
      return std::string(body.members.contains('\n') ? "any text" : "any text on one line") +
             (min == 0 ? ", or none" : "") +
             (repeat.greed == source::Greed::lazy ? ", as little as possible"
                                                  : greed_in_words(repeat));
    }
    return count_in_words(min, max) + " " + class_in_words(body, true) + greed_in_words(repeat);
  }

  /// Takes the characters at the front off `items`.
  static std::u32string take_text(Nodes& items) {
    std::u32string text;
    for (; !items.empty() && items[0].kind == source::Kind::character; items = items.subspan(1))
      text += items[0].character;
    return text;
  }

  [[nodiscard]] std::optional<std::string> series(const Node& node) const {
    const bool is_choice = node.kind == source::Kind::alternation;
    std::vector<std::string> phrases;
    std::size_t length = 0;
    for (Nodes rest = node.children; !rest.empty();) {
      const Node& item = rest[0];
      const std::u32string text = is_choice ? U"" : take_text(rest);
      if (starting_at(item, known_) != nullptr) return std::nullopt;
      const auto words = text.empty() ? phrase(item) : text_in_words(text);
      // Headings and lists would run into one another.
      const bool nests =
          text.empty() && (item.kind == source::Kind::group ||
                           (item.kind == source::Kind::repeat && !item.body().is_class()));
      if (!words || nests || (is_choice && words->find(", then ") != std::string::npos))
        return std::nullopt;
      if (text.empty()) rest = rest.subspan(1);
      phrases.push_back(*words);
      length += words->size();
      if (length > max_part_phrase && phrases.size() > 1) return std::nullopt;
    }
    if (phrases.empty()) return "nothing";
    if (is_choice) return listed(phrases, "or");
    std::string all = phrases[0];
    for (const std::string& next : std::span(phrases).subspan(1)) all += ", then " + next;
    return all;
  }

  void add_within(const Node& node, std::uint32_t depth) {
    if (node.kind == source::Kind::alternation && starting_at(node, known_) == nullptr &&
        !phrase(node))
      return add_branches(node, depth);
    add_items(items_of(node), depth);
  }

  void add_branches(const Node& choice, std::uint32_t depth) {
    for (const Node& branch : choice.children) {
      const std::string lead = &branch == choice.children.data() ? "either" : "or";
      const auto words = starting_at(branch, known_) == nullptr ? phrase(branch) : std::nullopt;
      // An empty branch is shown by its bar.
      const source::Span bar = branch.span.start > choice.span.start
                                   ? source::Span{branch.span.start - 1, branch.span.start}
                                   : source::Span{branch.span.end, branch.span.end + 1};
      parts_.push_back({branch.span.size() > 0 ? branch.span : bar,
                        words ? lead + " " + *words : lead + ":", depth});
      if (!words) add_within(branch, depth + 1);
    }
  }

  void add_items(Nodes items, std::uint32_t depth, const KnownStretch* open = nullptr) {
    while (!items.empty()) {
      const Node& first = items[0];
      if (const KnownStretch* stretch = starting_at(first, known_);
          stretch != nullptr && stretch != open) {
        const bool is_said = stretch->is_whole || stretch == named_;
        if (!is_said)
          parts_.push_back({{first.span.start, stretch->nodes.back().span.end},
                            std::string(stretch->format->name()) + ":",
                            depth});
        add_items(stretch->nodes, is_said ? depth : depth + 1, stretch);
        items = items.subspan(stretch->nodes.size());
      } else if (first.kind == source::Kind::character) {
        const auto next = std::find_if(items.begin() + 1, items.end(), [&](const Node& item) {
          return item.kind != source::Kind::character || starting_at(item, known_) != nullptr;
        });
        Nodes run(items.begin(), next);
        const source::Span span{first.span.start, run.back().span.end};
        const std::u32string text = take_text(run);
        parts_.push_back({span, (text.size() > 1 ? "the text " : "") + text_in_words(text), depth});
        items = {next, items.end()};
      } else {
        add(first, depth);
        items = items.subspan(1);
      }
    }
  }

  void add(const Node& node, std::uint32_t depth) {
    if (const auto words = phrase(node)) {
      parts_.push_back({node.span, *words, depth});
      if (node.kind == source::Kind::mode) flags_ = node.flags;
      return;
    }
    if (node.kind == source::Kind::alternation) return add_branches(node, depth);
    if (node.kind == source::Kind::conditional) return add_conditional(node, depth);
    auto [heading, body] = heading_of(node);
    const KnownStretch* stretch =
        items_of(*body).empty() ? nullptr : starting_at(items_of(*body)[0], known_);
    if (stretch != nullptr && !stretch->is_whole &&
        stretch->nodes.size() == items_of(*body).size()) {
      heading += (heading.empty() ? "" : ", ") + std::string(stretch->format->name());
      named_ = stretch;
    }
    parts_.push_back({node.span, (heading.empty() ? "a group" : heading) + ":", depth});
    const source::Flags outer = std::exchange(flags_, node.flags);
    add_within(*body, depth + 1);
    flags_ = outer;
  }

  void add_conditional(const Node& node, std::uint32_t depth) {
    const Node& test = node.children[0];
    const std::string condition =
        test.kind == source::Kind::reference ? "if " + group_in_words(test.number) + " matched"
        : test.is_lookaround()               ? "if " + phrase(test).value_or("the lookaround holds")
        : test.name == "R"                   ? "within a recursion"
                                             : "only to define groups";
    parts_.push_back({node.span, condition + ":", depth});
    add_within(node.children[1], depth + 1);
    if (node.children.size() < 3) return;
    parts_.push_back({node.children[2].span, "otherwise:", depth});
    add_within(node.children[2], depth + 1);
  }

  const source::Source& source_;
  std::span<const KnownStretch> known_;
  /// Those in force before the part that is being written.
  source::Flags flags_;
  /// The stretch that the last heading named.
  const KnownStretch* named_ = nullptr;
  std::vector<TypedPart> parts_;
};

}  // namespace

std::vector<TypedPart> parts_of(const source::Source& source, std::span<const KnownStretch> known) {
  return PartWriter(source, known).all();
}

std::string meaning_of(const source::Source& source, const Node& node) {
  return PartWriter(source, {})
      .phrase(node)
      .value_or(node.kind == source::Kind::alternation ? "one of these" : "this");
}

std::string flags_in_words(const source::Source& source) {
  source::Flags flags = source.flags;
  // In JavaScript this flag changes no class.
  flags.unicode &= source.dialect != Dialect::javascript && source.dialect != Dialect::html;
  return changes_in_words({}, flags);
}

}  // namespace inferex
