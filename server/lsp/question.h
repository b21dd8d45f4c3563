// What is asked of one inference in a document. It is a snapshot, so any thread may read it.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/text.h"
#include "server/host/languages.h"
#include "server/lsp/answer.h"
#include "server/lsp/last_answer.h"

namespace inferex::server {

/// `review` is `insert`, unless the samples have a regex below them: that one then comes first, and
/// the edits swap it.
enum class Purpose { insert, review, replace, here, copy, search };

/// The user's answer to "should this match?".
struct Verdict {
  std::string text;
  bool matches = false;
};

struct Question {
  protocol::Text text;
  std::string language_id;
  Syntax syntax;
  Negatives negatives;
  LastAnswer last_answer;
  std::vector<protocol::Range> ranges;
  Style style;
  Purpose purpose = Purpose::insert;
  /// For `here`: the selection that holds the samples, in any document.
  std::shared_ptr<const Question> samples_from;
  LeadingComment leading = LeadingComment::may_describe;
  std::string description;
  /// Whether to read the rest of the document, for match counts and the widened reading.
  bool survey = false;
  std::optional<protocol::Range> matches_in;
  /// Whether to find `Answer::to_ask`.
  bool ask = false;
  /// Whether the user is at work on the fields, so that a regex in the file is not put first.
  bool edits_fields = false;
  LogParser log_parser = LogParser::none;
  /// Joins the samples, or the negatives, of this regex alone.
  std::optional<Verdict> verdict;

  [[nodiscard]] bool has_selection() const {
    return !std::all_of(ranges.begin(), ranges.end(), std::mem_fn(&protocol::Range::empty));
  }
};

}  // namespace inferex::server
