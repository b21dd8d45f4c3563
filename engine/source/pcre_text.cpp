#include "engine/source/pcre_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "engine/source/classes.h"
#include "engine/source/features.h"
#include "engine/text/excerpt.h"
#include "engine/text/unicode.h"

namespace inferex::source {
namespace {

template <class Test>
bool holds_any(const Node& node, const Test& test) {
  return test(node) || std::ranges::any_of(node.children, [&](const Node& child) {
           return holds_any(child, test);
         });
}

class PcreWriter {
 public:
  PcreWriter(const Source& source, const CharSet& alphabet, Callouts callouts)
      : source_(source), alphabet_(alphabet), callouts_(callouts) {}

  PcreText whole(Extent extent) {
    if (!source_.unknown.empty())
      cannot_run(excerpt(source_.text_of(source_.unknown[0])) +
                 ", whose characters are not known here");
    text_.has_verbs = holds_any(source_.root, [](const Node& node) {
      return node.kind == Kind::special && node.special == Special::verb;
    });
    bool is_anchored = extent != Extent::search;
    for (const Node& item : items_of(source_.root)) {
      if (width(item).max > 0) break;
      is_anchored |= item.kind == Kind::anchor && item.anchor == Anchor::start;
      if (is_anchored) tried_once_.push_back(&item);
    }
    // One attempt that walks along the line has one count of steps.
    if (extent != Extent::search || !text_.has_verbs) out_ += "\\A";
    if (extent == Extent::search && !text_.has_verbs) out_ += "(?s:.*?)\\K";
    // Callouts learn from this group where the attempt started.
    out_ += "()";
    ++groups_;
    const bool recurs = holds_any(
        source_.root, [](const Node& node) { return node.kind == Kind::call && node.number == 0; });
    out_ += recurs ? opening_of(0) : "(?:";
    write(source_.root);
    out_ += ')';
    if (extent == Extent::whole) {
      mark(nullptr);
      out_ += "\\z";
    }
    if (callouts_ == Callouts::at_end) out_ += "(?C)";
    text_.pattern = std::move(out_);
    return std::move(text_);
  }

 private:
  [[noreturn]] static void cannot_run(const std::string& what) {
    throw InputError("the regex cannot be run, since it has " + what);
  }
  [[nodiscard]] bool in(Dialects dialects) const { return dialects.has(source_.dialect); }

  /// Groups go by names, which PCRE2 lets several share as .NET and `(?|…)` need.
  std::string opening_of(std::uint32_t number) {
    ++groups_;
    return "(?<g" + std::to_string(number) + ">";
  }

  void mark(const Node* node) {
    if (callouts_ != Callouts::at_parts || looks_ > 0) return;
    out_ += "(?C)";
    text_.parts[out_.size()] = node;
  }

  static void append_code(std::string& out, char32_t c) {
    if (chars::word().contains(c)) return out.push_back(static_cast<char>(c));
    std::array<char, 8> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), std::uint32_t{c}, 16).ptr;
    out.append("\\x{").append(digits.cbegin(), end).append("}");
  }

  [[nodiscard]] std::string listed(const CharSet& members) const {
    const CharSet halves = CharSet::range(0xD800, 0xDFFF);
    const CharSet present = members & alphabet_;
    std::string out;
    const auto list = [&](const CharSet& set, char32_t shift) {
      for (const auto [first, last] : set.ranges()) {
        append_code(out, first + shift);
        if (last > first) append_code(out += '-', last + shift);
      }
    };
    list(present - halves, 0);
    if (source_.reads_units()) list(present & halves, unit_shift);
    return out.empty() ? "[^\\s\\S]" : "[" + out + "]";
  }

  void write_class(const Node& node) {
    if (node.kind == Kind::character && is_astral(node.character) && source_.reads_units()) {
      out_ += listed(CharSet::of(high_surrogate(node.character)));
      out_ += listed(CharSet::of(low_surrogate(node.character)));
    } else if (node.kind == Kind::character && !node.flags.ignore_case &&
               !is_surrogate(node.character)) {
      append_code(out_, node.character);
    } else {
      CharSet units;
      for (const Node& item : node.children) {
        if (is_astral(item.character) && source_.reads_units())
          units = units | CharSet::of(high_surrogate(item.character)) |
                  CharSet::of(low_surrogate(item.character));
      }
      out_ += listed(node.negated ? node.members - units : node.members | units);
    }
  }

