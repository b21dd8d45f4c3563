#include "server/wording.h"

#include <algorithm>
#include <cmath>

#include "engine/text/excerpt.h"
#include "protocol/printable.h"
#include "server/strings.h"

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

std::string prompt_for(std::string_view text) {
  if (text.empty()) return "Should an empty line match?";
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_padding =
        text.substr(i).starts_with("  ") || text.substr(0, i + 1).ends_with("  ");
    shown += is_padding ? "␣" : text.substr(i, 1);
  }
  return "Should \"" + protocol::printable(shown) + "\" match?";
}

constexpr std::string_view on_alternative = "For an alternative: ";

void add_new_notes(std::vector<std::string>& notes, const std::vector<std::string>& more,
                   std::size_t index) {
  const std::string subject(index == 0 ? "" : on_alternative);
  for (const std::string& note : more) {
    const auto says_it = [&](const std::string& given) { return given.ends_with(note); };
    if (std::none_of(notes.begin(), notes.end(), says_it)) notes.push_back(subject + note);
  }
}

std::vector<std::string> notes_on_first(std::vector<std::string> notes) {
  std::erase_if(notes, [](std::string_view note) {
    return note.starts_with(on_alternative) ||
           (consume(note, "Regex ") && !note.empty() && is_digit(note[0]));
  });
  return notes;
}

std::string values_phrase(const CapturedField& field) {
  std::string phrase;
  for (const std::string& value : field.values)
    phrase += (phrase.empty() ? "" : ", ") + excerpt(value);
  return phrase;
}

std::vector<std::string> table_of(const std::vector<CapturedField>& fields) {
  std::size_t width = 0;
  for (const CapturedField& field : fields) width = std::max(width, field.name.size());
  std::vector<std::string> rows;
  rows.reserve(fields.size());
  for (const CapturedField& field : fields) {
    rows.push_back(field.name + std::string(width + 2 - field.name.size(), ' ') +
                   values_phrase(field));
  }
  return rows;
}

std::string joined(const std::vector<std::string>& phrases) {
  std::string text;
  for (const std::string& phrase : phrases) {
    if (!phrase.empty()) text.append(text.empty() ? "" : " · ").append(phrase);
  }
  return text;
}

}  // namespace inferex::server
