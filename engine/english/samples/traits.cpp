#include "engine/english/samples/traits.h"

#include <algorithm>
#include <cmath>

#include "engine/english/meaning/regexes.h"
#include "engine/english/words/spelled.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;

constexpr std::string_view prefix = "has ";
/// More words than this are a vocabulary, such as the months, and not just those of the samples.
constexpr std::size_t longest_list_of_samples = 6;

class Traits {
 public:
  Traits(const Sentence& sentence, std::map<std::string, double>& features)
      : sentence_(sentence), features_(features) {}

  void visit(const Regex& regex) {
    size += std::max<double>(1, static_cast<double>(regex.text().size()));
    if (regex.kind() == Kind::repeat) visit_repeat(regex);
    if (regex.kind() == Kind::set) visit_set(regex.members());
    if (regex.kind() == Kind::literal && is_unstated(regex)) {
      const bool has_digits = characters_used(regex).intersects(chars::digit());
      add(has_digits ? "unstated digits" : "unstated text");
    }
    if (regex.kind() == Kind::negation) add("forbids");
    if (regex.kind() == Kind::either && !visit_choice(regex)) return;
    for (const Regex& child : regex.children()) visit(child);
  }

  double size = 0;

 private:
  void add(std::string_view trait) { features_[std::string(prefix) + std::string(trait)] = 1; }

  [[nodiscard]] bool is_unstated(const Regex& literal) const {
    const std::string text = to_lower(encode_utf8(literal.text()));
    return std::ranges::any_of(runs_of(text), [&](std::string_view run) {
      return run.size() > 1 && std::ranges::none_of(sentence_.tokens, [&](const Token& token) {
               return to_lower(token.text).find(run) != std::string::npos;
             });
    });
  }

  void visit_repeat(const Regex& run) {
    for (const std::uint32_t count : {run.min(), run.max()}) {
      if (count < 2 || count == Regex::unbounded) continue;
      const bool is_stated =
          std::ranges::count(sentence_.tokens, std::to_string(count), &Token::text) > 0;
      add(is_stated ? "stated count" : "unstated count");
      if (!is_stated && count == run.max() && run.min() < count && count > 2) add("unstated bound");
    }
    if (run.max() == Regex::unbounded) add(as_class(run.body()) ? "open run" : "open list");
    if (is_optional(run) && run.body().kind() == Kind::literal && run.body().text().size() > 1)
      add("optional text");
  }

  void visit_set(const CharSet& members) {
    if (members.contains('a') != members.contains('A')) add("one case");
    if (members.contains('~')) add("any character");
    if (members.includes(chars::digit()) && !members.intersects(chars::letter()) &&
        members != chars::digit())
      add("digits with marks");
  }

  /// Whether its branches need a visit.
  bool visit_choice(const Regex& choice) {
    const auto branches = choice.children();
    const auto is_text = [](const Regex& each) { return each.kind() == Kind::literal; };
    const bool is_list = std::ranges::all_of(branches, is_text);
    if (is_list && branches.size() <= longest_list_of_samples) {
      const bool is_open = std::ranges::any_of(branches, [&](auto& b) { return is_unstated(b); });
      add(is_open ? "unstated list" : "stated list");
    } else if (is_list || chars::letter().includes(characters_used(choice))) {
      add("vocabulary");
    } else if (chars::digit().includes(characters_used(choice))) {
      add("range");
    } else {
      add("branches");
      return true;
    }
    size += static_cast<double>(branches.size());
    return false;
  }

  const Sentence& sentence_;
  std::map<std::string, double>& features_;
};

}  // namespace

void set_traits(const Regex& regex, const Sentence& sentence,
                std::map<std::string, double>& features) {
  std::erase_if(features, [](const auto& each) { return each.first.starts_with(prefix); });
  Traits traits(sentence, features);
  traits.visit(regex);
  features["size"] = std::log(traits.size);
}

}  // namespace inferex::english