  [[nodiscard]] std::string spelled_anchor(const Node& node) const {
    const std::string set = listed(node.members);
    // Java and ICU take CRLF for one line break.
    const bool pairs = in({Dialect::java, Dialect::icu}) && node.members.contains('\r');
    const std::string outside_pair = pairs ? "(?!(?<=\\r)\\n)" : "";
    std::string word_start = "(?<!" + set + ")(?=" + set + ")";
    std::string word_end = "(?<=" + set + ")(?!" + set + ")";
    switch (node.anchor) {
      case Anchor::end:
        return "\\z";
      case Anchor::last_break:
        return "(?=(?:" + set + (pairs ? "|\\r\\n" : "") + ")?\\z)" + outside_pair;
      case Anchor::line_start:
        if (in({Dialect::java, Dialect::icu}))
          return "(?:\\A|(?<=" + set + "))(?!\\z)" + outside_pair;
        return "(?:\\A|(?<=" + set + (in({Dialect::pcre, Dialect::ruby}) ? ")(?!\\z))" : "))");
      case Anchor::line_end:
        return "(?=" + set + "|\\z)" + outside_pair;
      case Anchor::boundary:
        return "(?:" + word_start + "|" + word_end + ")";
      case Anchor::not_boundary:
        return "(?!" + word_start + "|" + word_end + (in({Dialect::python}) ? "|\\A\\z)" : ")");
      case Anchor::word_start:
        return word_start;
      case Anchor::word_end:
        return word_end;
      default:
        return "\\A";
    }
  }

  void write_repeat(const Node& node) {
    const Node& body = node.body();
    const bool is_bare = body.is_class() && callouts_ != Callouts::at_parts;
    const bool clears = in({Dialect::javascript}) && holds_any(body, [](const Node& part) {
                          return part.is_group(Group::capture);
                        });
    const std::size_t outer = std::exchange(turn_, clears && looks_ == 0 ? ++groups_ : turn_);
    if (!is_bare) out_ += turn_ != outer ? "(" : "(?:";
    write(body);
    if (!is_bare) out_ += ')';
    turn_ = outer;
    out_ += "{" + std::to_string(node.counts.min) + "," +
            (node.counts.max == Regex::unbounded ? "" : std::to_string(node.counts.max)) + "}";
    out_ += node.greed == Greed::lazy ? "?" : node.greed == Greed::possessive ? "+" : "";
    text_.scans |= node.greed == Greed::possessive || node.counts.min > max_nesting;
  }

  void write_lookaround(const Node& node) {
    const auto varies = [](const Node& part) {
      return width(part).min != width(part).max ||
             (part.kind == Kind::repeat && part.counts.min != part.counts.max);
    };
    const bool negated = node.group == Group::not_ahead || node.group == Group::not_behind;
    const bool behind = node.group >= Group::behind;
    text_.scans |=
        width(node.body()).max > max_nesting && std::ranges::count(tried_once_, &node) == 0;
    ++looks_;
    if (behind && holds_any(node.body(), varies)) {
      // PCRE2 looks behind only by a fixed length. So this steps back one character at a time,
      // until the body matches up to the rest of the line.
      const std::string rest = std::to_string(++groups_);
      const std::string again = std::to_string(++groups_);
      out_ += negated ? "(?!" : "(?=";
      out_ += "(?=((?s:.*+)))((?=(?:";
      write(node.body());
      out_ += ")\\g{" + rest + "}\\z)|(?<=(?=(?" + again + "))(?s:.))))";
      text_.scans = true;
    } else {
      out_.append(behind ? "(?<" : "(?").append(negated ? "!" : "=");
      write(node.body());
      out_ += ')';
    }
    --looks_;
  }

