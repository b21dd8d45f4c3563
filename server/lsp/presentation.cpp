#include "server/lsp/presentation.h"

#include <algorithm>
#include <span>

#include "engine/text/excerpt.h"
#include "protocol/printable.h"
#include "server/strings.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

using protocol::printable;

constexpr std::size_t longest_label = 200;
constexpr std::size_t longest_fenced = 2000;
/// Enough for a log line, whose telling field may be the last.
constexpr std::size_t longest_witness = 200;
constexpr std::size_t longest_part = 60;
constexpr std::size_t most_parts_explained = 24;

/// A run of backticks that the text cannot close.
std::string delimiter_for(std::string_view text, std::size_t shortest) {
  std::string delimiter(shortest, '`');
  while (contains(text, delimiter)) delimiter += '`';
  return delimiter;
}

std::string code_span(std::string_view text) {
  const std::string delimiter = delimiter_for(text, 1);
  // Markdown removes one space from each end when there are both.
  const bool padded = text.starts_with('`') || text.ends_with('`') ||
                      (text.starts_with(' ') && text.ends_with(' ') && !is_blank(text));
  const std::string padding = padded ? " " : "";
  return delimiter + padding + std::string(text) + padding + delimiter;
}

std::string fenced(std::string_view code) {
  const std::string text = printable(code, longest_fenced);
  const std::string fence = delimiter_for(text, 3);
  return fence + "\n" + text + "\n" + fence + "\n";
}

bool could_be_markup(std::string_view word) {
  return word.find_first_of("\\`*_[]<>&|~$#@") != std::string_view::npos || contains(word, "://") ||
         contains(word, "www.");
}

/// Text in quotes counts as one word, spaces and all.
std::string_view first_word(std::string_view text) {
  const std::size_t closing = text.starts_with('"') ? text.find('"', 1) : 0;
  return text.substr(0, text.find(' ', closing == std::string_view::npos ? 0 : closing));
}

std::string witness_markdown(const Witness& witness) {
  if (witness.text.empty()) return verb_for(witness) + " an empty line";
  return verb_for(witness) + " " + code_span(printable(witness.text, longest_witness));
}

std::string match_phrase(const Choice& choice) {
  return choice.match_count ? "matches " + counted(*choice.match_count, "line") : "";
}

std::string action_markdown(const Choice& choice, const Target& target, const LinkMaker& link_to) {
  if (choice.literal == target.current_literal) return "in use";
  if (!link_to) return "";
  return (target.current_literal.empty() ? "[Insert](" : "[Use this](") + link_to(choice) + ")";
}

std::string choice_markdown(const Choice& choice, const Target& target, const LinkMaker& link_to) {
  const Candidate& candidate = choice.candidate;
  return fenced(choice.literal) +
         joined({"**" + standing_of(choice) + "**", action_markdown(choice, target, link_to),
                 match_phrase(choice), markdown_text(candidate.difference),
                 candidate.witness ? witness_markdown(*candidate.witness) : ""});
}

std::string explanation_markdown(std::span<const Explanation> parts) {
  std::vector<std::string> phrases;
  for (const Explanation& part : parts.first(std::min(parts.size(), most_parts_explained))) {
    const std::string pattern = printable(part.pattern, longest_part);
    phrases.push_back((pattern.empty() ? "" : code_span(pattern) + " ") +
                      markdown_text(part.meaning));
  }
  if (parts.size() > most_parts_explained) phrases.emplace_back("…");
  return joined(phrases);
}

}  // namespace

std::string label_of(const Choice& choice) { return printable(choice.literal, longest_label); }

std::string detail_of(const Choice& choice) {
  return printable(
      joined({standing_of(choice), match_phrase(choice), contrast_of(choice.candidate)}));
}

std::string standing_of(const Choice& choice) {
  if (choice.kind == Choice::Kind::widened) return "Widened";
  if (choice.kind == Choice::Kind::without_odd_line) return "Without the odd line";
  return percentage(choice.candidate.hypothesis.probability);
}

std::string plain_message(std::string_view text) {
  std::string message = printable(text);
  for (std::size_t at = 0; (at = message.find("](", at)) != std::string::npos;) {
    message.insert(++at, " ");
  }
  return message;
}

std::string markdown_text(std::string_view text) {
  // Code spans rather than backslashes, which Neovim and Helix would show.
  const std::string line = printable(text);
  std::string markdown;
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view word = first_word(rest);
    rest.remove_prefix(word.size());
    markdown += could_be_markup(word) ? code_span(word) : std::string(word);
    if (consume(rest, " ")) markdown += ' ';
  }
  return markdown;
}

std::string hover_markdown(const Proposal& proposal, const LinkMaker& link_to) {
  const Answer& answer = *proposal.answer;
  std::string markdown = joined({"**Inferex**", summary_of(*answer.samples),
                                 std::string(name_of(answer.style.host.dialect))});
  const auto add_paragraph = [&](const std::string& text) {
    if (!text.empty()) markdown += "\n\n" + text;
  };
  const std::span<const Choice> choices = answer.choices;
  if (!choices.empty()) add_paragraph(choice_markdown(choices[0], proposal.target, link_to));
  add_paragraph(explanation_markdown(answer.explanation));
  for (const std::string& note : answer.notes) add_paragraph("Note: " + markdown_text(note));
  if (choices.size() > 1) add_paragraph("**Alternatives**");
  // A hover shows few lines before it scrolls, so the rare readings come first.
  for (const bool ranked : {false, true}) {
    for (std::size_t i = 1; i < choices.size(); ++i) {
      if ((choices[i].kind == Choice::Kind::ranked) != ranked) continue;
      add_paragraph(choice_markdown(choices[i], proposal.target, link_to));
    }
  }
  return markdown;
}

}  // namespace inferex::server
