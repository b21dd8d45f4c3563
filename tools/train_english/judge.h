#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/train_english/suite.h"

namespace inferex::english {

/// When a parse counts as correct. All but `dfa` are the ablations of the published system.
enum class Equality : std::uint8_t {
  dfa,        ///< the same language, over printable ASCII and the tab
  string,     ///< the same tree
  heuristic,  ///< the same tree after local rewriting
  execution,  ///< the same answers on sample strings
};

/// Gives the task strings to accept, drawn from the regex, and near misses to reject.
void add_tests(const Regex& reference, Task& task);

/// Compares regexes with the gold ones, and remembers its verdicts.
class Judge {
 public:
  explicit Judge(Equality equality = Equality::dfa) : equality_(equality) {}

  [[nodiscard]] bool equal(const Regex& regex, const Regex& gold);
  /// By its strings to accept and reject, if it has any, and otherwise by its truth.
  [[nodiscard]] bool solves(const Regex& regex, const Task& task);

 private:
  struct Probe {
    std::u32string line;
    bool matches;
  };

  bool decide(const Regex& regex, const Regex& gold);
  bool same_on_probes(const Regex& regex, const Regex& gold);
  bool same_automaton(const Regex& regex, const Regex& gold);

  Equality equality_;
  std::unordered_map<std::uint64_t, bool> verdicts_;
  /// For each gold regex, the lines that have told others from it, or that were drawn for it.
  std::unordered_map<std::size_t, std::vector<Probe>> probes_;
};

}  // namespace inferex::english
