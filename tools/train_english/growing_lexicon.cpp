#include "tools/train_english/growing_lexicon.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "engine/english/meaning/term.h"
#include "tools/train_english/splitter.h"
#include "tools/train_english/writing.h"

namespace inferex::english {
namespace {

constexpr float strength_for_halves = 0.15F;
constexpr float support_weight = 0.7F;
constexpr float alignment_weight = 0.5F;
/// A split is dropped if its halves align this much worse than the whole.
constexpr float alignment_slack = 1.5F;
/// An entry for which no sentence vouches costs this much, and one more for each word.
constexpr float recall_cost = 3;

std::string joined(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

}  // namespace

GrowingLexicon::GrowingLexicon(std::span<const Template> sentences, Terms& terms, Lexicon& lexicon)
    : terms_(terms), lexicon_(lexicon), alignment_(sentences, terms), vouchers_(sentences.size()) {
  for (const Template& sentence : sentences) count_phrases(sentence);
  for (std::size_t i = 0; i < sentences.size(); ++i) vouch(i, record_of(sentences[i]), 1);
  for (std::size_t i = 0; i < sentences.size(); ++i) take_back(i);
}

void GrowingLexicon::leave_out(std::size_t sentence) {
  for (const auto& [record, strength] : vouchers_[sentence]) {
    set_prior(*record, record->support - strength, 0);
  }
}

void GrowingLexicon::take_back(std::size_t sentence) {
  for (const auto& [record, strength] : vouchers_[sentence]) set_prior(*record, record->support, 0);
}

void GrowingLexicon::expect_new_sentences() {
  for (Record& record : records_) set_prior(record, record.support, 1);
}

void GrowingLexicon::split(std::size_t sentence, const Entry& entry) {
  Record& record = *by_entry_.at(&entry);
  if (!record.halves) {
    record.halves.emplace();
    for (const auto& [left, right] : splits_of(record.source, terms_)) {
      const float alignment = alignment_.score(left) + alignment_.score(right);
      if (alignment < record.alignment - alignment_slack) continue;
      record.halves->push_back(&record_of(left));
      record.halves->push_back(&record_of(right));
    }
  }
  vouch(sentence, record, 1);
  for (Record* half : *record.halves) vouch(sentence, *half, strength_for_halves);
}

GrowingLexicon::Record& GrowingLexicon::record_of(const Template& source) {
  const std::string phrase = joined(source.phrase);
  const std::uint64_t meaning_hash =
      hash_pair(hash_text(source.category), terms_[source.term].hash);
  Record*& record = by_content_[hash_pair(hash_text(phrase), meaning_hash)];
  if (record != nullptr) return *record;
  const Meaning*& meaning = meanings_[meaning_hash];
  if (meaning == nullptr) {
    meaning = &lexicon_.add_meaning(source.category + ' ' + write_term(source.term, terms_));
  }
  Entry& entry = lexicon_.add(phrase, *meaning, 0);
  record = &records_.emplace_back(Record{source, &entry, alignment_.score(source)});
  by_entry_[&entry] = record;
  return *record;
}

void GrowingLexicon::count_phrases(const Template& sentence) {
  std::unordered_set<std::uint64_t> phrases;
  for (auto begin = sentence.phrase.begin(); begin != sentence.phrase.end(); ++begin) {
    for (auto last = begin; last != sentence.phrase.end(); ++last) {
      phrases.insert(hash_text(joined({begin, last + 1})));
    }
  }
  for (const std::uint64_t phrase : phrases) ++sentences_with_[phrase];
}

void GrowingLexicon::vouch(std::size_t sentence, Record& record, float strength) {
  float& so_far = vouchers_[sentence][&record];
  record.support += std::max(strength - so_far, 0.0F);
  so_far = std::max(so_far, strength);
}

void GrowingLexicon::set_prior(Record& record, float support, float new_sentences) {
  const float sentences = std::max(sentences_with_[record.entry->phrase.hash], support);
  const float trust = support < strength_for_halves / 2
                          ? -recall_cost - static_cast<float>(record.source.phrase.size())
                          : support_weight * std::log(support / (sentences + new_sentences));
  record.entry->prior = trust + alignment_weight * record.alignment;
}

}  // namespace inferex::english
