// Lines to infer from, and PCRE2 as the independent judge of what comes back.
#pragma once

#include <algorithm>
#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "engine/infer/infer.h"
#include "engine/pcre/pcre.h"

namespace inferex::test {

using Strings = std::vector<std::string>;

struct Selection {
  Strings examples;
  Strings negatives;
  Strings context;
};

/// Always prints for PCRE2.
inline Result infer_from(const Selection& selection, Request request = {}) {
  const auto views = [](const Strings& lines) {
    return std::vector<std::string_view>(lines.begin(), lines.end());
  };
  const auto examples = views(selection.examples);
  const auto negatives = views(selection.negatives);
  const auto context = views(selection.context);
  request.examples = examples;
  request.negatives = negatives;
  request.context = context;
  request.print.dialect = Dialect::pcre;
  return infer(request);
}

struct Judge : Pcre {
  explicit Judge(const Candidate& candidate) : Pcre(candidate.pattern.text) {}
};

/// Seeded, and the same with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  std::string pick(const Strings& options) { return options[below(options.size())]; }

  std::string text(std::string_view alphabet, std::size_t min, std::size_t max) {
    std::string text(min + below(max - min + 1), ' ');
    for (char& c : text) c = alphabet[below(alphabet.size())];
    return text;
  }

  /// Each `%` code of the layout becomes a random field.
  std::string line(std::string_view layout) {
    std::string line;
    for (std::size_t i = 0; i < layout.size(); ++i) {
      line += layout[i] == '%' ? field(layout[++i]) : std::string(1, layout[i]);
    }
    return line;
  }

  Strings lines(std::string_view layout, std::size_t count) {
    Strings lines(count);
    for (std::string& each : lines) each = line(layout);
    return lines;
  }

  void shuffle(Strings& lines) {
    for (std::size_t i = lines.size(); i > 1; --i) std::swap(lines[i - 1], lines[below(i)]);
  }

 private:
  std::string field(char code) {
    switch (code) {
      case 'b':
        return std::to_string(below(256));
      case '2':
        return std::to_string(10 + below(14));
      case 'n':
        return std::to_string(below(std::size_t{4} << below(14)));
      case 'x':
        return text("0123456789abcdef", 8, 8);
      case 'w':
        return text("abcdefghijklmnopqrstuvwxyz", 2, 8);
      case 'W':
        return text("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 2, 4);
      case 'l':
        return pick({"INFO", "WARN", "ERROR"});
      case 'u':
        return pick({"Zoë", "Łódź", "Привет", "東京", "e\u0301", "🙂", "naïve"});
      case 'o':
        return pick({"", line(".%n")});
      default:
        return text(std::string_view("ab1 .-\\[(*^$\t\r\n\0", 16), 0, 5);
    }
  }

  std::mt19937 engine_;
};

inline bool has_note(const Result& result, std::string_view words) {
  return std::any_of(result.notes.begin(), result.notes.end(), [&](const std::string& note) {
    return note.find(words) != std::string::npos;
  });
}

}  // namespace inferex::test
