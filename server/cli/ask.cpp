#include "server/cli/ask.h"

#include <cctype>
#include <cstdio>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/text/errors.h"
#include "protocol/platform/system.h"
#include "protocol/printable.h"
#include "server/cli/output.h"
#include "server/strings.h"
#include "server/wording.h"

namespace inferex::server {
namespace {

/// Nothing when the user stops.
std::optional<bool> read_verdict(const std::string& question, std::FILE* answers) {
  for (;;) {
    std::fputs(("  " + prompt_for(question) + " [y/n, Enter to finish] ").c_str(), stderr);
    std::fflush(stderr);
    std::string line;
    for (int c = 0; (c = std::fgetc(answers)) != '\n' && c != EOF;) {
      line += static_cast<char>(std::tolower(c));
    }
    if (std::feof(answers) != 0) std::fputc('\n', stderr);
    const std::string_view word = trim(line);
    if (word == "y" || word == "yes") return true;
    if (word == "n" || word == "no") return false;
    if (word.empty() || word == "q") return std::nullopt;
  }
}

}  // namespace

Result infer_by_asking(Request request, Host host, bool input_is_taken) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> terminal(
      input_is_taken ? std::fopen(platform::keyboard_path, "r") : nullptr, std::fclose);
  if (input_is_taken && !terminal) {
    throw InputError("--ask needs a terminal, or the lines in files and the answers on its input");
  }
  std::vector<std::string_view> examples(request.examples.begin(), request.examples.end());
  std::vector<std::string_view> negatives(request.negatives.begin(), request.negatives.end());
  std::deque<std::string> asked;
  request.ask = true;
  for (;;) {
    request.examples = examples;
    request.negatives = negatives;
    Result result = infer(request);
    if (!result.question) {
      if (!result.candidates.empty()) print_note(nothing_to_ask);
      return result;
    }
    const Candidate& best = result.candidates.front();
    const std::string standing =
        joined({host_literal(best.pattern, host).text, percentage(best.hypothesis.probability)});
    std::fputs((protocol::printable(standing) + '\n').c_str(), stderr);
    const std::optional<bool> matches =
        read_verdict(*result.question, terminal ? terminal.get() : stdin);
    if (!matches) return result;
    request.confirmed += *matches ? 1 : 0;
    (*matches ? examples : negatives).push_back(asked.emplace_back(*result.question));
  }
}

}  // namespace inferex::server