  void write_group(const Node& node) {
    if (node.is_lookaround()) return write_lookaround(node);
    if (node.group == Group::absent) cannot_run("an absence group");
    if (node.group == Group::prefix) {
      for (const Node& item : items_of(node.body())) {
        out_ += "(?:";
        write(item);
      }
      for (std::size_t i = 0; i < items_of(node.body()).size(); ++i) out_ += ")?";
      return;
    }
    if (node.group == Group::capture) {
      out_ += opening_of(node.number);
      text_.captures.push_back({&node, groups_, looks_ == 0 ? turn_ : 0});
    } else {
      out_ += node.group == Group::atomic ? "(?>" : "(?:";
      text_.scans |= node.group == Group::atomic;
    }
    write(node.body());
    out_ += ')';
  }

  void write_conditional(const Node& node) {
    const Node& test = node.children[0];
    out_ += "(?";
    if (test.is_lookaround()) {
      write_lookaround(test);
    } else {
      out_ +=
          "(" +
          (test.kind == Kind::reference ? "<g" + std::to_string(test.number) + ">" : test.name) +
          ")";
    }
    for (std::size_t i = 1; i < node.children.size(); ++i) {
      if (i > 1) out_ += '|';
      write(node.children[i]);
    }
    out_ += ')';
  }

  void write_special(const Node& node) {
    switch (node.special) {
      case Special::line_break:
        out_ += "(?>\\r\\n|" + listed(vertical_space()) + ")";
        break;
      case Special::grapheme:
        out_ += "\\X";
        break;
      case Special::match_start:
        out_ += "\\K";
        break;
      case Special::match_end:
        out_ += "()";
        text_.match_end = ++groups_;
        break;
      case Special::verb:
        out_ += "(*" + node.name + ")";
        break;
      case Special::outside:
        cannot_run(node.name);
    }
  }

  void write(const Node& node) {
    const bool is_wrapper = node.kind == Kind::sequence || node.kind == Kind::repeat ||
                            node.kind == Kind::mode ||
                            (node.kind == Kind::group && !node.is_lookaround());
    // A callout before the first branch stands for the whole choice.
    if (!is_wrapper) mark(&node);
    if (node.is_class()) return write_class(node);
    const std::string name = "g" + std::to_string(node.number);
    switch (node.kind) {
      case Kind::sequence:
        for (const Node& item : node.children) {
          const bool is_choice = item.kind == Kind::alternation;
          if (is_choice) out_ += "(?:";
          write(item);
          if (is_choice) out_ += ')';
        }
        break;
      case Kind::alternation:
        for (const Node& branch : node.children) {
          if (&branch != node.children.data()) out_ += '|';
          write(branch);
        }
        break;
      case Kind::repeat:
        return write_repeat(node);
      case Kind::group:
        return write_group(node);
      case Kind::anchor:
        out_ += spelled_anchor(node);
        break;
      case Kind::reference: {
        const std::string text = (node.flags.ignore_case ? "(?i:\\k<" : "(?:\\k<") + name + ">)";
        // In these, a reference to a group that took no part matches.
        out_ += in({Dialect::javascript, Dialect::vim}) ? "(?(<" + name + ">)" + text + ")" : text;
        text_.scans = true;
        break;
      }
      case Kind::call:
        out_ += "(?&" + name + ")";
        break;
      case Kind::conditional:
        return write_conditional(node);
      case Kind::special:
        return write_special(node);
      default:
        break;
    }
  }

  const Source& source_;
  const CharSet& alphabet_;
  Callouts callouts_;
  PcreText text_;
  /// The assertions that stand first in an anchored regex.
  std::vector<const Node*> tried_once_;
  std::string out_;
  std::size_t groups_ = 0;
  std::size_t turn_ = 0;
  std::size_t looks_ = 0;
};

}  // namespace

PcreText pcre_text(const Source& source, Extent extent, const CharSet& alphabet,
                   Callouts callouts) {
  return PcreWriter(source, alphabet, callouts).whole(extent);
}

}  // namespace inferex::source
