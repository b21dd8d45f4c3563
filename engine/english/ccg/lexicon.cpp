#include "engine/english/ccg/lexicon.h"

#include <algorithm>
#include <utility>

namespace inferex::english {

Meaning::Meaning(std::string_view text)
    : whole(text),
      category_name(text.substr(0, text.find(' '))),
      category(category_name.text),
      term(text.substr(std::min(text.size(), category_name.text.size() + 1))) {}

const Meaning& Lexicon::add_meaning(std::string_view text) {
  return meanings_.emplace_back(keep(text));
}

Entry& Lexicon::add(std::string_view phrase, const Meaning& meaning, float prior, bool plural) {
  phrase = keep(phrase);
  Entry& entry = entries_.emplace_back(Entry{Symbol(phrase), &meaning, prior, plural});
  if (phrase.empty()) {
    silent_.push_back(&entry);
    return entry;
  }
  std::uint64_t prefix = empty_hash;
  for (std::size_t begin = 0; begin < phrase.size();) {
    const std::size_t end = std::min(phrase.find(' ', begin), phrase.size());
    const std::string_view word = phrase.substr(begin, end - begin);
    prefix = hash_text(word, begin == 0 ? prefix : hash_text(" ", prefix));
    // A known prefix has only known words.
    if (prefixes_.try_emplace(prefix).second) learn(word);
    begin = end + 1;
  }
  entry.next_of_phrase = std::exchange(prefixes_[entry.phrase.hash].entries, &entry);
  return entry;
}

void Lexicon::learn(std::string_view word) {
  if (known_.try_emplace(hash_text(word)).second) words_.push_back(word);
}

bool Lexicon::knows(std::string_view word) const { return known_.contains(hash_text(word)); }

// A block never outgrows what it reserved, so views into it stay valid.
std::string_view Lexicon::keep(std::string_view text) {
  constexpr std::size_t block_size = 1 << 12;
  if (text_blocks_.empty() ||
      text_blocks_.back().size() + text.size() > text_blocks_.back().capacity()) {
    text_blocks_.emplace_back().reserve(std::max(block_size, text.size()));
  }
  std::string& block = text_blocks_.back();
  block += text;
  return std::string_view(block).substr(block.size() - text.size());
}

}  // namespace inferex::english
