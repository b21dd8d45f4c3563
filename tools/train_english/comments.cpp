#include "tools/train_english/comments.h"

#include <algorithm>
#include <deque>
#include <map>
#include <random>
#include <set>

#include "engine/english/ccg/symbol.h"

namespace inferex::english {
namespace {

class Generator {
 public:
  struct Phrase {
    std::string english;
    std::string regex;
  };

  explicit Generator(std::string_view rules) {
    std::string_view name;
    for (std::string_view line : pieces(rules, "\n")) {
      if (line.empty() || line.starts_with('#')) continue;
      if (!line.starts_with("  ")) {
        name = line;
        if (name == "catalogued") add_catalogue();
        continue;
      }
      line.remove_prefix(2);
      const bool is_weighted = line.size() > 2 && line.substr(1, 2) == "x ";
      const int weight = is_weighted ? take_piece(line, " ")[0] - '0' : 1;
      const std::string_view english = take_piece(line, " => ");
      for (int i = 0; i < weight; ++i) rules_[name].emplace_back(english, line);
    }
  }

  Phrase expand(std::string_view name) {
    const auto& choices = rules_.at(name);
    const auto [english, regex] = choices[random_() % choices.size()];
    Bindings bindings;
    std::string words = substitute(choose_words(english), &Phrase::english, bindings);
    return {std::move(words), substitute(regex, &Phrase::regex, bindings)};
  }

 private:
  using Bindings = std::map<std::string, Phrase>;

  // The rules of `catalogued` are the names of the formats that are not rare.
  void add_catalogue() {
    for (const formats::Format& format : formats::catalogue()) {
      if (format.use() == formats::Use::part || format.frequency() == formats::Frequency::rare)
        continue;
      std::string& regex = texts_.emplace_back("(?'" + std::string(format.id()) + ">)");
      std::ranges::replace(regex, '-', '_');
      auto names = format.other_names();
      names.resize(std::min<std::size_t>(names.size(),
                                         format.frequency() == formats::Frequency::common ? 4 : 0));
      names.push_back(format.name());
      for (const std::string_view name : names) {
        if (name.find_first_of("{<") == std::string_view::npos)
          rules_["catalogued"].emplace_back(name, regex);
      }
    }
  }

  // Each `{a|b}` becomes one of its choices.
  std::string choose_words(std::string_view english) {
    std::string chosen;
    while (!english.empty()) {
      chosen += take_piece(english, "{");
      const std::string choices = std::string(take_piece(english, "}")) + '|';
      const std::vector<std::string_view> all = pieces(choices, "|");
      chosen += all[random_() % all.size()];
    }
    return chosen;
  }

  // `<name>` and `<name 2>` are separate expansions, each the same on both sides of a rule.
  std::string substitute(std::string_view text, std::string Phrase::* side, Bindings& bindings) {
    std::string result;
    while (!text.empty()) {
      result += take_piece(text, "<");
      if (text.empty()) break;
      std::string_view reference = take_piece(text, ">");
      const auto [bound, is_new] = bindings.try_emplace(std::string(reference));
      if (is_new) bound->second = expand(take_piece(reference, " "));
      result += bound->second.*side;
    }
    return result;
  }

  std::map<std::string_view, std::vector<std::pair<std::string_view, std::string_view>>> rules_;
  std::deque<std::string> texts_;
  std::mt19937 random_{1};
};

}  // namespace

Suite generate_comments(std::string_view rules, std::size_t count) {
  constexpr std::size_t tries_per_comment = 20;
  Generator generator(rules);
  std::set<std::string> seen;
  Suite suite;
  for (std::size_t i = 0; i < tries_per_comment * count && suite.size() < count; ++i) {
    auto [english, regex] = generator.expand("comment");
    for (std::size_t at = 0; (at = regex.find("(?'", at)) != std::string::npos;)
      regex[at + 2] = '<';
    if (seen.insert(english).second) suite.push_back(task_of(std::move(english), std::move(regex)));
  }
  return suite;
}

}  // namespace inferex::english
