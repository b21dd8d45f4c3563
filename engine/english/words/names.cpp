#include "engine/english/words/sentence.h"

#include <algorithm>
#include <set>

#include "engine/english/ccg/symbol.h"
#include "engine/english/model_text.h"
#include "engine/english/words/spelled.h"
#include "engine/formats/catalogue.h"

namespace inferex::english {
namespace {

using formats::Format;

constexpr std::uint32_t longest_name = 7;
constexpr std::size_t names_offered = 3;
/// Room for the names of the catalogue, so that the tables need not grow at start-up.
constexpr std::size_t buckets = 1 << 12;

/// Sums of the hashes of words: as they are spelled, and with synonyms made one.
struct Bag {
  std::uint64_t spelled = 0, meant = 0;
};

std::string_view stem_of(std::string_view word) {
  if (word.ends_with("sses") || word.ends_with("hes") || word.ends_with("xes"))
    word.remove_suffix(1);
  const bool has_ending = word.size() > 2 && is_letter(word[0]) && !word.ends_with("ss") &&
                          word != "https" &&
                          (word.ends_with('s') || word.ends_with("sse") || word.ends_with("he") ||
                           word.ends_with("xe"));
  return word.substr(0, word.size() - (has_ending ? 1 : 0));
}

template <typename Visit>
void for_each_stem(std::string_view text, Visit visit) {
  const std::string lower = to_lower(text);
  for (std::string_view rest = lower; !rest.empty();) {
    const std::string_view run = take_run(rest);
    if (!is_alphanumeric(run[0]) && run != "+" && run != "#") continue;
    visit(hash_pair(hash_text(stem_of(run)), 0));
  }
}

struct Index {
  Index() {
    for (const std::string_view line : pieces(synonyms_text, "\n")) {
      const std::size_t equals = line.find("= ");
      if (line.starts_with('#') || equals == std::string_view::npos) continue;
      const std::uint64_t meant = bag_of(line.substr(0, equals)).meant;
      for_each_stem(line.substr(equals), [&](std::uint64_t word) { synonyms[word] = meant; });
    }
    for (const Format& format : formats::catalogue()) {
      auto names = format.other_names();
      names.push_back(format.name());
      for (const std::string_view name : names) {
        Bag bag;
        for_each_stem(name, [&](std::uint64_t word) {
          ++uses[word];
          add(word, bag);
        });
        spelled.try_emplace(bag.spelled, &format);
        const Format*& rival = meant[bag.meant];
        if (rival == nullptr || format.frequency() < rival->frequency()) rival = &format;
      }
    }
  }

  [[nodiscard]] Bag bag_of(std::string_view text, Bag bag = {}) const {
    for_each_stem(text, [&](std::uint64_t word) { add(word, bag); });
    return bag;
  }

  void add(std::uint64_t word, Bag& bag) const {
    const std::uint64_t* const synonym = find_in(synonyms, word);
    if (synonym == nullptr || *synonym != 0) bag.spelled += word;
    bag.meant += synonym != nullptr ? *synonym : word;
  }

