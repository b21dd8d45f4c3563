#include "server/lsp/presentation.h"

#include <algorithm>
#include <span>

#include "engine/explain/wording.h"
#include "engine/text/excerpt.h"
#include "protocol/printable.h"
#include "server/lsp/contrast.h"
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
constexpr std::size_t most_formats_named = 4;
constexpr std::size_t most_parts_explained = 24;

/// A run of backticks that the text cannot close.
std::string delimiter_for(std::string_view text, std::size_t shortest) {
  std::string delimiter(shortest, '`');
  while (contains(text, delimiter)) delimiter += '`';
  return delimiter;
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

/// What a choice does to the file that the first does not, or else to its witness. `quote` is given
/// each string.
template <class Quote>
std::string effect_on_file(const Choice& choice, const Quote& quote) {
  const auto phrase = [&](const std::string& verb, const Disagreement& lines) -> std::string {
    if (lines.count == 0) return "";
    return verb + (lines.count > 1 ? counted(lines.count, "line") + " like " : "the line ") +
           quote(lines.example);
  };
  const auto& witness = choice.candidate.witness;
  if (choice.gained.count + choice.lost.count > 0 || !witness) {
    return joined({phrase("gains ", choice.gained), phrase("loses ", choice.lost)});
  }
  return verb_for(*witness) + " " +
         (witness->text.empty() ? "an empty line" : quote(witness->text));
}

/// A special reading's name and its lines say what its difference would.
std::string difference_of(const Choice& choice) {
  return choice.kind == Choice::Kind::ranked ? choice.candidate.difference : "";
}

std::string formats_phrase(const Choice& choice) {
  std::vector<std::string> names = format_names(choice.candidate.hypothesis.shape);
  if (names.size() > most_formats_named) {
    const std::size_t others = names.size() - (most_formats_named - 1);
    names.resize(most_formats_named - 1);
    names.push_back(counted(others, "other format"));
  }
  return listed(names, "and");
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

  [[nodiscard]] std::string link(const std::string& title, const std::string& url) const {
    return is_markdown_ && !url.empty() ? "[" + title + "](" + url + ")" : "";
  }

  [[nodiscard]] std::string first(const Proposal& proposal, const Links& links) const {
    const Choice& choice = proposal.answer->choices.front();
    return (is_markdown_ ? fenced(choice.literal)
                         : printable(choice.literal, longest_fenced) + '\n') +
           joined({bold(standing_of(choice)), action(choice, proposal.target, links),
                   match_phrase(choice, *proposal.answer), text(formats_phrase(choice))});
  }

  /// An item of a list. Its link comes first, so that it shows however the rest wraps.
  [[nodiscard]] std::string alternative(const Choice& choice, const Proposal& proposal,
                                        const Links& links) const {
    const auto [before, changed, after, cut_before, cut_after] = difference_in(
        choice.candidate.pattern.text, proposal.answer->choices.front().candidate.pattern.text);
    const std::string marked = code(printable(changed, longest_part));
    const std::string pattern =
        (before.empty() && !cut_before ? "" : code((cut_before ? "…" : "") + printable(before))) +
        bold(marked) +
        (after.empty() && !cut_after ? "" : code(printable(after) + (cut_after ? "…" : "")));
    const auto quote = [&](std::string_view line) {
      return code(printable(line, longest_witness));
    };
    const bool is_ranked = choice.kind == Choice::Kind::ranked;
    return "- " + joined({action(choice, proposal.target, links),
                          is_ranked ? standing_of(choice) : bold(standing_of(choice)),
                          is_markdown_ ? pattern : label_of(choice), text(difference_of(choice)),
                          effect_on_file(choice, quote)});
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

  [[nodiscard]] std::string action(const Choice& choice, const Target& target,
                                   const Links& links) const {
    if (target.holds(choice)) return choice.kind == Choice::Kind::in_file ? "" : "in use";
    if (!links.apply || !target.refusal.empty()) return "";
    return link(target.current.empty() ? "Insert" : "Use this", links.apply(choice));
  }

  bool is_markdown_;
};

}  // namespace

std::string code_span(std::string_view text) {
  const std::string delimiter = delimiter_for(text, 1);
  // Markdown removes one space from each end when there are both.
  const bool padded = text.starts_with('`') || text.ends_with('`') ||
                      (text.starts_with(' ') && text.ends_with(' ') && !is_blank(text));
  const std::string padding = padded ? " " : "";
  return delimiter + padding + std::string(text) + padding + delimiter;
}

std::string label_of(const Choice& choice) { return printable(choice.literal, longest_label); }

std::string detail_of(const Choice& choice, const Answer& answer) {
  const auto quote = [](std::string_view line) { return excerpt(line); };
  return printable(joined({standing_of(choice), match_phrase(choice, answer), difference_of(choice),
                           effect_on_file(choice, quote)}));
}

std::string refusal_of(const Proposal& proposal) {
  return "nothing was inserted: " + proposal.target.refusal +
         ". Put the cursor where it belongs and use \"Insert regex here\". The regex is " +
         label_of(proposal.answer->choices.at(0));
}

std::string standing_of(const Choice& choice) {
  if (choice.kind == Choice::Kind::in_file) return "In the file";
  if (choice.kind == Choice::Kind::widened) return "Widened";
  if (choice.kind == Choice::Kind::every_line) return "Every line";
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

std::string hover_text(const Proposal& proposal, Markup markup, const Links& links,
                       const std::string& explanation) {
  const HoverWriter write(markup);
  const Answer& answer = *proposal.answer;
  std::string hover = joined({write.bold("Inferex"), summary_of(*answer.samples),
                              std::string(name_of(answer.style.host.dialect))});
  const auto add_paragraph = [&](const std::string& text) {
    if (!text.empty()) hover += "\n\n" + text;
  };
  if (answer.choices.size() > 1 && proposal.target.refusal.empty()) {
    hover =
        joined({hover, write.link("Refine…", links.refine),
                write.link("All " + std::to_string(answer.choices.size()) + "…", links.choose)});
  }
  if (!answer.choices.empty()) {
    add_paragraph(write.first(proposal, links));
    std::string list;
    for (const Choice* choice : telling_alternatives(proposal)) {
      list += (list.empty() ? "" : "\n") + write.alternative(*choice, proposal, links);
    }
    add_paragraph(list);
  }
  if (!answer.fields.empty() && answer.choices.at(0).kind == Choice::Kind::ranked) {
    std::string table;
    for (const std::string& row : table_of(answer.fields)) table += printable(row) + '\n';
    const std::string fence = delimiter_for(table, 3);
    add_paragraph(markup == Markup::markdown ? fence + '\n' + table + fence : table);
  }
  for (const std::string& note : notes_on_first(answer.notes))
    add_paragraph("Note: " + write.text(note));
  add_paragraph(explanation.empty() ? write.explanation(answer.explanation) : explanation);
  return hover;
}

}  // namespace inferex::server
