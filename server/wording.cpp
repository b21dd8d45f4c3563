#include "server/wording.h"

#include <algorithm>
#include <cmath>

#include "engine/candidates/excerpt.h"

namespace inferex::server {

std::string percentage(double probability) {
  const long rounded = std::lround(100 * probability);
  if (rounded < 1) return "under 1%";
  if (rounded > 99) return "over 99%";
  return std::to_string(rounded) + "%";
}

std::string verb_for(const Witness& witness) {
  return witness.matched_by_candidate ? "accepts" : "rejects";
}

std::string contrast_of(const Candidate& candidate) {
  const auto& witness = candidate.witness;
  return joined(
      {candidate.difference, witness ? verb_for(*witness) + " " + excerpt(witness->text) : ""});
}

void add_new_notes(std::vector<std::string>& notes, const std::vector<std::string>& more) {
  for (const std::string& note : more) {
    if (std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(note);
  }
}

std::string joined(const std::vector<std::string>& phrases) {
  std::string text;
  for (const std::string& phrase : phrases) {
    if (!phrase.empty()) text.append(text.empty() ? "" : " · ").append(phrase);
  }
  return text;
}

}  // namespace inferex::server