  ByHash<std::uint64_t> synonyms;
  ByHash<int> uses{buckets};
  ByHash<const Format*> spelled{buckets}, meant{buckets};
};

const Index& index() {
  static const Index built;
  return built;
}

/// Visits each stretch of plain words that starts and ends with one that counts.
template <typename Visit>
void for_each_phrase(const std::vector<Token>& tokens, Visit visit) {
  for (std::uint32_t begin = 0; begin < tokens.size(); ++begin) {
    Bag bag;
    for (std::uint32_t end = begin;
         end < std::min<std::size_t>(tokens.size(), begin + longest_name);) {
      const Token& token = tokens[end++];
      if (token.placeholder == placeholder::quoted || token.placeholder == placeholder::mask ||
          token.text.find_first_of(",;:.()") == 0)
        break;
      const Bag before = std::exchange(bag, index().bag_of(token.word, bag));
      if (bag.spelled == 0) break;
      if (bag.spelled != before.spelled) visit(begin, end, bag);
    }
  }
}

// "INI section header" is "INI section" and another word of the same row's names.
void add_longer_names(Name name, const Format& format, const std::vector<Token>& tokens,
                      std::vector<Name>& names) {
  std::vector<std::string_view> all = format.other_names();
  all.push_back(format.name());
  std::set<std::uint64_t> own;
  for (const std::string_view each : all) for_each_stem(each, [&](auto word) { own.insert(word); });
  const auto is_own = [&](const Token& token) {
    return token.word.size() > 3 && token.word != "with" &&
           token.placeholder != placeholder::mask &&
           own.contains(index().bag_of(token.word).spelled);
  };
  const std::uint32_t end = name.end;
  for (bool is_first = true;; is_first = false, --name.begin) {
    for (name.end = end;; ++name.end) {
      if (!is_first || name.end != end) names.push_back(name);
      if (name.end == tokens.size() || !is_own(tokens[name.end])) break;
    }
    if (name.begin == 0 || !is_own(tokens[name.begin - 1])) break;
  }
}

}  // namespace

std::vector<Name> names_in(const std::vector<Token>& tokens) {
  std::vector<Name> names;
  ByHash<std::string_view> modifiers;
  Bag whole;
  for (const Token& token : tokens)
    whole = index().bag_of(token.placeholder == placeholder::mask ? token.placeholder : token.word,
                           whole);
  if (const auto* found = find_in(index().spelled, whole.spelled);
      found != nullptr && whole.spelled != 0) {
    names.push_back({0, static_cast<std::uint32_t>(tokens.size()), "<whole>", (*found)->id()});
  }
  for_each_phrase(tokens, [&](std::uint32_t begin, std::uint32_t end, Bag bag) {
    const auto* found = find_in(index().spelled, bag.spelled);
    // Alone, "code" and "number" name nothing.
    if (found == nullptr && bag.meant != index().bag_of("id").meant)
      found = find_in(index().meant, bag.meant);
    if (found == nullptr || (*found)->use() == formats::Use::part) return;
    const Format& format = **found;
    // A word of the lexicon, such as "length" or "point", seldom means the format of that name.
    const bool is_vague = end == begin + 1 && tokens[begin].placeholder == placeholder::known;
    const bool is_script = format.group() == "text" && format.use() != formats::Use::named;
    names.push_back({begin, end,
                     is_script  ? "<script>"
                     : is_vague ? "<vague>"
                                : "<format>",
                     format.id()});
    if (names.back().placeholder == "<format>")
      add_longer_names(names.back(), format, tokens, names);
    for (const formats::Variant& variant : format.variants()) {
      for (const auto modifier : variant.modifiers)
        modifiers[index().bag_of(modifier).meant] = modifier;
    }
  });
  for_each_phrase(tokens, [&](std::uint32_t begin, std::uint32_t end, Bag bag) {
    if (const auto* found = find_in(modifiers, bag.meant))
      names.push_back({begin, end, "<modifier>", *found});
  });
  return names;
}

bool is_in_a_name(std::string_view word) {
  return index().uses.contains(index().bag_of(word).spelled);
}

std::vector<std::string> nearest_names(const std::vector<Token>& tokens) {
  // A word that many names have, such as "number", says little.
  constexpr int most_uses = 60;
  ByHash<double> worth;
  for (const Token& token : tokens) {
    if (token.placeholder == placeholder::known || token.placeholder == placeholder::number)
      continue;
    for_each_stem(token.word, [&](std::uint64_t word) {
      const int* const uses = find_in(index().uses, word);
      if (uses != nullptr && *uses < most_uses && is_in_a_name(token.word))
        worth[word] = 1.0 / *uses;
    });
  }
  std::vector<std::tuple<double, formats::Frequency, std::string_view>> near;
  for (const Format& format : formats::catalogue()) {
    double shared = 0;
    for_each_stem(format.name(), [&](auto word) { shared += worth[word]; });
    if (shared > 0) near.emplace_back(-shared, format.frequency(), format.name());
  }
  std::ranges::sort(near);
  std::vector<std::string> names(std::min(near.size(), names_offered));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::get<2>(near[i]);
  return names;
}

}  // namespace inferex::english
