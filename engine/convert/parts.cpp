#include "engine/convert/parts.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/convert/target.h"
#include "engine/dialects/group_names.h"
#include "engine/source/classes.h"
#include "engine/source/features.h"
#include "engine/source/lower.h"
#include "engine/text/cancellation.h"
#include "engine/text/excerpt.h"
#include "engine/text/unicode.h"
#include "engine/text/utf8.h"

namespace inferex::converting {
namespace {

using namespace source;

class Converter {
 public:
  Converter(const Source& source, const ConvertOptions& options, Flags flags, CharSet domain)
      : source_(source),
        dialect_(options.dialect),
        target_(source, options.dialect, flags, std::move(domain)) {}

  Conversion whole() && {
    const bool ignores_case = target_.flags.ignore_case;
    std::string& text = result_.pattern.text;
    if (dialect_ == Dialect::vim) {
      text = ignores_case ? "\\v\\c" : "\\v\\C";
    } else if (ignores_case && has(features::inline_flags)) {
      text = target_.flags.unicode_case ? "(?iu)" : "(?i)";
    }
    result_.needs_ignore_case_flag = ignores_case && text.empty();
    result_.pattern.needs_unicode_flag = target_.flags.unicode && dialect_ == Dialect::javascript;
    for (const Span span : source_.unknown) refuse(span, "its characters are not known here");
    const std::vector<std::string>& names = source_.group_names;
    const bool is_mixed = std::ranges::count(names, "") > 0;
    // .NET would renumber mixed groups, and Ruby would drop those without a name.
    keeps_names_ = !(is_mixed && in(features::repeats_names)) &&
                   (has(features::angle_name) || has(features::python_name));
    text += written(source_.root, true);
    if (text.empty()) text = target_.grouped("");
    if (result_.obstacles.empty())
      check({0, static_cast<std::uint32_t>(source_.text.size())}, text);
    add_notes();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool in(Dialects dialects) const { return dialects.has(dialect_); }
  [[nodiscard]] bool has(const Feature& feature) const { return in(feature.dialects); }
  [[nodiscard]] std::string title() const { return std::string(title_of(dialect_)); }

  std::string refuse(Span span, const std::string& why) {
    result_.obstacles.push_back({span, excerpt(source_.text_of(span)) + ": " + why});
    return "";
  }

  std::string lacks(const Node& node, std::string_view what) {
    return refuse(node.span, title() + " has no " + std::string(what));
  }

  /// Lets the target's reader find what it refuses, such as a count that is too high.
  void check(Span span, const std::string& text) {
    std::string why;
    if (!target_.read(text, &why) && (!why.empty() || span.size() == source_.text.size()))
      refuse(span, why.empty() ? title() + " cannot say this" : why);
  }

  void note(std::string text) {
    if (std::ranges::count(result_.pattern.notes, text) == 0)
      result_.pattern.notes.push_back(std::move(text));
  }

  void add_notes() {
    std::string moves;
    for (const auto& [before, after] : numbers_) {
      const std::string& name = source_.group_names[before - 1];
      const bool loses_name = !name.empty() && !keeps_names_;
      if (before == after && !loses_name) continue;
      moves += (moves.empty() ? "" : ", ") + (loses_name ? excerpt(name) : std::to_string(before)) +
               " is " + std::to_string(after);
    }
    if (!moves.empty()) note("Groups go by other numbers now: " + moves + ".");
    if (!source_.comments.empty()) note("The comments are left out.");
    if (has_choice_) {
      note("The same lines match, but a match may end elsewhere: " +
           std::string(title_of(in(features::takes_longest) ? dialect_ : source_.dialect)) +
           " takes the longest alternative, not the first.");
    }
  }

  std::string grouped(const std::string& body) { return target_.grouped(body); }

  /// `is_last` says that nothing follows the node, not even the end of a capture.
  std::string written(const Node& node, bool is_last = false) {
    CancellationScope::poll();
    if (node.is_class()) return written_class(node);
    switch (node.kind) {
      case Kind::sequence:
        return written_items(node, is_last);
      case Kind::alternation:
        if (!has_choice_ &&
            in(features::takes_longest) != features::takes_longest.has(source_.dialect))
          has_choice_ = !is_deterministic(text_taken(source_, node, true));
        return written_branches(node.children, is_last);
      case Kind::repeat:
        return written_repeat(node);
      case Kind::group:
        return written_group(node);
      case Kind::anchor:
        return written_anchor(node, is_last);
      case Kind::reference:
        return written_reference(node);
      case Kind::call:
        if (!has(features::g_call)) return lacks(node, "recursion");
        return dialect_ == Dialect::ruby ? "\\g<" + target_of(node) + ">"
                                         : "(?" + std::to_string(node.number) + ")";
      case Kind::conditional:
        return written_conditional(node);
      case Kind::special:
        return written_special(node);
      default:
        return "";
    }
  }

  std::string written_class(const Node& node) {
    if (auto text = target_.spell_class(node.members, &node)) {
      const bool splits = dialect_ == Dialect::dotnet && node.kind != Kind::character &&
                          std::ranges::any_of(decode_utf8(*text), is_astral);
      if (!splits) return *text;
    }
    if (node.kind == Kind::character) return lacks(node, "way to write this character");
    return lacks(
        node, node.named == Named::any || node.kind == Kind::bracket || node.named == Named::other
                  ? "class with just these characters"
                  : "class for Unicode's " + node.name);
  }

  std::string written_items(const Node& node, bool is_last) {
    std::string text;
    bool after_reference = false;
    for (const Node& item : node.children) {
      if (item.kind == Kind::alternation) open_plain();
      std::string piece = written(item, is_last && &item == &node.children.back());
      if (item.kind == Kind::alternation) piece = grouped(piece);
      if (after_reference && !piece.empty() && chars::digit().contains(piece[0]))
        piece = "[" + piece.substr(0, 1) + "]" + piece.substr(1);
      if (!piece.empty()) after_reference = item.kind == Kind::reference;
      text += piece;
    }
    return text;
  }

  std::string written_branches(std::span<const Node> branches, bool is_last) {
    std::string text;
    const std::set<std::uint32_t> before = surely_set_;
    for (const Node& branch : branches) {
      text += (&branch == branches.data() ? "" : "|") + written(branch, is_last);
      surely_set_ = before;
    }
    return text;
  }

  /// ERE's only groups capture, and so take a number.
  void open_plain() { groups_ += has(features::plain_group) ? 0 : 1; }

  std::string written_repeat(const Node& node) {
    const Node& body = node.body();
    const bool is_unit_pair = is_astral(body.character) && dialect_ == Dialect::dotnet;
    const bool is_atom = (body.is_class() && !is_unit_pair) || body.kind == Kind::reference ||
                         body.kind == Kind::call || body.is_group(Group::plain) ||
                         body.is_group(Group::capture);
    const std::set<std::uint32_t> before = surely_set_;
    if (!is_atom) open_plain();
    const std::string atom = is_atom ? written(body) : grouped(written(body));
    if (node.counts.min == 0) surely_set_ = before;
    const bool is_lazy = node.greed == Greed::lazy && node.counts.min != node.counts.max;
    if (is_lazy && !has(features::lazy)) return lacks(node, features::lazy.name);
    if (is_lazy && in({Dialect::postgresql}) != (source_.dialect == Dialect::postgresql))
      note(
          "The same lines match, but a match may end elsewhere: in PostgreSQL the first repeat "
          "decides whether all of it is lazy.");
    const std::uint32_t highest =
        node.counts.max == Regex::unbounded ? node.counts.min : node.counts.max;
    if (highest > max_count_of(dialect_))
      return lacks(node, "counts above " + with_commas(max_count_of(dialect_)));
    const std::string quantifier = target_.quantifier(node.counts, is_lazy);
    if (node.greed != Greed::possessive) return atom + quantifier;
    if (has(features::possessive) && (dialect_ != Dialect::ruby || quantifier.size() == 1))
      return atom + quantifier + "+";
    if (has(features::atomic_group)) return target_.looking(Group::atomic, atom + quantifier);
    if (body.is_class() && node.counts.max == Regex::unbounded && has(features::lookahead))
      return atom + quantifier + target_.looking(Group::not_ahead, atom);
    return lacks(node, features::possessive.name);
  }

  std::string written_capture(const Node& node) {
    if (!numbers_.try_emplace(node.number, ++groups_).second)
      return lacks(node, "two groups with one number");
    std::string opening = "(";
    if (!node.name.empty() && keeps_names_) {
      const bool is_python = in({Dialect::python, Dialect::re2, Dialect::rust});
      const auto opening_for = [&](const std::string& name) {
        return (is_python ? "(?P<" : "(?<") + name + ">";
      };
      const bool is_usable = target_.read(opening_for(node.name) + ")") &&
                             std::ranges::count(taken_names_, node.name) == 0 &&
                             node.name.find('$') == std::string::npos;
      const std::string name =
          is_usable ? node.name : printing::group_name(node.name, taken_names_, dialect_);
      if (!is_usable) note("The group " + excerpt(node.name) + " is now " + excerpt(name) + ".");
      taken_names_.push_back(names_[node.number] = name);
      opening = opening_for(name);
    }
    opening += written(node.body());
    surely_set_.insert(node.number);
    return opening + ")";
  }

  std::string written_group(const Node& node) {
    if (node.group == Group::capture) return written_capture(node);
    if (node.group == Group::absent) return lacks(node, features::absence.name);
    if (node.is_lookaround() || node.group == Group::atomic) {
      const Feature& feature = node.group == Group::atomic   ? features::atomic_group
                               : node.group >= Group::behind ? features::lookbehind
                                                             : features::lookahead;
      if (!has(feature)) return lacks(node, feature.name);
      const std::set<std::uint32_t> before = surely_set_;
      std::string text = target_.looking(node.group, written(node.body()));
      if (node.group == Group::not_ahead || node.group == Group::not_behind) surely_set_ = before;
      if (node.group >= Group::behind) check(node.span, text);
      return text;
    }
    open_plain();
    if (node.group == Group::prefix) {
      std::string text;
      for (const Node& item : items_of(node.body())) {
        open_plain();
        text += grouped(written(item));
        text.pop_back();
      }
      for (std::size_t i = 0; i < items_of(node.body()).size(); ++i) text += ")?";
      return grouped(text);
    }
    const bool changes_case = node.flags.ignore_case != target_.flags.ignore_case &&
                              has(features::flag_group) && !in({Dialect::vim, Dialect::java});
    if (!changes_case) return grouped(written(node.body()));
    target_.flags.ignore_case = node.flags.ignore_case;
    const std::string body = written(node.body());
    target_.flags.ignore_case = !node.flags.ignore_case;
    return (node.flags.ignore_case ? "(?i:" : "(?-i:") + body + ")";
  }

  std::string written_anchor(const Node& node, bool is_last) {
    if (auto text = target_.spell_anchor(node)) return *text;
    if (node.anchor == Anchor::last_break && is_last) {
      note("A line break that ends the text is now part of the match.");
      const std::string breaks = target_.spell_class(node.members).value_or("\\n");
      return (node.members.contains('\r') ? grouped("\\r\\n|" + breaks) : breaks) + "?$";
    }
    const bool is_word = node.anchor >= Anchor::boundary && node.anchor <= Anchor::word_end;
    if (is_word && node.anchor <= Anchor::not_boundary)
      return lacks(node, "boundary with just these word characters");
    return lacks(node, node.anchor == Anchor::last_break
                           ? "anchor that also matches before a last line break"
                           : "such anchor");
  }

  /// The number or name that a reference goes by in the result.
  std::string target_of(const Node& node) {
    if (names_.contains(node.number) && (!node.name.empty() || dialect_ == Dialect::ruby))
      return names_[node.number];
    return std::to_string(numbers_.contains(node.number) ? numbers_[node.number] : node.number);
  }

  std::string written_reference(const Node& node) {
    if (!has(features::reference)) return lacks(node, features::reference.name);
    if (!numbers_.contains(node.number)) return refuse(node.span, "it stands before its group");
    if (node.flags.ignore_case != target_.flags.ignore_case)
      return lacks(node, "way to ignore case in only a part");
    const std::string group = target_of(node);
    const bool is_named = !chars::digit().contains(group[0]);
    if (!is_named && group.size() > 1 && in({Dialect::ere, Dialect::vim}))
      return lacks(node, "references past \\9");
    std::string text = !is_named                     ? "\\" + group
                       : dialect_ == Dialect::python ? "(?P=" + group + ")"
                                                     : "\\k<" + group + ">";
    constexpr Dialects matches_unset{Dialect::javascript, Dialect::vim};
    if (surely_set_.contains(node.number) ||
        in(matches_unset) == matches_unset.has(source_.dialect))
      return text;
    if (!in(matches_unset) && has(features::conditional))
      return "(?(" + condition_on(group) + ")" + text + ")";
    return refuse(
        node.span,
        "its group may take no part, and then it matches in only one of the two dialects");
  }

  [[nodiscard]] std::string condition_on(const std::string& group) const {
    return dialect_ == Dialect::ruby && !chars::digit().contains(group[0]) ? "<" + group + ">"
                                                                           : group;
  }

  std::string written_conditional(const Node& node) {
    const Node& test = node.children[0];
    if (!has(features::conditional)) return lacks(node, features::conditional.name);
    if (test.is_lookaround() && !has(features::look_condition))
      return lacks(test, features::look_condition.name);
    if (test.kind == Kind::special && !in({Dialect::pcre})) return lacks(test, "such condition");
    const std::string condition =
        test.is_lookaround()
            ? written(test)
            : "(" + (test.kind == Kind::special ? test.name : condition_on(target_of(test))) + ")";
    return "(?" + condition + written_branches(std::span(node.children).subspan(1), false) + ")";
  }

  std::string written_special(const Node& node) {
    for (const std::string& spelling :
         {encode_utf8(source_.text_of(node.span)), std::string("\\K"), std::string("\\zs")}) {
      const auto back = target_.read(spelling);
      if (back && back->kind == Kind::special && back->special == node.special &&
          back->name == node.name)
        return spelling;
    }
    if (node.special == Special::line_break && has(features::lookahead)) {
      const auto others = target_.spell_class(vertical_space() - CharSet::of('\r'));
      return grouped("\\r\\n|\\r" + target_.looking(Group::not_ahead, "\\n") + "|" +
                     others.value_or("\\n"));
    }
    constexpr const char* names[] = {"\\R", "class for a letter with its marks",
                                     "way to move the start of a match",
                                     "way to move the end of a match", "(*…) verbs"};
    return node.special == Special::outside
               ? lacks(node, "way to match " + node.name)
               : lacks(node, names[static_cast<std::size_t>(node.special)]);
  }

  const Source& source_;
  Dialect dialect_;
  Target target_;
  Conversion result_;
  bool keeps_names_ = true;
  bool has_choice_ = false;
  std::uint32_t groups_ = 0;
  /// Each is by a group's number in the source.
  std::map<std::uint32_t, std::uint32_t> numbers_;
  std::map<std::uint32_t, std::string> names_;
  std::set<std::uint32_t> surely_set_;
  std::vector<std::string> taken_names_;
};

}  // namespace

Conversion convert_under(const Source& source, const ConvertOptions& options, Flags flags,
                         CharSet domain) {
  return Converter(source, options, flags, std::move(domain)).whole();
}

}  // namespace inferex::converting
