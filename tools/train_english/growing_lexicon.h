// A lexicon that starts with whole sentences and grows by splitting.
//
// An entry's prior is the log of the share of the sentences with its phrase that vouch for it, plus
// how well its words and its regex align. A sentence vouches fully for the entries of its correct
// parses, and a little for their halves.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/english/ccg/lexicon.h"
#include "tools/train_english/alignment.h"

namespace inferex::english {

class GrowingLexicon {
 public:
  GrowingLexicon(std::span<const Template> sentences, Terms& terms, Lexicon& lexicon);

  /// Sets the priors as if the sentence had not been seen. It then has to be parsed with what the
  /// others taught, as a new sentence must, and is recalled only where that fails.
  void leave_out(std::size_t sentence);
  void take_back(std::size_t sentence);
  /// Sets the priors for a sentence that is not one of those given.
  void expect_new_sentences();

  /// Adds the halves of an entry that a correct parse of the sentence uses.
  void split(std::size_t sentence, const Entry& entry);
  [[nodiscard]] const Entry& entry_of(const Template& sentence) {
    return *record_of(sentence).entry;
  }

 private:
  struct Record {
    Template source;
    Entry* entry = nullptr;
    float alignment = 0;
    float support = 0;
    std::optional<std::vector<Record*>> halves;
  };

  Record& record_of(const Template& source);
  void count_phrases(const Template& sentence);
  void vouch(std::size_t sentence, Record& record, float strength);
  void set_prior(Record& record, float support, float new_sentences);

  Terms& terms_;
  Lexicon& lexicon_;
  Alignment alignment_;
  std::deque<Record> records_;
  ByHash<Record*> by_content_;
  std::unordered_map<const Entry*, Record*> by_entry_;
  ByHash<const Meaning*> meanings_;
  /// By the hash of a phrase.
  ByHash<float> sentences_with_;
  /// For each sentence, how strongly it vouches for each entry.
  std::vector<std::unordered_map<Record*, float>> vouchers_;
};

}  // namespace inferex::english
