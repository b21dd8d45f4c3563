#include "engine/english/ccg/lookup.h"

#include <limits>

#include "engine/english/words/sentence.h"

namespace inferex::english {
namespace {

constexpr float usual_skip_prior = -1;
constexpr std::uint32_t longest_phrase = std::numeric_limits<std::uint64_t>::digits;

// `match` has no entry yet, and `hash` is that of its phrase so far.
void add_longer_matches(const Sentence& sentence, const Lexicon& lexicon, const Match& match,
                        std::uint64_t hash, std::vector<Match>& matches) {
  const std::uint32_t length = match.end - match.begin;
  if (match.end == sentence.tokens.size() || length == longest_phrase) return;
  if (length > 0) hash = hash_text(" ", hash);
  const auto go_on = [&](std::string_view key, std::uint64_t slot) {
    const std::uint64_t longer_hash = hash_text(key, hash);
    const Lexicon::Prefix* prefix = lexicon.find(longer_hash);
    if (prefix == nullptr) return;
    Match longer{nullptr, match.begin, match.end + 1, match.slots | slot << length};
    for (longer.entry = prefix->entries; longer.entry != nullptr;
         longer.entry = longer.entry->next_of_phrase) {
      if (longer.entry->meaning->category != skipped_word) matches.push_back(longer);
    }
    add_longer_matches(sentence, lexicon, longer, longer_hash, matches);
  };
  const Token& token = sentence.tokens[match.end];
  if (token.word != token.placeholder) go_on(token.word, 0);
  go_on(token.placeholder, 1);
}

float skip_prior(const Token& token, const Lexicon& lexicon) {
  for (const std::string_view key : {std::string_view(token.word), token.placeholder}) {
    const Lexicon::Prefix* prefix = lexicon.find(hash_text(key));
    if (prefix == nullptr) continue;
    for (const Entry* entry = prefix->entries; entry != nullptr; entry = entry->next_of_phrase) {
      if (entry->meaning->category == skipped_word) return entry->prior;
    }
  }
  return usual_skip_prior;
}

}  // namespace

Lookup look_up(const Sentence& sentence, const Lexicon& source) {
  const std::vector<Name> names =
      source.knows("<format>") ? names_in(sentence.tokens) : std::vector<Name>();
  ByHash<bool> words;
  for (const Name& name : names) words[hash_text(name.placeholder)] = true;
  for (const Token& token : sentence.tokens)
    words.insert({{hash_text(token.word), true}, {hash_text(token.placeholder), true}});
  Lookup lookup{source.expanded(&words)};
  const Lexicon& lexicon = source.has_patterns() ? lookup.own : source;
  for (std::uint32_t begin = 0; begin < sentence.tokens.size(); ++begin) {
    add_longer_matches(sentence, lexicon, {nullptr, begin, begin}, empty_hash, lookup.matches);
    lookup.skip_priors.push_back(skip_prior(sentence.tokens[begin], lexicon));
  }
  for (const Name& name : names) {
    // The words of a name are not strange words, to be taken as a label.
    std::erase_if(lookup.matches, [&](const Match& match) {
      return (name.placeholder == "<format>" || name.placeholder == "<script>") &&
             match.begin >= name.begin && match.end <= name.end &&
             match.entry->meaning->category_name.text.starts_with('L') && match.name.empty();
    });
    const Lexicon::Prefix* prefix = lexicon.find(hash_text(name.placeholder));
    for (const Entry* entry = prefix->entries; entry != nullptr; entry = entry->next_of_phrase) {
      lookup.matches.push_back({entry, name.begin, name.end, 0, name.value});
    }
  }
  return lookup;
}

}  // namespace inferex::english
