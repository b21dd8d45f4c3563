// A regex that stands right below its samples, as "Insert regex below" leaves it. The file alone
// says that they belong together, so this holds after an edit, a reopen or a restart.
#pragma once

#include <optional>
#include <stop_token>

#include "server/host/regex_at.h"
#include "server/lsp/question.h"
#include "server/lsp/selection.h"

namespace inferex::server {

struct Sampled {
  RegexInFile regex;
  /// The lines that it matches whole.
  Regex language;
  Samples samples;
  protocol::Span lines;
};

[[nodiscard]] RegexFinder finder_for(const Question& question);

/// The regex with the lines above it that it matches. Nothing if there are none.
[[nodiscard]] std::optional<Sampled> with_samples_above(const Question& question,
                                                        RegexInFile regex);
/// Whether the span is within a regex for which the above may find any. Quick enough for a menu.
[[nodiscard]] bool is_on_sampled_regex(const Question& question, protocol::Span span);

/// The regex on the line below the samples, if it matches at least half of them.
[[nodiscard]] std::optional<Sampled> regex_below(const Question& question, protocol::Span lines,
                                                 const Samples& samples);

/// Drops the lines that hold only a regex, unless all of them do.
void leave_out_regexes(Selection& selection, const Question& question);

/// Puts the file's regex first, unless it is there. The user may have ruled out whatever it
/// rejects, so each other choice's witness becomes a string that it adds to that regex, if there is
/// one.
void put_first(Answer& answer, const Sampled& sampled, const std::string& literal);

}  // namespace inferex::server
