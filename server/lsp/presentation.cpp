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
std::string_view first_piece(std::string_view text) {
  const std::size_t closing = text.starts_with('"') ? text.find('"', 1) : 0;
  return text.substr(0, text.find(' ', closing == std::string_view::npos ? 0 : closing));
}

std::string match_phrase(const Choice& choice, const Answer& answer) {
  if (!choice.match_count) return "";
  // An anchored regex matches none of those lines itself.
  const bool counts_values = answer.samples->layout.partial && answer.style.anchors;
  return (counts_values ? "matches a value in " : "matches ") +
         counted(*choice.match_count, "line");
}

class HoverWriter {
 public:
  explicit HoverWriter(Markup markup) : is_markdown_(markup == Markup::markdown) {}

  [[nodiscard]] std::string text(std::string_view words) const {
    return is_markdown_ ? markdown_text(words) : printable(words);
  }

  [[nodiscard]] std::string bold(const std::string& words) const {
    return is_markdown_ ? "**" + words + "**" : words;
  }

  [[nodiscard]] std::string choice(const Choice& choice, const Proposal& proposal,
                                   const LinkMaker& link_to) const {
    const Candidate& candidate = choice.candidate;
    return (is_markdown_ ? fenced(choice.literal)
                         : printable(choice.literal, longest_fenced) + '\n') +
           joined({bold(standing_of(choice)), action(choice, proposal.target, link_to),
                   match_phrase(choice, *proposal.answer), text(candidate.difference),
                   candidate.witness ? witness(*candidate.witness) : ""});
  }

  [[nodiscard]] std::string explanation(std::span<const Explanation> parts) const {
    std::vector<std::string> phrases;
    for (const Explanation& part : parts.first(std::min(parts.size(), most_parts_explained))) {
      const std::string pattern = printable(part.pattern, longest_part);
      phrases.push_back((pattern.empty() ? "" : code(pattern) + " ") + text(part.meaning));
    }
    if (parts.size() > most_parts_explained) phrases.emplace_back("…");
    return joined(phrases);
  }

 private:
  [[nodiscard]] std::string code(const std::string& words) const {
    return is_markdown_ ? code_span(words) : "“" + words + "”";
  }

  [[nodiscard]] std::string witness(const Witness& witness) const {
    if (witness.text.empty()) return verb_for(witness) + " an empty line";
    return verb_for(witness) + " " + code(printable(witness.text, longest_witness));
  }

  [[nodiscard]] std::string action(const Choice& choice, const Target& target,
                                   const LinkMaker& link_to) const {
    if (target.holds(choice)) return "in use";
    if (!link_to || !is_markdown_ || !target.refusal.empty()) return "";
    return (target.current.empty() ? "[Insert](" : "[Use this](") + link_to(choice) + ")";
  }

  bool is_markdown_;
};

}  // namespace

std::string label_of(const Choice& choice) { return printable(choice.literal, longest_label); }

std::string detail_of(const Choice& choice, const Answer& answer) {
  return printable(
      joined({standing_of(choice), match_phrase(choice, answer), contrast_of(choice.candidate)}));
}

std::string refusal_of(const Proposal& proposal) {
  return "nothing was inserted: " + proposal.target.refusal +
         ". Put the cursor where it belongs and use \"Insert regex here\". The regex is " +
         label_of(proposal.answer->choices.at(0));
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
    const std::string_view word = first_piece(rest);
    rest.remove_prefix(word.size());
    markdown += could_be_markup(word) ? code_span(word) : std::string(word);
    if (consume(rest, " ")) markdown += ' ';
  }
  return markdown;
}

std::string hover_text(std::string_view message, Markup markup) {
  const HoverWriter write(markup);
  return joined({write.bold("Inferex"), write.text(message)});
}

std::string hover_text(const Proposal& proposal, Markup markup, const LinkMaker& link_to) {
  const HoverWriter write(markup);
  const Answer& answer = *proposal.answer;
  std::string hover = joined({write.bold("Inferex"), summary_of(*answer.samples),
                              std::string(name_of(answer.style.host.dialect))});
  const auto add_paragraph = [&](const std::string& text) {
    if (!text.empty()) hover += "\n\n" + text;
  };
  const std::span<const Choice> choices = answer.choices;
  if (!choices.empty()) add_paragraph(write.choice(choices[0], proposal, link_to));
  add_paragraph(write.explanation(answer.explanation));
  for (const std::string& note : answer.notes) add_paragraph("Note: " + write.text(note));
  if (choices.size() > 1) add_paragraph(write.bold("Alternatives"));
  // A hover shows few lines before it scrolls, so the rare readings come first.
  for (const bool ranked : {false, true}) {
    for (std::size_t i = 1; i < choices.size(); ++i) {
      if ((choices[i].kind == Choice::Kind::ranked) != ranked) continue;
      add_paragraph(write.choice(choices[i], proposal, link_to));
    }
  }
  return hover;
}

}  // namespace inferex::server
